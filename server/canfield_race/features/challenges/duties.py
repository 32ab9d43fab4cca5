"""Keeping challenges in step with their records and their players."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from canfield_race.engine.deals import Deck
from canfield_race.features.challenges import service as challenges
from canfield_race.features.challenges.store import CHALLENGE, CHALLENGES_OF, ChallengeStore
from canfield_race.features.deals import service as deals
from canfield_race.features.deals.store import AttemptStore
from canfield_race.features.duties import Credit, Cutoff, Exporter, Sections, nothing
from canfield_race.features.players.merge_store import MergeStore
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.features.records.rules import people_named
from canfield_race.features.records.store import RECORD
from canfield_race.live.rooms import Rooms
from canfield_race.storage import Database, in_batches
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


async def merge(db: Database, old: str, into: str) -> None:
    """Challenges of the old player's runs keep their ids, and follow the merge when read."""
    store, attempts = ChallengeStore(db), AttemptStore(db)
    listed = await db.keyspace.times(CHALLENGES_OF(old))
    for challenge_id, at in listed.items():
        await store.list_for(into, challenge_id, at)
    ranked = [
        (attempt, challenge_id, player)
        for challenge_id in await store.latest(into)
        for player, attempt in (await attempts.get(challenge_id, [old, into])).items()
    ]
    first: dict[Deck, str] = {}
    for attempt, challenge_id, player in sorted(ranked, key=lambda each: each[0].at):
        if not await _is_first(db, into, challenge_id, attempt.record, first):
            await deals.count_as_repeat(db, into, attempt.record)
            await attempts.remove(challenge_id, player)
    for challenge_id in listed:
        if stands := (await attempts.get(challenge_id, [old])).get(old):
            await attempts.add(challenge_id, into, stands)
        await attempts.remove(challenge_id, old)
    await relist(db, into)
    await db.keyspace.delete(CHALLENGES_OF(old))


async def _is_first(
    db: Database, player_id: str, challenge_id: str, record_id: str, first: dict[Deck, str]
) -> bool:
    """Whether an attempt was the player's first meeting with its deal. Ask for the oldest first."""
    with suppress(challenges.NoSuchChallenge):
        record, _ = await challenges.find(db, challenge_id)
        met_in = record.id if player_id in people_named(record) else record_id
        return first.setdefault(record.deck, met_in) == record_id
    return False


async def erase(db: Database, player_id: str, _alias: str) -> None:
    ids = [player_id, *await MergeStore(db).former_ids(player_id)]
    record_ids = await HistoryStore(db).record_ids(player_id)
    await in_batches(lambda record_id: challenges.withdraw(db, record_id, *ids), record_ids, BATCH)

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
    await db.keyspace.unlist_missing(CHALLENGES_OF, CHALLENGE)


round_closed = rename = nothing
ban = relist
