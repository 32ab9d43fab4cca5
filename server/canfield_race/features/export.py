"""Everything that is stored about a player, as the JSON of ``wire.profile.Export``.

The JSON is produced a batch at a time, so only lists of ids are ever held whole in memory.
"""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from datetime import date

from canfield_race.features.challenges import service as challenges
from canfield_race.features.challenges.store import ChallengeStore
from canfield_race.features.groups import service as groups
from canfield_race.features.leaderboards.store import ReactionStore
from canfield_race.features.matches import service as matches
from canfield_race.features.matches.store import MatchStore
from canfield_race.features.players import service as players
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.profiles import service as profiles
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.features.records.service import shown
from canfield_race.features.records.store import NoSuchRecord
from canfield_race.features.seasons.service import Seasons
from canfield_race.storage.database import Database
from canfield_race.wire.fields import Model
from canfield_race.wire.http import Challenge, Player
from canfield_race.wire.matches import MatchReport
from canfield_race.wire.profile import Export
from canfield_race.wire.records import Record, SealedRecord

CHALLENGES_AT_ONCE = 10

Chunks = AsyncIterator[str]


async def as_json(db: Database, player: Player, device: str, today: date) -> Chunks:
    """The short parts are read first, so that an early failure still gets an error status."""
    joined, seasons = await groups.all_of(db, player.id), Seasons(db)
    head = Export(
        profile=await profiles.profile(db, player, today),
        options=await PlayerStore(db).options(player.id, device),
        devices=(await players.devices(db, player, device)).devices,
        groups=tuple(map(groups.summary, joined)),
        standings=tuple([await seasons.standing(group, player.id) for group in joined]),
        challenges=(),
        matches=(),
        results=(),
        practice=(),
        reactions=(),
        records=(),
    )
    return _with_lists(
        head,
        challenges=_challenges(db, player),
        matches=_items(_matches(db, player.id)),
        results=_items(HistoryStore(db).results(player.id)),
        practice=_items(HistoryStore(db).practice_results(player.id)),
        reactions=_items(ReactionStore(db).all_by(player.id)),
        records=_items(_records(db, player.id)),
    )


async def _with_lists(model: Model, **lists: Chunks) -> Chunks:
    """The model's JSON, with the contents of these list fields taken from streams."""
    yield model.model_dump_json(exclude=set(lists)).removesuffix("}")
    for name, chunks in lists.items():
        yield f',"{name}":['
        async for chunk in chunks:
            yield chunk
        yield "]"
    yield "}"


async def _items(batches: AsyncIterator[Sequence[Model]]) -> Chunks:
    comma = ""
    async for batch in batches:
        if batch:
            yield comma + ",".join(item.model_dump_json() for item in batch)
            comma = ","


async def _challenges(db: Database, player: Player) -> Chunks:
    async def read(challenge_id: str) -> Challenge | None:
        with suppress(challenges.NoSuchChallenge):
            return await challenges.show(db, challenge_id, player)
        return None

    ids, comma = await ChallengeStore(db).latest(player.id), ""
    for start in range(0, len(ids), CHALLENGES_AT_ONCE):
        batch = await asyncio.gather(*map(read, ids[start : start + CHALLENGES_AT_ONCE]))
        for challenge in filter(None, batch):
            if len(challenge.attempts) == challenge.tried:
                yield comma + challenge.model_dump_json()
            else:
                yield comma
                attempts = _items(challenges.all_attempts(db, challenge))
                async for chunk in _with_lists(challenge, attempts=attempts):
                    yield chunk
            comma = ","


async def _matches(db: Database, player_id: str) -> AsyncIterator[list[MatchReport]]:
    for match_id in await MatchStore(db).latest(player_id):
        with suppress(matches.NoSuchMatch):
            yield [await matches.report(db, match_id)]


async def _records(db: Database, player_id: str) -> AsyncIterator[list[Record | SealedRecord]]:
    """Yield the records of the player's own runs, newest first."""
    # Practice is not among the results. Once it is a challenge, it may be only among the mentions.
    practice = await HistoryStore(db).practice(player_id)
    mentions = list(await HistoryStore(db).mentions(player_id) - practice.keys())
    async for records in _own_records(db, player_id, mentions):
        practice |= {each.id: each.closed_at for each in records}
    waiting = sorted((at, record_id) for record_id, at in practice.items())

    async for results in HistoryStore(db).results(player_id):
        batch = [(result.at, result.record) for result in results]
        while results and waiting and waiting[-1][0] >= results[-1].at:
            batch.append(waiting.pop())
        ids = [record_id for _, record_id in sorted(batch, reverse=True)]
        async for records in _own_records(db, player_id, ids):
            yield records
    async for records in _own_records(db, player_id, [each for _, each in reversed(waiting)]):
        yield records


async def _own_records(
    db: Database, player_id: str, record_ids: Sequence[str]
) -> AsyncIterator[list[Record | SealedRecord]]:
    async def read(record_id: str) -> Record | SealedRecord | None:
        with suppress(NoSuchRecord):
            record = await shown(db, record_id, player_id)
            if any(run.player == player_id for run in record.runs):
                return record
        return None

    async for batch in HistoryStore(db).in_batches(record_ids):
        yield list(filter(None, await asyncio.gather(*map(read, batch))))
