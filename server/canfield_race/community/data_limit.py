"""Estimates of the memory that lasting data takes in Redis, for each address's daily limit."""

from canfield_race.race.match import Match
from canfield_race.race.records import people_named
from canfield_race.wire.records import Record

ITEM_BYTES = 500
"""A player, a room's code, a group, a challenge, a match or a result, with its keys."""

_RIVAL_BYTES = 32
_MATCH_ENTRY_BYTES = 120
_ALLOCATOR_OVERHEAD = 1.25


def size_of(record: Record) -> int:
    """The record, and a result for each person that lists all the others."""
    people = len(people_named(record))
    stored = len(record.model_dump_json().encode()) + people * people * _RIVAL_BYTES
    return round(stored * _ALLOCATOR_OVERHEAD) + people * ITEM_BYTES


def growth_of(match: Match | None, record_id: str) -> int:
    """What this round adds to its match: its entries, and a place for each newcomer."""
    if not (match and match.played and match.played[-1].record == record_id):
        return 0
    *earlier, latest = match.played
    newcomers = set(latest.entries).difference(*(round.entries for round in earlier))
    items = len(newcomers) + (1 if earlier else 2)  # The round, and the first time the match too.
    return items * ITEM_BYTES + len(latest.entries) * _MATCH_ENTRY_BYTES
