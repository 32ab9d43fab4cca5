import pytest
from hypothesis import given
from hypothesis import strategies as st

from canfield_race.engine.cards import CARDS
from canfield_race.engine.deals import clean_seed, deck_hash, parse_deck, shuffle
from canfield_race.engine.variants import parse_variant
from tests.typed import DASHES, wide


@pytest.mark.parametrize(
    ("seed", "reserve"),
    [
        ("canfield", "6D TH KD 3C 8H QH 4D 7H 9S 3H TD 8D 6S"),
        ("straße 7", "4D 5S 3H AS 7S 3D 5H 2C 7D 4H AD 6H 6C"),
    ],
)
def test_a_seed_always_gives_the_same_deck(seed, reserve):
    assert " ".join(shuffle(seed)[:13]) == reserve


@given(st.text(min_size=1).filter(str.strip))
def test_any_seed_gives_a_whole_deck(seed):
    assert sorted(shuffle(seed)) == sorted(CARDS)


def test_seeds_ignore_letter_case_and_outer_spaces():
    assert shuffle("  Friday Night\n") == shuffle("friday night") != shuffle("fridaynight")


@pytest.mark.parametrize("dash", DASHES)
def test_a_seed_or_a_variant_can_be_typed_with_an_input_method(dash):
    assert clean_seed(wide("Friday night-7 ", dash)) == "friday night-7"
    assert parse_variant(wide("Draw-one", dash)) == "draw-one"


def test_a_japanese_seed_keeps_its_long_vowels():
    assert clean_seed("ゲーム") == clean_seed("ｹﾞｰﾑ") == "ゲーム"


def test_an_older_records_full_width_seed_still_gives_its_deck():
    seed = wide("canfield")
    assert shuffle(seed) != shuffle(clean_seed(seed)) == shuffle("canfield")


@pytest.mark.parametrize("separator", " ,、")
def test_a_deck_can_be_typed_with_an_input_method(separator):
    assert parse_deck(wide(separator.join(CARDS).replace("T", "10"))) == CARDS
    assert parse_deck(map(wide, CARDS)) == CARDS


@pytest.mark.parametrize("typed", [" ".join(CARDS).lower(), ",\r\n".join(CARDS), str(list(CARDS))])
def test_a_deck_can_be_pasted(typed):
    assert parse_deck(typed.replace("T", "10")) == CARDS


@pytest.mark.parametrize(
    ("cards", "complaint"),
    [
        (CARDS[:51], "52 cards, not 51"),
        (("1X", *CARDS[1:]), "'1X' is not a card"),
        (("2S", *CARDS[1:]), "repeats 2S and lacks AS"),
    ],
)
def test_a_bad_deck_is_told_what_is_wrong(cards, complaint):
    with pytest.raises(ValueError, match=complaint):
        parse_deck(cards)


def test_the_announced_hash_depends_on_the_salt_and_the_order():
    assert len({deck_hash(CARDS, "a"), deck_hash(CARDS, "b"), deck_hash(CARDS[::-1], "a")}) == 3
