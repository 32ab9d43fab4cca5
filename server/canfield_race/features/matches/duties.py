"""Keeping stored matches in step with their rounds and their players."""

from collections.abc import AsyncIterator
from contextlib import suppress

from canfield_race.features.duties import ClosedRound, Cutoff, Duties, Exporter, Sections, nothing
from canfield_race.features.matches import service as matches
from canfield_race.features.matches.rules import match_to_store
from canfield_race.features.matches.store import MatchStore
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.records.service import growth_of
from canfield_race.features.seasons.store import SeasonStore
from canfield_race.live import visits
from canfield_race.live.room_log import MatchEnd
from canfield_race.live.rooms import Rooms
from canfield_race.live.store import NoSuchRoom
from canfield_race.room.commands import Strike
from canfield_race.storage import keys, kinds
from canfield_race.storage.database import Database
from canfield_race.storage.pipeline import Unavailable
from canfield_race.wire.matches import MatchReport
from canfield_race.wire.profile import Result


async def round_closed(db: Database, closed: ClosedRound) -> None:
    """The host may end a match after its last round was stored, so the match is saved each time."""
    if closed.new and (growth := growth_of(match_to_store(closed.room), closed.record.id)):
        with suppress(Unavailable):
            await db.quotas.charge_payer(closed.room.code, growth)
    await matches.save(db, closed.room)


async def export(db: Database, exporter: Exporter) -> Sections:
    async def reports() -> AsyncIterator[list[MatchReport]]:
        for match_id in await MatchStore(db).latest(exporter.player.id):
            with suppress(matches.NoSuchMatch):
                yield [await matches.report(db, match_id)]

    return {"matches": reports()}


async def ban(db: Database, player_id: str) -> None:
    for match_id in await MatchStore(db).latest(player_id):
        await matches.refresh(db, match_id)


async def strike(db: Database, rooms: Rooms, player_id: str, result: Result) -> None:
    match_id = await MatchStore(db).of_round(result.record)
    if match_id and (stored := await MatchStore(db).get(match_id)):
        await matches.strike(db, match_id, result.record, player_id, result.struck)
        news = Strike(result.record, player_id, result.struck)
        await visits.tell_rooms(rooms, [stored.code], lambda replica: replica.submit(news))


async def erase(db: Database, player_id: str, _alias: str) -> None:
    for match_id in await MatchStore(db).latest(player_id):
        await matches.refresh(db, match_id)
        await MatchStore(db).unlist_for(player_id, match_id)


async def prune(db: Database, cutoff: Cutoff) -> None:
    async for key in db.keyspace.names(keys.match_of("*")):
        if not await db.keyspace.has(keys.record(key.split(":")[1])):
            await db.keyspace.delete(key)
    async for key in db.keyspace.names(kinds.MATCHES):
        match = await MatchStore(db).get(key.partition(":")[2])
        if match and cutoff.drops(match.closed_at):
            if match.group:
                await SeasonStore(db).forget_match(match.group, match.match.id)
            await db.keyspace.delete(key)
    async for player_id in PlayerStore(db).everyone():
        # A match is listed just before it is stored, so a new one may seem to be missing.
        for match_id in await MatchStore(db).started_before(player_id, cutoff.at):
            if not await db.keyspace.has(keys.match(match_id)):
                await MatchStore(db).unlist_for(player_id, match_id)


async def save_ended(db: Database, rooms: Rooms, job: MatchEnd) -> None:
    with suppress(NoSuchRoom):
        await matches.save(db, await rooms.look(job.code))


DUTIES = Duties(
    round_closed=round_closed,
    credit=nothing,
    export=export,
    rename=nothing,
    ban=ban,
    strike=strike,
    erase=erase,
    prune=prune,
    jobs={MatchEnd: save_ended},
)
