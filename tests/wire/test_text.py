import pytest
from emoji import EMOJI_DATA, STATUS
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from canfield_race.wire.from_client import Say
from canfield_race.wire.groups import NewGroup
from canfield_race.wire.players import NewEmoji, NewName
from canfield_race.wire.text import clean_passphrase, length, visible
from tests.typed import DASHES, wide

SPELLINGS = {
    "Latin": "Zoë",
    "Chinese": "李小龙",
    "Arabic": "محمد",
    "markup": "<b>&",
    "Persian non-joiner": "می\u200cشود",
    "Persian suffix on a Latin word": "PDF\u200c\u0647\u0627",
    "Persian non-joiner after a vowel sign": "\u0647\u0650\u200c\u06cc",
    "Arabic final joiner": "\u0647\u200d 1447",
    "Arabic number sign": "\u0600\u0661\u0662",
    "Arabic end of verse": "\u06dd\u0663",
    "Syriac abbreviation": "\u070f\u0710\u0712",
    "Malayalam final joiner": "അവന\u0d4d\u200d",
    "Malayalam joiner before a space": "അവന\u0d4d\u200d K",
    "Kannada final non-joiner": "ರಾಜ\u0ccd\u200c",
    "Sinhala": "ශ\u0dca\u200dරී",
    "Bengali": "র\u200d\u09cdযাব",
    "Marathi": "दर\u094d\u200dया",
    "Hebrew grapheme joiner": "\u05dc\u05b7\u034f\u05b4\u05dd",
    "Mongolian selector": "\u182d\u180b\u1820",
    "Mongolian fourth selector": "\u182d\u180f",
    "Mongolian vowel separator": "\u1828\u180e\u1820",
    "Mongolian suffix": "\u182e\u1823\u1829\u202f\u1824\u1828",
    "Myanmar selector": "\u1000\ufe00",
    "Khmer word break": "សុខ\u200bសាន",
    "Japanese selector": "葛\U000e0100城",
    "Japanese compatibility ideograph": "\ufa19田",
    "Hangul filler": "\u1100\u1160",
    "hieroglyph joiner": "\U00013000\U00013430\U00013001",
    "text form of an emoji": "❤\ufe0e",
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_every_script_keeps_its_spelling(text):
    assert NewName(name=text).name == NewGroup(name=text).name == Say(text=text).text == text


def test_every_emoji_survives_and_is_one_character():
    assert len(EMOJI_DATA) > 5000
    for emoji in EMOJI_DATA:
        assert length(emoji) == 1
        for text in (emoji, f"A{emoji}{emoji}b"):
            assert NewName(name=text).name == text


@pytest.mark.parametrize(
    "disguise",
    [
        " Ann\n",
        "A\u200bnn",
        "\u202eAnn",
        "\u2067Ann\u2069\u200f",
        "An\u200dn",
        "Ann\u200c",
        "Ann\u3164",
        "Ann\u1160",
        "\ufeffAnn",
        "Ann\ufe0f",
        "Ann\u180b",
        "An\u034fn",
        "An\xadn",
        "Ann\U000e0067\U000e0062\U000e0065\U000e007f",
        "A\0nn",
    ],
)
def test_invisible_characters_cannot_disguise_a_name(disguise):
    assert NewName(name=disguise).name == "Ann"


@pytest.mark.parametrize(
    "name", ["\u200b ", "\u200d", "\u115f\u1160", "\u2800\ufe0f", "\u180e\u180b", "\U00013430"]
)
def test_a_name_that_draws_nothing_is_empty(name):
    with pytest.raises(ValidationError, match="can't be empty"):
        NewName(name=name)


DIRECTIONS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


@given(st.text(st.sampled_from("".join(SPELLINGS.values()) + DIRECTIONS + "\n\x1b\x85\u2028")))
def test_no_text_keeps_a_change_of_direction_or_of_line(text):
    assert not set(visible(text)) & set(DIRECTIONS + "\n\x1b\x85\u2028")


@pytest.mark.parametrize("character", ["x", "𠮷", "🇧🇷", "👨\u200d👩\u200d👧\u200d👦", "श्री"])
def test_a_name_has_24_characters_as_a_reader_counts_them(character):
    assert NewName(name=character * 24).name == character * 24
    with pytest.raises(ValidationError, match="at most 24"):
        NewName(name=character * 25)


def test_one_character_cannot_be_of_any_size():
    with pytest.raises(ValidationError, match="too long for a name"):
        NewName(name="x" + "\u0301" * 1000)


@pytest.mark.parametrize("dash", DASHES)
def test_a_passphrase_can_be_typed_with_an_input_method(dash):
    typed = wide("Mill-lane 42", dash) + "、" + wide("flat b") + "。"
    assert clean_passphrase(typed) == clean_passphrase("mill-lane 42,flat b.")
    assert clean_passphrase(typed) != clean_passphrase("mill-lane 43,flat b.")


def test_every_emoji_can_be_a_players():
    whole = [emoji for emoji, facts in EMOJI_DATA.items() if facts["status"] != STATUS["component"]]
    assert [NewEmoji(emoji=f" {emoji}\n").emoji for emoji in whole] == whole


@pytest.mark.parametrize(
    "text", ["", "a", "7", "🦊🦊", "🦊!", "<b>", "🦊\u0301", "🇩", "🏽", "\u200d".join("🦊" * 5)]
)
def test_nothing_else_can_be_a_players_emoji(text):
    with pytest.raises(ValidationError, match="one emoji"):
        NewEmoji(emoji=text)
