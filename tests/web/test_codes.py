"""The page and the server read a typed code alike."""

from canfield_race.wire.text import clean_code
from tests.typed import DASHES, wide

TYPED = {
    **{wide("dty-rg2-snc", dash): "DTYRG2SNC" for dash in DASHES},
    wide("DTY RG2 SNC\n"): "DTYRG2SNC",
    "d'ty rg2\u200b snc。": "DTYRG2SNC",
    "ｄｔｙーｒｇ２ーｓんｃ": "DTYRG2SNC",
    "っｔｙーっっｇー←ん": "TTYGGGZHN",
    "https://cards.example/r/" + wide("dty-rg2-snc") + "?from=chat": "DTYRG2SNC",
    "https://cards.example/screen/dty%E3%83%BCrg2%E3%83%BC%EF%BD%93nc": "DTYRG2SNC",
    "https://cards.example/r/dty\u2013rg2\u2013snc": "DTYRG2SNC",
    wide("https://cards.example/r/dty-rg2-snc"): "DTYRG2SNC",
}


def test_a_code_is_read_whatever_typed_it(node):
    assert {text: clean_code(text) for text in TYPED} == TYPED
    assert node("(texts) => texts.map(typedCode)", list(TYPED)) == list(TYPED.values())


def test_what_is_no_code_leads_nowhere(node):
    texts = ["", "100%", "%E3%83", "ーーーーーーーーー", "あいうえおかきくけ", wide("dty-rg2-sn")]
    assert node("(texts) => texts.map(destination)", texts) == [None] * len(texts)


def test_a_sign_in_link_and_a_recovery_key_lead_to_signing_in(node):
    texts = ["https://cards.example/link#BCD234XYZ&to=/me", " bcdf-" * 7]
    assert node("(texts) => texts.map(destination)", texts) == [
        "/link#BCD234XYZ",
        "/link#" + "BCDF" * 7,
    ]


def test_an_invitation_keeps_its_dash(node):
    assert node("destination", wide("cards.example/join/AB12-cd34")) == "/join/ab12-cd34"
