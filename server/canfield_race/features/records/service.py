"""Recording a closed round, and updating everything that follows from it."""
# JOINED: Showing a closed round's record.
# JOINED: Estimates of the memory that lasting data takes in Redis, for each address's daily limit.

from canfield_race.features.groups import service as groups
from canfield_race.features.records.rules import people_named
from canfield_race.features.records.store import RecordStore
from canfield_race.room.match import Match
from canfield_race.room.visibility import is_open, sealed
from canfield_race.storage.database import Database
from canfield_race.wire.records import Record, SealedRecord


async def shown(db: Database, record_id: str, viewer: str | None) -> Record | SealedRecord:
    """The record, without whatever is still secret from this viewer."""
    record = await RecordStore(db).even_if_secret(record_id)
    if is_open(record, db.clock.now()):
        return record
    assert record.day
    owner = record.runs[0].player
    insider = viewer is not None and await groups.is_insider(db, viewer, owner, record.day)
    return sealed(record, insider)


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
