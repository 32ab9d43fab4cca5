"""Everything that is stored about a player, as the JSON of ``wire.profile.Export``.

The JSON is produced a batch at a time, so only lists of ids are ever held whole in memory.
"""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from datetime import date

from canfield_race.community import challenges, groups, match_pages, players, profiles
from canfield_race.community.replays import shown
from canfield_race.community.seasons import Seasons
from canfield_race.store.records import NoSuchRecord
from canfield_race.store.store import Store
from canfield_race.wire.fields import Model
from canfield_race.wire.http import Challenge, Player
from canfield_race.wire.matches import MatchReport
from canfield_race.wire.profile import Export
from canfield_race.wire.records import Record, SealedRecord

CHALLENGES_AT_ONCE = 10

Chunks = AsyncIterator[str]


async def as_json(store: Store, player: Player, device: str, today: date) -> Chunks:
    """The short parts are read first, so that an early failure still gets an error status."""
    joined, seasons = await groups.all_of(store, player.id), Seasons(store)
    head = Export(
        profile=await profiles.profile(store, player, today),
        options=await store.players.options(player.id, device),
        devices=(await players.devices(store, player, device)).devices,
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
        challenges=_challenges(store, player),
        matches=_items(_matches(store, player.id)),
        results=_items(store.histories.results(player.id)),
        practice=_items(store.histories.practice_results(player.id)),
        reactions=_items(store.reactions.all_by(player.id)),
        records=_items(_records(store, player.id)),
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


async def _challenges(store: Store, player: Player) -> Chunks:
    async def read(challenge_id: str) -> Challenge | None:
        with suppress(challenges.NoSuchChallenge):
            return await challenges.show(store, challenge_id, player)
        return None

    ids, comma = await store.challenges.latest(player.id), ""
    for start in range(0, len(ids), CHALLENGES_AT_ONCE):
        batch = await asyncio.gather(*map(read, ids[start : start + CHALLENGES_AT_ONCE]))
        for challenge in filter(None, batch):
            if len(challenge.attempts) == challenge.tried:
                yield comma + challenge.model_dump_json()
            else:
                yield comma
                attempts = _items(challenges.all_attempts(store, challenge))
                async for chunk in _with_lists(challenge, attempts=attempts):
                    yield chunk
            comma = ","


async def _matches(store: Store, player_id: str) -> AsyncIterator[list[MatchReport]]:
    for match_id in await store.matches.latest(player_id):
        with suppress(match_pages.NoSuchMatch):
            yield [await match_pages.report(store, match_id)]


async def _records(store: Store, player_id: str) -> AsyncIterator[list[Record | SealedRecord]]:
    """Yield the records of the player's own runs, newest first."""
    # Practice is not among the results. Once it is a challenge, it may be only among the mentions.
    practice = await store.histories.practice(player_id)
    mentions = list(await store.histories.mentions(player_id) - practice.keys())
    async for records in _own_records(store, player_id, mentions):
        practice |= {each.id: each.closed_at for each in records}
    waiting = sorted((at, record_id) for record_id, at in practice.items())

    async for results in store.histories.results(player_id):
        batch = [(result.at, result.record) for result in results]
        while results and waiting and waiting[-1][0] >= results[-1].at:
            batch.append(waiting.pop())
        ids = [record_id for _, record_id in sorted(batch, reverse=True)]
        async for records in _own_records(store, player_id, ids):
            yield records
    async for records in _own_records(store, player_id, [each for _, each in reversed(waiting)]):
        yield records


async def _own_records(
    store: Store, player_id: str, record_ids: Sequence[str]
) -> AsyncIterator[list[Record | SealedRecord]]:
    async def read(record_id: str) -> Record | SealedRecord | None:
        with suppress(NoSuchRecord):
            record = await shown(store, record_id, player_id)
            if any(run.player == player_id for run in record.runs):
                return record
        return None

    async for batch in store.histories.in_batches(record_ids):
        yield list(filter(None, await asyncio.gather(*map(read, batch))))
