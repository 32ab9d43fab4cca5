"""Each player's results, and the other records and rooms that hold their name.

A history can be long, so whatever reads all of one does so in batches.
"""
# JOINED: Running totals of each player's results, so that a profile reads only the new ones.

import asyncio
from collections.abc import AsyncIterator, Sequence
from datetime import date

from msgspec import Struct, field, json

from canfield_race.engine.cards import CARDS
from canfield_race.engine.deals import Deck, deck_hash
from canfield_race.features.profiles.rules import (
    Tally,
    adds_up,
    head_to_head,
    personal_bests,
    score_of,
    tallied,
    win_streak,
)
from canfield_race.storage import keys
from canfield_race.storage.codec import Codec
from canfield_race.storage.database import Store
from canfield_race.storage.timeline import BATCH, Mark, Timeline
from canfield_race.wire import profile
from canfield_race.wire.profile import Result


class StoredResult(Struct, omit_defaults=True):
    record: str
    at: int
    kind: str
    day: date | None
    grade: str | None
    fresh: bool
    cards: int
    time_ms: int
    rank: int
    runs: int
    won: bool
    rivals: dict[str, int]
    struck: bool = field(default_factory=bool)
    """Its default is a factory so that it is always written, as it was in format 1."""
    variant: str = "standard"
    hinted: bool = False
    for_fun: bool = False
    too_quick: bool = False
    repeat: bool = False
    resumed: bool = False


RESULT = Codec(profile.Result, StoredResult)

_DAILIES = Mark("day", ".")

_BATCH_BYTES = 128 * 1024

_COMPLETE = "complete"


def field_of(result: Result) -> str:
    return str(result.day or result.record)


def _field_of_deck(deck: Deck) -> str:
    return deck_hash(deck, "")[:16]


class HistoryStore(Store):
    def timeline(self, player_id: str) -> Timeline:
        return Timeline(self._redis, keys.results(player_id), _DAILIES)

    def practice_timeline(self, player_id: str) -> Timeline:
        return Timeline(self._redis, keys.practice_results(player_id), _DAILIES)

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
        await self._redis.call("SADD", keys.mentions(player_id), record_id)

    async def mentions(self, player_id: str) -> set[str]:
        return set(await self._redis.call("SMEMBERS", keys.mentions(player_id)))

    async def add_practice(self, player_id: str, record_id: str, now: int) -> None:
        await self._note(keys.practice(player_id), record_id, now, keys.PRACTICE_LIFETIME_S)

    async def practice(self, player_id: str) -> dict[str, int]:
        """When each of the player's practice records closed, by its id."""
        pairs = await self._redis.call("ZRANGE", keys.practice(player_id), 0, -1, "WITHSCORES")
        return {record_id: int(at) for record_id, at in pairs}

    async def note_hint(self, player_id: str, record_id: str, now: int) -> None:
        """Remember that the run which will have this record was given a hint."""
        await self._note(keys.hints(player_id), record_id, now, keys.PRACTICE_LIFETIME_S)

    async def add_practice_result(self, player_id: str, result: Result) -> None:
        hinted_at = await self._redis.call("ZSCORE", keys.hints(player_id), result.record)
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
        await self._redis.call("DEL", keys.hints(player_id))

    async def note_deal(self, player_id: str, deck: Deck, record_id: str) -> None:
        """Note the round through which the player knows this deck, unless one is noted already."""
        await self._note_among_deals(player_id, _field_of_deck(deck), record_id)

    async def first_met(self, player_id: str, deck: Deck) -> str | None:
        """The id of the record that is noted for this deck."""
        key = keys.known_deals(player_id)
        record_id: str | None = await self._redis.call("HGET", key, _field_of_deck(deck))
        return record_id

    async def deals_are_complete(self, player_id: str) -> bool:
        return bool(await self._redis.call("HEXISTS", keys.known_deals(player_id), _COMPLETE))

    async def mark_deals_complete(self, player_id: str) -> None:
        await self._note_among_deals(player_id, _COMPLETE, "1")

    async def forget_records(self, player_id: str, record_ids: Sequence[str]) -> None:
        """Remove these from the player's mentions and practice."""
        await asyncio.gather(
            self._redis.call("SREM", keys.mentions(player_id), *record_ids),
            self._redis.call("ZREM", keys.practice(player_id), *record_ids),
        )

    async def in_batches(self, record_ids: Sequence[str]) -> AsyncIterator[list[str]]:
        """Split the ids into batches whose records are small enough to parse in one go."""
        for start in range(0, len(record_ids), BATCH):
            ids = record_ids[start : start + BATCH]
            asked = (self._redis.call("STRLEN", keys.record(each)) for each in ids)
            batch: list[str] = []
            total = 0
            for record_id, size in zip(ids, await asyncio.gather(*asked), strict=True):
                if batch and total + size > _BATCH_BYTES:
                    yield batch
                    batch, total = [], 0
                batch.append(record_id)
                total += size
            yield batch

    async def delete_summary(self, player_id: str) -> None:
        """The player's known deals go too."""
        summary = keys.summary(keys.results(player_id))
        await self._redis.call("DEL", summary, keys.known_deals(player_id))

    async def _note_among_deals(self, player_id: str, field: str, value: str) -> None:
        await asyncio.gather(
            self._redis.call("HSETNX", keys.known_deals(player_id), field, value),
            self._redis.call("EXPIRE", keys.known_deals(player_id), keys.GUEST_LIFETIME_S),
        )

    async def _note(self, key: str, member: str, now: int, lifetime_s: int) -> None:
        await asyncio.gather(
            self._redis.call("ZADD", key, now, member),
            self._redis.call("ZREMRANGEBYSCORE", key, 0, now - lifetime_s * 1000),
            self._redis.call("EXPIRE", key, lifetime_s),
        )


