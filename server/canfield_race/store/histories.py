"""Each player's results, and the other records and rooms that hold their name.

A history can be long, so whatever reads all of one does so in batches.
"""

import asyncio
from collections.abc import AsyncIterator, Sequence
from datetime import date
from itertools import compress

from canfield_race.engine.deals import Deck, deck_hash
from canfield_race.store import keys
from canfield_race.store.client import RedisClient
from canfield_race.store.community_models import RESULT
from canfield_race.store.timeline import BATCH, Mark, Timeline
from canfield_race.wire.profile import Result

_DAILIES = Mark("day", ".")
_BATCH_BYTES = 128 * 1024
_COMPLETE = "complete"


def field_of(result: Result) -> str:
    return str(result.day or result.record)


def _field_of_deck(deck: Deck) -> str:
    return deck_hash(deck, "")[:16]


class Histories:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    def timeline(self, player_id: str) -> Timeline:
        return Timeline(self._client, keys.results(player_id), _DAILIES)

    def practice_timeline(self, player_id: str) -> Timeline:
        return Timeline(self._client, keys.practice_results(player_id), _DAILIES)

    async def add(self, player_id: str, result: Result) -> None:
        await self.timeline(player_id).add(field_of(result), RESULT.encode(result))

    async def amend(self, player_id: str, result: Result) -> None:
        await self.timeline(player_id).replace(field_of(result), RESULT.encode(result))

    async def remove(self, player_id: str, results: Sequence[Result]) -> None:
        if results:
            await self.timeline(player_id).remove([field_of(result) for result in results])

    async def page(
        self, player_id: str, offset: int, limit: int, *, practice: bool = False
    ) -> tuple[int, list[Result]]:
        """The number of results, and one page of them, newest first."""
        timeline = self.practice_timeline(player_id) if practice else self.timeline(player_id)
        total, stored = await asyncio.gather(timeline.count(), timeline.page(offset, limit))
        return total, [RESULT.decode(each) for each in stored]

    async def results(self, player_id: str) -> AsyncIterator[list[Result]]:
        """Yield batches, newest first."""
        async for stored in self.timeline(player_id).newest_first():
            yield [RESULT.decode(each) for each in stored]

    async def result(self, player_id: str, record_id: str) -> Result | None:
        """The player's result in a round that is not a daily."""
        [stored] = await self.timeline(player_id).get([record_id])
        return RESULT.decode(stored) if stored else None

    async def dailies(self, player_id: str, days: Sequence[date]) -> list[Result | None]:
        stored = await self.timeline(player_id).get([str(day) for day in days])
        return [RESULT.decode(each) if each else None for each in stored]

    async def days_played(self, player_id: str) -> list[date]:
        return [date.fromisoformat(day) for day in await self.timeline(player_id).marked()]

    async def add_mention(self, player_id: str, record_id: str) -> None:
        await self._client.call("SADD", keys.mentions(player_id), record_id)

    async def mentions(self, player_id: str) -> set[str]:
        return set(await self._client.call("SMEMBERS", keys.mentions(player_id)))

    async def add_practice(self, player_id: str, record_id: str, now: int) -> None:
        await self._note(keys.practice(player_id), record_id, now, keys.PRACTICE_LIFETIME_S)

    async def practice(self, player_id: str) -> dict[str, int]:
        """When each of the player's practice records closed, by its id."""
        pairs = await self._client.call("ZRANGE", keys.practice(player_id), 0, -1, "WITHSCORES")
        return {record_id: int(at) for record_id, at in pairs}

    async def note_hint(self, player_id: str, record_id: str, now: int) -> None:
        """Remember that the run which will have this record was given a hint."""
        await self._note(keys.hints(player_id), record_id, now, keys.PRACTICE_LIFETIME_S)

    async def add_practice_result(self, player_id: str, result: Result) -> None:
        hinted_at = await self._client.call("ZSCORE", keys.hints(player_id), result.record)
        marked = result.model_copy(update={"hinted": hinted_at is not None})
        await self.practice_timeline(player_id).add(field_of(marked), RESULT.encode(marked))

    async def practice_results(self, player_id: str) -> AsyncIterator[list[Result]]:
        """Yield batches, newest first."""
        async for stored in self.practice_timeline(player_id).newest_first():
            yield [RESULT.decode(each) for each in stored]

    async def remove_practice_results(self, player_id: str, results: Sequence[Result]) -> None:
        if results:
            await self.practice_timeline(player_id).remove([field_of(each) for each in results])

    async def delete_practice_results(self, player_id: str) -> None:
        await self.practice_timeline(player_id).delete()
        await self._client.call("DEL", keys.hints(player_id))

    async def note_deal(self, player_id: str, deck: Deck, record_id: str) -> None:
        """Note the round through which the player knows this deck, unless one is noted already."""
        await self._note_among_deals(player_id, _field_of_deck(deck), record_id)

    async def first_met(self, player_id: str, deck: Deck) -> str | None:
        """The id of the record that is noted for this deck."""
        key = keys.known_deals(player_id)
        record_id: str | None = await self._client.call("HGET", key, _field_of_deck(deck))
        return record_id

    async def deals_are_complete(self, player_id: str) -> bool:
        return bool(await self._client.call("HEXISTS", keys.known_deals(player_id), _COMPLETE))

    async def mark_deals_complete(self, player_id: str) -> None:
        await self._note_among_deals(player_id, _COMPLETE, "1")

    async def forget_records(self, player_id: str, record_ids: Sequence[str]) -> None:
        """Remove these from the player's mentions and practice."""
        await asyncio.gather(
            self._client.call("SREM", keys.mentions(player_id), *record_ids),
            self._client.call("ZREM", keys.practice(player_id), *record_ids),
        )

    async def in_batches(self, record_ids: Sequence[str]) -> AsyncIterator[list[str]]:
        """Split the ids into batches whose records are small enough to parse in one go."""
        for start in range(0, len(record_ids), BATCH):
            ids = record_ids[start : start + BATCH]
            asked = (self._client.call("STRLEN", keys.record(each)) for each in ids)
            batch: list[str] = []
            total = 0
            for record_id, size in zip(ids, await asyncio.gather(*asked), strict=True):
                if batch and total + size > _BATCH_BYTES:
                    yield batch
                    batch, total = [], 0
                batch.append(record_id)
                total += size
            yield batch

    async def add_room(self, player_id: str, code: str, now: int) -> None:
        await self._note(keys.visits(player_id), code, now, keys.VISIT_LIFETIME_S)

    async def rooms(self, player_id: str, latest: int | None = None) -> list[str]:
        """The rooms that may hold the player's name and have not expired, latest visit first."""
        last = latest - 1 if latest else -1
        codes = await self._client.call("ZRANGE", keys.visits(player_id), 0, last, "REV")
        found: list[str] = []
        for start in range(0, len(codes), BATCH):
            batch = codes[start : start + BATCH]
            asked = (self._client.call("EXISTS", keys.log(code)) for code in batch)
            found += compress(batch, await asyncio.gather(*asked))
        return found

    async def forget_room(self, player_id: str, code: str) -> None:
        await self._client.call("ZREM", keys.visits(player_id), code)

    async def delete_visits_and_summary(self, player_id: str) -> None:
        """The player's known deals go too."""
        summary = keys.summary(keys.results(player_id))
        await self._client.call("DEL", keys.visits(player_id), summary, keys.known_deals(player_id))

    async def _note_among_deals(self, player_id: str, field: str, value: str) -> None:
        await asyncio.gather(
            self._client.call("HSETNX", keys.known_deals(player_id), field, value),
            self._client.call("EXPIRE", keys.known_deals(player_id), keys.GUEST_LIFETIME_S),
        )

    async def _note(self, key: str, member: str, now: int, lifetime_s: int) -> None:
        await asyncio.gather(
            self._client.call("ZADD", key, now, member),
            self._client.call("ZREMRANGEBYSCORE", key, 0, now - lifetime_s * 1000),
            self._client.call("EXPIRE", key, lifetime_s),
        )
