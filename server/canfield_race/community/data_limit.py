"""Estimates of the memory that lasting data takes in Redis, for each address's daily limit."""

from canfield_race.race.records import people_named
from canfield_race.wire.records import Record

ITEM_BYTES = 500
"""A player, a room's code, a group, a challenge or a result, with its key and index entries."""

_RIVAL_BYTES = 32
_ALLOCATOR_OVERHEAD = 1.25


def size_of(record: Record) -> int:
    """The record, and a result for each person that lists all the others."""
    people = len(people_named(record))
    stored = len(record.model_dump_json().encode()) + people * people * _RIVAL_BYTES
    return round(stored * _ALLOCATOR_OVERHEAD) + people * ITEM_BYTES
