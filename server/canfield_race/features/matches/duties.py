"""Keeping stored matches in step with their rounds and their players."""

from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

from canfield_race.features.duties import ClosedRound, Cutoff, Exporter, Sections, nothing
from canfield_race.features.matches import service as matches
from canfield_race.features.matches.rules import match_to_store
from canfield_race.features.matches.store import (
    MATCH,
    MATCH_OF_ROUND,
    MATCHES_OF_PLAYER,
    MatchStore,
)
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.records.service import ITEM_BYTES
from canfield_race.features.records.store import RECORD
from canfield_race.live.room_log import MatchEnd
from canfield_race.live.rooms import Rooms
from canfield_race.live.store import NoSuchRoom
from canfield_race.room.commands import Strike
from canfield_race.room.match import Match
from canfield_race.storage import Database, Unavailable, in_batches
from canfield_race.storage.keyspace import BATCH
from canfield_race.wire.matches import MatchReport
from canfield_race.wire.profiles import Result

_MATCH_ENTRY_BYTES = 120

_REFRESHED_AT_ONCE = 5
"""A match of a hundred players takes 10 ms."""


async def round_closed(db: Database, closed: ClosedRound) -> None:
    """The host may end a match after its last round was stored, so the match is saved each time."""
    if closed.new and (growth := _growth_of(match_to_store(closed.room), closed.record.id)):
        with suppress(Unavailable):
            await db.quotas.charge_room(closed.room.code, growth)
    await matches.save(db, closed.room)


def _growth_of(match: Match | None, record_id: str) -> int:
    """The bytes that this round adds to its match: its entries, and a place for each newcomer."""
    if not (match and match.played and match.played[-1].record == record_id):
        return 0
    *earlier, latest = match.played
    newcomers = set(latest.entries).difference(*(round.entries for round in earlier))
    items = len(newcomers) + (1 if earlier else 2)  # The round, and the first time the match too.
    return items * ITEM_BYTES + len(latest.entries) * _MATCH_ENTRY_BYTES


async def export(db: Database, exporter: Exporter) -> Sections:
    async def reports() -> AsyncIterator[list[MatchReport]]:
        for match_id in await MatchStore(db).latest(exporter.player.id):
            with suppress(matches.NoSuchMatch):
                yield [await matches.report(db, match_id)]

    return {"matches": reports()}


async def ban(db: Database, player_id: str) -> None:
    await _refresh(db, await MatchStore(db).latest(player_id))


async def _refresh(db: Database, match_ids: list[str]) -> None:
    """Each group is told once, since it then adds up all its matches again."""
    changed = await in_batches(partial(matches.refresh, db), match_ids, _REFRESHED_AT_ONCE)
    for group_id in {group_id for group_id in changed if group_id}:
        await matches.tell_group(db, group_id)


async def strike(db: Database, rooms: Rooms, player_id: str, result: Result) -> None:
    match_id = await MatchStore(db).of_round(result.record)
    if match_id and (stored := await MatchStore(db).get(match_id)):
        await matches.strike(db, match_id, result.record, player_id, result.struck)
        news = Strike(result.record, player_id, result.struck)
        await rooms.tell([stored.code], lambda replica: replica.submit(news))


async def merge(db: Database, old: str, into: str) -> None:
    store, starts = MatchStore(db), await db.keyspace.times(MATCHES_OF_PLAYER(old))
    ids = list(starts)
    await in_batches(lambda each: store.list_for(into, each, starts[each]), ids, BATCH)
    await _refresh(db, ids)
    await in_batches(partial(store.unlist_for, old), ids, BATCH)


async def erase(db: Database, player_id: str, alias: str) -> None:
    for group_id in await MatchStore(db).anonymise(player_id, alias):
        await matches.tell_group(db, group_id)
    await db.keyspace.delete(MATCHES_OF_PLAYER(player_id))


async def prune(db: Database, cutoff: Cutoff) -> None:
    keyspace, store = db.keyspace, MatchStore(db)
    await keyspace.delete_orphans(MATCH_OF_ROUND, RECORD)

    old: dict[str | None, list[str]] = defaultdict(list)
    async for key in keyspace.names(MATCH):
        if (record := await store.get(*MATCH.parts(key))) and cutoff.drops(record.closed_at):
            old[record.group].append(record.match.id)
    for group_id, match_ids in old.items():
        # The matches are deleted last, so that the next pass finishes one that is interrupted.
        if group_id:
            for match_id in match_ids:
                await store.unlist_in_group(group_id, match_id)
            await matches.tell_group(db, group_id)
        for match_id in match_ids:
            await keyspace.delete(MATCH(match_id))

    async for player_id in PlayerStore(db).everyone():
        # A match is listed just before it is stored, so a new one may seem to be missing.
        for match_id in await store.latest(player_id, before=cutoff.at):
            if not await keyspace.has(MATCH(match_id)):
                await store.unlist_for(player_id, match_id)


async def save_ended(db: Database, rooms: Rooms, job: MatchEnd) -> None:
    with suppress(NoSuchRoom):
        await matches.save(db, await rooms.look(job.code))


credit = rename = nothing

JOBS = {MatchEnd: save_ended}
