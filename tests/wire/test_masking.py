"""Secrets in what people type, in the forms in which they paste them."""

from urllib.parse import quote

import pytest

from canfield_race.wire.from_client import Configure, Say
from canfield_race.wire.groups import NewGroup
from canfield_race.wire.masking import MASK, without_passphrase
from canfield_race.wire.players import NewName, NewPlayer

ID, SECRET = "0123456789abcdef01234567", "fedcba9876543210fedcba98"
SECRETS = [
    ("/r/", "BCD-234-XYZ"),
    ("/screen/", "BCD234XYZ"),
    ("/link#", "7HK-PQ2-W9M"),
    ("/link#", "BCDF-GHJK-MNPQ-RSTV-WXYZ-2345-6789"),
    ("/join/", f"{ID}-{SECRET}"),
    ("/api/calendars/", f"{ID}-{SECRET}"),
    ("/?token=", f"{ID}.{'a_B-' * 10}xyz"),
]


def full_width(text):
    return "".join("\u30fc" if each == "-" else chr(ord(each) + 0xFEE0) for each in text)


@pytest.mark.parametrize(("path", "secret"), SECRETS)
def test_a_secret_is_masked_and_the_rest_is_kept(path, secret):
    link = f"https://cards.example.org{path}"
    starts = ("", "use ", "brb ", "これ", "(", link, quote(link, ""), quote(quote(link, "")))
    forms = [secret, secret.lower(), secret.upper(), secret.replace("-", "\u200b-")]
    if "." not in secret:
        forms += [
            full_width(secret),
            *(secret.replace("-", gap) for gap in ("\u2013", " - ", "-\n")),
        ]
    if ID not in secret:
        forms += [secret.replace("-", gap) for gap in ("", " ", "%20")]
    for start in starts:
        for form in forms:
            for end in ("", ".ics", "&to=/me", "です", ", see you"):
                before, after = Say(text=start + form + end).text.split(MASK)
                assert after == end
                # A word that is shaped like a part of the code goes with it.
                assert before in (start, start.removesuffix("brb ").removesuffix("2523"))


def test_every_kind_of_name_is_masked():
    typed = "Us: bcd-234-xyz"
    named = (NewName, NewPlayer, NewGroup, Configure)
    assert {model(name=typed).name for model in named} == {f"Us: {MASK}"}


@pytest.mark.parametrize(
    "text",
    [
        "hmmmmmmmm wwwwwwwww zzz zzz zzz",
        "call 234 567 892",
        "7H 8S 9D 2C 3H, then 2 3 4 5 6 7 8 9 J Q K",
        "Strč prst skrz krk, Angstschweiß, bezwzględny",
        f"https://cards.example.org/watch/{ID} /replay/{ID}?run={SECRET}",
        f"{ID} {SECRET}",
        full_width("Hello!"),
    ],
)
def test_other_text_is_kept(text):
    assert Say(text=text).text == text


def test_the_passphrase_is_masked_however_it_is_typed():
    for typed in ("Großmutter's kitchen", "GROSSMUTTER\u2019S KITCHEN", "großmutter'skitchen"):
        assert without_passphrase(f"say {typed}!", "Großmutter's  kitchen") == f"say {MASK}!"
    assert without_passphrase("steady, team: tea?", "tea") == "steady, team: •••?"
