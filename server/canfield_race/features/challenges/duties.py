"""Keeping challenges in step with their records and their players."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from canfield_race.features.challenges import service as challenges
from canfield_race.features.challenges.store import CHALLENGE, ChallengeStore
from canfield_race.features.deals import service as deals
from canfield_race.features.deals.store import AttemptStore
from canfield_race.features.duties import Credit, Cutoff, Duties, Exporter, Sections, nothing
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.features.records.store import RECORD
from canfield_race.live.rooms import Rooms
from canfield_race.storage import Database
from canfield_race.storage.keyspace import BATCH
from canfield_race.wire.profiles import Result


async def credit(db: Database, part: Credit) -> None:
    if part.result and part.challenge:
        ranked = not part.result.repeat
        await challenges.note_attempt(db, part.challenge, part.player, part.record, ranked=ranked)


async def export(db: Database, exporter: Exporter) -> Sections:
    async def with_all_attempts() -> AsyncIterator[list[Sections]]:
        for challenge_id in await ChallengeStore(db).latest(exporter.player.id):
            with suppress(challenges.NoSuchChallenge):
                challenge = await challenges.show(db, challenge_id, exporter.player)
                yield [dict(challenge, attempts=challenges.all_attempts(db, challenge))]

    return {"challenges": with_all_attempts()}


async def relist(db: Database, player_id: str) -> None:
    for challenge_id in await ChallengeStore(db).latest(player_id):
        await deals.relist(db, challenge_id, player_id)


async def strike(db: Database, _rooms: Rooms, player_id: str, result: Result) -> None:
    if result.kind == "challenge":
        await relist(db, player_id)


async def erase(db: Database, player_id: str, _alias: str) -> None:
    history = HistoryStore(db)
    async for results in history.results(player_id):
        await asyncio.gather(*(challenges.withdraw(db, each.record, player_id) for each in results))
    for record_id in (*await history.mentions(player_id), *await history.practice(player_id)):
        await challenges.withdraw(db, record_id, player_id)

    async def leave(challenge_id: str) -> None:
        await AttemptStore(db).remove(challenge_id, player_id)
        await ChallengeStore(db).unlist_for(player_id, challenge_id)

    while challenge_ids := await ChallengeStore(db).latest(player_id, BATCH):
        await asyncio.gather(*map(leave, challenge_ids))


async def prune(db: Database, _cutoff: Cutoff) -> None:
    async for name in db.keyspace.names(CHALLENGE):
        [challenge_id] = CHALLENGE.parts(name)
        run = await ChallengeStore(db).get(challenge_id)
        if run and not await db.keyspace.has(RECORD(run.record)):
            await ChallengeStore(db).delete(challenge_id)
    async for player_id in PlayerStore(db).everyone():
        for challenge_id in await ChallengeStore(db).latest(player_id):
            if not await db.keyspace.has(CHALLENGE(challenge_id)):
                await ChallengeStore(db).unlist_for(player_id, challenge_id)


DUTIES = Duties(
    round_closed=nothing,
    credit=credit,
    export=export,
    rename=nothing,
    ban=relist,
    strike=strike,
    erase=erase,
    prune=prune,
)
