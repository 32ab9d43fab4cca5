"""Finding names, and telling namesakes apart by the tags of the web client's ``names.ts``."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping

import regex

SHORTEST_TAG = 4

_UNSEEN = regex.compile(r"\p{Default_Ignorable_Code_Point}")

_UNTYPED = regex.compile(r"[\p{Mn}\p{P}\s\p{Default_Ignorable_Code_Point}]+")

_KATAKANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}

_PLAIN_LETTERS = _KATAKANA | str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"}
)

_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


def folded(text: str) -> str:
    """What counts in a search: not letter case, accents, width, spaces or the kind of kana."""
    letters = _UNTYPED.sub("", unicodedata.normalize("NFKD", text).casefold())
    return letters if letters.isascii() else letters.translate(_PLAIN_LETTERS)


def search_for(text: str) -> Callable[[str, str], bool]:
    """A test of an id and a name. Each word must be in the name, or be a tag or the id."""
    words = [folded(word) for word in text.replace("#", " ").split()]

    def matches(id: str, name: str) -> bool:
        if not words:
            return True
        spellings = folded(name)
        if not name.isascii():
            spellings += " " + folded(name.lower().translate(_SPELT_OUT))
        return all(w in spellings or (len(w) >= SHORTEST_TAG and id.startswith(w)) for w in words)

    return matches


def is_called(text: str, id: str, name: str) -> bool:
    """Whether the text is this player's whole name, or their tag with or without the name."""
    before, mark, tag = text.rpartition("#")
    if mark and len(folded(tag)) >= SHORTEST_TAG and id.startswith(folded(tag)):
        return folded(before) in ("", folded(name))
    return folded(text) == folded(name) if folded(name) else text.strip() == name


def tags(names: Mapping[str, str]) -> dict[str, str]:
    """For each player whose name looks like another's, the start of their id that is their own."""
    bearers: dict[str, set[str]] = defaultdict(set)
    for player, name in names.items():
        bearers[unicodedata.normalize("NFKC", _UNSEEN.sub("", name)).upper().lower()].add(player)
    return {
        player: _unique_start(player, alike - {player})
        for alike in bearers.values()
        if len(alike) > 1
        for player in alike
    }


def _unique_start(player: str, others: Collection[str]) -> str:
    starts = (player[:length] for length in range(SHORTEST_TAG, len(player)))
    return next((s for s in starts if not any(other.startswith(s) for other in others)), player)
