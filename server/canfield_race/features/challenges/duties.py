"""Keeping challenges in step with their records and their players."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from canfield_race.features.challenges import service as challenges
from canfield_race.features.challenges.store import ChallengeStore
from canfield_race.features.duties import (
    Credit,
    Cutoff,
    Duties,
    Exporter,
    Sections,
    nothing,
)
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.storage import keys, kinds
from canfield_race.storage.database import Database
from canfield_race.storage.timeline import BATCH


async def credit(db: Database, part: Credit) -> None:
    if part.result and part.challenge:
        await challenges.note_attempt(db, part.challenge, part.record, first=not part.result.repeat)


async def export(db: Database, exporter: Exporter) -> Sections:
    async def with_all_attempts() -> AsyncIterator[list[Sections]]:
        for challenge_id in await ChallengeStore(db).latest(exporter.player.id):
            with suppress(challenges.NoSuchChallenge):
                challenge = await challenges.show(db, challenge_id, exporter.player)
                yield [dict(challenge, attempts=challenges.all_attempts(db, challenge))]

    return {"challenges": with_all_attempts()}


async def erase(db: Database, player_id: str, _alias: str) -> None:
    history = HistoryStore(db)
    async for results in history.results(player_id):
        await asyncio.gather(*(challenges.withdraw(db, each.record, player_id) for each in results))
    for record_id in (*await history.mentions(player_id), *await history.practice(player_id)):
        await challenges.withdraw(db, record_id, player_id)

    async def leave(challenge_id: str) -> None:
        await ChallengeStore(db).remove_attempt(challenge_id, player_id)
        await ChallengeStore(db).unlist_for(player_id, challenge_id)

    while challenge_ids := await ChallengeStore(db).latest(player_id, BATCH):
        await asyncio.gather(*map(leave, challenge_ids))


async def prune(db: Database, _cutoff: Cutoff) -> None:
    async for key in db.keyspace.names(kinds.CHALLENGES, keys.attempts("*")):
        run = await ChallengeStore(db).get(kinds.tag_of(key))
        if not (run and await db.keyspace.has(keys.record(run.record))):
            await ChallengeStore(db).delete(kinds.tag_of(key))
    async for player_id in PlayerStore(db).everyone():
        for challenge_id in await ChallengeStore(db).latest(player_id):
            if not await db.keyspace.has(keys.challenge(challenge_id)):
                await ChallengeStore(db).unlist_for(player_id, challenge_id)


DUTIES = Duties(
    round_closed=nothing,
    credit=credit,
    export=export,
    rename=nothing,
    ban=nothing,
    strike=nothing,
    erase=erase,
    prune=prune,
)