class Summary(Struct):
    counted: int = 0
    """How many of the player's oldest results this covers, including those that add nothing."""
    last: str = ""
    """The field of the newest of those."""
    rounds: int = 0
    wins: int = 0
    win_streak: int | None = None
    """None in a summary that was stored without it, which must be counted again."""
    completed: int = 0
    bankroll: int = 0
    stored_bests: list[str] = []
    rivals: dict[str, tuple[int, int, int]] = {}
    """Wins, ties and losses against each person."""
    tallies: list[Tally] = []

    @property
    def bests(self) -> list[Result]:
        return [RESULT.decode(each) for each in self.stored_bests]

    def add(self, played: list[Result]) -> None:
        self.counted += len(played)
        self.last = field_of(played[-1])
        results = [result for result in played if adds_up(result)]
        self.rounds += len(results)
        self.wins += sum(result.won for result in results)
        self.win_streak = win_streak(results, self.win_streak or 0)
        self.completed += sum(result.cards == len(CARDS) for result in results)
        self.bankroll += sum(score_of(result).payout for result in results)
        self.tallies = tallied(self.tallies, results)
        bests = personal_bests([*self.bests, *results])
        self.stored_bests = [RESULT.encode(best) for best in bests]
        for rival, new in head_to_head(results).items():
            wins, ties, losses = self.rivals.get(rival, (0, 0, 0))
            self.rivals[rival] = wins + new["wins"], ties + new["ties"], losses + new["losses"]


class SummaryStore(Store):
    async def of(self, player_id: str) -> Summary:
        return await self._caught_up(HistoryStore(self._db).timeline(player_id))

    async def of_practice(self, player_id: str) -> Summary:
        return await self._caught_up(HistoryStore(self._db).practice_timeline(player_id))

    async def _caught_up(self, timeline: Timeline) -> Summary:
        token, stored = await timeline.summary()
        summary = json.decode(stored, type=Summary) if stored else Summary()
        if summary.win_streak is None:
            summary = Summary()
        changed = False
        while (new := await timeline.following(summary.counted, summary.last)) != []:
            changed = True
            if new is None:  # A result was stored late, among those that are already counted.
                summary = Summary()
            else:
                summary.add([RESULT.decode(each) for each in new])
        if changed:
            await timeline.save_summary(token, json.encode(summary))
        return summary
