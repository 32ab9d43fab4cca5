"""Keeping a closed round, with everything that follows from it, and showing its record."""

import asyncio

from canfield_race.community import challenges, erasure, groups, leaderboards
from canfield_race.race.records import people_named
from canfield_race.race.results import results_of
from canfield_race.race.room import Room
from canfield_race.race.visibility import is_open, sealed
from canfield_race.store.store import Store
from canfield_race.wire.profile import Result
from canfield_race.wire.records import Record, SealedRecord


async def keep(store: Store, room: Room, record: Record) -> bool:
    """True for the one call that stored the record.

    It may run more than once for a round, on any process, so every step is idempotent.
    """
    first = await store.records.save(record)
    named = people_named(record)
    if record.kind == "practice":
        await store.histories.add_practice(room.creator, record.id, record.closed_at)
        await store.players.persist(room.creator)
    else:
        results = dict(results_of(record))
        await asyncio.gather(
            *(_credit(store, player, result) for player, result in results.items()),
            *(store.histories.add_mention(ghost, record.id) for ghost in set(named) - set(results)),
        )
    if room.challenge:
        await challenges.note_attempt(store, room.challenge, record)
    # Checked last: whoever deletes themselves after this finds the round among their own.
    for player, name in zip(named, await store.players.names(named), strict=True):
        if name is None:
            await erasure.anonymise(store, player)
    return first


async def _credit(store: Store, player: str, result: Result) -> None:
    await asyncio.gather(store.histories.add(player, result), store.players.persist(player))
    if result.day:
        await leaderboards.repost(store, player, [result.day])
        await store.leaderboards.announce_change()  # Even on a repeat: the first may not have.


async def shown(store: Store, record_id: str, viewer: str | None) -> Record | SealedRecord:
    """The record, less what is still secret from this viewer."""
    record = await store.records.even_if_secret(record_id)
    if is_open(record, store.clock.now()):
        return record
    assert record.day
    owner = record.runs[0].player
    insider = viewer is not None and await groups.is_insider(store, viewer, owner, record.day)
    return sealed(record, insider)
