"""Keeping the boards and reactions in step with players and their dailies."""

import asyncio
from datetime import date

from canfield_race.features.duties import (
    Credit,
    Cutoff,
    Duties,
    Exporter,
    Sections,
    nothing,
)
from canfield_race.features.leaderboards import service as leaderboards
from canfield_race.features.leaderboards.store import BoardStore, ReactionStore
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.live.rooms import Rooms
from canfield_race.storage import kinds
from canfield_race.storage.database import Database
from canfield_race.storage.timeline import BATCH
from canfield_race.wire.profile import Result


async def credit(db: Database, part: Credit) -> None:
    if part.result and part.result.day:
        if part.result.too_quick:
            await PlayerStore(db).update(part.player, program_dailies=1)
        await leaderboards.repost(db, part.player, [part.result.day])
        await BoardStore(db).changes.announce(part.player)


async def export(db: Database, exporter: Exporter) -> Sections:
    return {"reactions": ReactionStore(db).all_by(exporter.player.id)}


async def rename(db: Database, player_id: str) -> None:
    await leaderboards.announce_player(db, player_id)


async def ban(db: Database, player_id: str) -> None:
    await leaderboards.repost(db, player_id, await HistoryStore(db).days_played(player_id))
    await leaderboards.announce_player(db, player_id)


async def strike(db: Database, _rooms: Rooms, player_id: str, result: Result) -> None:
    if result.day:
        await leaderboards.repost(db, player_id, [result.day])
        await leaderboards.announce_player(db, player_id)


async def erase(db: Database, player_id: str, alias: str) -> None:
    spans = list(leaderboards.spans_of(await HistoryStore(db).days_played(player_id)))
    for start in range(0, len(spans), BATCH):
        batch = spans[start : start + BATCH]
        await asyncio.gather(*(BoardStore(db).anonymise(span, player_id, alias) for span in batch))
    await ReactionStore(db).delete(player_id)
    await BoardStore(db).changes.announce()


async def prune(db: Database, cutoff: Cutoff) -> None:
    async for key in db.keyspace.names(kinds.LEADERBOARDS):
        if date.fromisoformat(key.split(":")[1]) < cutoff.day:
            await db.keyspace.delete(key)
    async for player_id in PlayerStore(db).everyone():
        await ReactionStore(db).remove_before(player_id, cutoff.day)
    await BoardStore(db).changes.announce()


DUTIES = Duties(
    round_closed=nothing,
    credit=credit,
    export=export,
    rename=rename,
    ban=ban,
    strike=strike,
    erase=erase,
    prune=prune,
)
