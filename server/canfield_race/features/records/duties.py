"""Pruning old records. ``profiles`` exports and erases a player's, as it lists them."""

from contextlib import suppress

from canfield_race.features.duties import Cutoff, nothing
from canfield_race.features.records.store import RECORD, REVIEWS, NoSuchRecord, RecordStore
from canfield_race.storage import Database


async def prune(db: Database, cutoff: Cutoff) -> int:
    removed = 0
    async for key in db.keyspace.names(RECORD):
        with suppress(NoSuchRecord):
            record = await RecordStore(db).as_stored(*RECORD.parts(key))
            if cutoff.drops(record.closed_at, record.day):
                await db.keyspace.delete(key)
                removed += 1
    await db.keyspace.delete_orphans(REVIEWS, RECORD)
    return removed


round_closed = credit = export = rename = ban = strike = merge = erase = nothing
