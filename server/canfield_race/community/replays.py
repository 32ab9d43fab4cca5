"""Showing a closed round's record."""

from canfield_race.community import groups
from canfield_race.race.visibility import is_open, sealed
from canfield_race.store.store import Store
from canfield_race.wire.records import Record, SealedRecord


async def shown(store: Store, record_id: str, viewer: str | None) -> Record | SealedRecord:
    """The record, without whatever is still secret from this viewer."""
    record = await store.records.even_if_secret(record_id)
    if is_open(record, store.clock.now()):
        return record
    assert record.day
    owner = record.runs[0].player
    insider = viewer is not None and await groups.is_insider(store, viewer, owner, record.day)
    return sealed(record, insider)
