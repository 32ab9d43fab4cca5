"""Showing a record, and estimating the memory that it takes for an address's daily data limit."""

from collections.abc import Awaitable, Callable
from datetime import date

from msgspec import json

from canfield_race.features.records.rules import is_open, people_named, sealed
from canfield_race.features.records.store import RecordStore
from canfield_race.room.room import Room
from canfield_race.storage import Database
from canfield_race.wire.records import Record, SealedRecord

ITEM_BYTES = 500
"""A player, a room's code, a group, a challenge, a match or a result, with its keys."""

_ALLOCATOR_OVERHEAD = 1.25

IsInsider = Callable[[Database, str, str, date], Awaitable[bool]]
"""Whether a viewer may see another player's cards in a day's daily, while its deal is secret."""


async def shown(db: Database, record_id: str, viewer: str) -> Record | SealedRecord:
    return await seen_by(db, await RecordStore(db).even_if_secret(record_id), viewer)


async def seen_by(
    db: Database, record: Record, viewer: str | None, is_insider: IsInsider | None = None
) -> Record | SealedRecord:
    """The record, without whatever is still secret from this viewer."""
    if is_open(record, db.clock.now()):
        return record
    owner = record.runs[0].player
    if viewer and viewer != owner and is_insider and record.day:
        return sealed(record, await is_insider(db, viewer, owner, record.day))
    return sealed(record, viewer == owner)


def size_of(record: Record, stored_bytes: int) -> int:
    """The record itself, its key, and a result for each person."""
    items = 1 + len(people_named(record))
    return round(stored_bytes * _ALLOCATOR_OVERHEAD) + items * ITEM_BYTES


def size_of_recorded_moves(room: Room) -> int:
    """What a new room copies from a record: the moves that it resumes from, or a ghost's."""
    copied = json.encode([room.inherited, room.inherited_ms, room.scripts])
    return round(len(copied) * _ALLOCATOR_OVERHEAD)
