"""Telling apart players who share a name, by the same tags as the web client's ``names.ts``."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping

import regex

SHORTEST_TAG = 4

_UNSEEN = regex.compile(r"\p{Default_Ignorable_Code_Point}")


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
