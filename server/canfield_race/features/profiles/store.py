"""Each player's results, the running totals of them, and the other records that they are in.

A history can be long, so whatever reads all of one does so in batches.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from datetime import date
from itertools import chain

from msgspec import Struct, json

from canfield_race.features.profiles.rules import Summary
from canfield_race.features.records.store import PRACTICE_LIFETIME_S
from canfield_race.storage import DAY_S, Database, Key, Lua, Store, random_id
from canfield_race.storage.codec import encode
from canfield_race.wire.profiles import Result

RESULTS = Key(
    "player:{<player>}:results",
    "A player's results, by day for dailies and otherwise by record.",
    keeps_player=True,
)
RESULTS_ORDER = Key("player:{<player>}:results:order", "The order of those results.")
DAYS = Key("player:{<player>}:days", "The days on which a player has a result in the daily.")
SUMMARY = Key(
    "player:{<player>}:results:totals",
    "What a player's results add up to.",
    30 * DAY_S,
    backed_up=False,
)
PRACTICE_RESULTS = Key(
    "player:{<player>}:practised",
    "A player's results in practice, which outlast their records.",
    keeps_player=True,
)
PRACTICE_ORDER = Key("player:{<player>}:practised:order", "The order of those results.")
PRACTICE_SUMMARY = Key(
    "player:{<player>}:practised:totals",
    "What those results add up to.",
    30 * DAY_S,
    backed_up=False,
)
PRACTICE_RECORDS = Key(
    "player:{<player>}:practice",
    "A player's records of practice.",
    PRACTICE_LIFETIME_S,
    keeps_player=True,
)
HINTS = Key("player:{<player>}:hints", "The practice runs that had a hint.", PRACTICE_LIFETIME_S)
MENTIONS = Key(
    "player:{<player>}:mentions",
    "The records that a player is in, though they have no result in them.",
)

BATCH = 100

# A summary covers the oldest results, so one that arrives late among those makes it wrong.
_ADD = Lua("""
local results, order, summary, days = unpack(KEYS)
local field, result, at, day = unpack(ARGV)
redis.call('HSETNX', results, field, result)
if day then redis.call('SADD', days, day) end
if redis.call('ZADD', order, 'NX', at, field) == 1 and redis.call('ZREVRANK', order, field) > 0 then
  redis.call('DEL', summary)
end
""")

_AMEND = Lua("""
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1 then
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
  redis.call('DEL', KEYS[3])
end
""")

_REMOVE = Lua("""
for i = 1, #ARGV, 2 do
  redis.call('HDEL', KEYS[1], ARGV[i])
  redis.call('ZREM', KEYS[2], ARGV[i])
  redis.call('SREM', KEYS[4], ARGV[i + 1])
end
redis.call('DEL', KEYS[3])
""")

# This gives the next batch of results that are older than a given one, which may have been removed.
_OLDER = Lua("""
local order, at, field, batch = KEYS[1], unpack(ARGV)
local start = redis.call('ZCOUNT', order, '(' .. at, '+inf')
for _, tied in ipairs(redis.call('ZRANGE', order, at, at, 'BYSCORE')) do
  if tied >= field then start = start + 1 end
end
return redis.call('ZRANGE', order, start, start + batch - 1, 'REV', 'WITHSCORES')
""")

_READ_SUMMARY = Lua("""
redis.call('HSETNX', KEYS[1], 'token', ARGV[1])
redis.call('EXPIRE', KEYS[1], ARGV[2])
return redis.call('HMGET', KEYS[1], 'token', 'value')
""")

_SAVE_SUMMARY = Lua("""
if redis.call('HGET', KEYS[1], 'token') == ARGV[1] then
  redis.call('HSET', KEYS[1], 'value', ARGV[2])
end
""")

# The token goes, so that a summary which is being counted with the old id is not stored.
_REPLACE_RIVAL = Lua("""
redis.call('HDEL', KEYS[1], 'token')
local value = redis.call('HGET', KEYS[1], 'value')
if value then redis.call('HSET', KEYS[1], 'value', (value:gsub(ARGV[1], ARGV[2]))) end
""")


class StoredResult(Struct, omit_defaults=True):
    """It lists no rivals, or the results of a round would grow with the square of its seats."""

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
    struck: bool = False
    variant: str = "standard"
    hinted: bool = False
    for_fun: bool = False
    too_quick: bool = False
    repeat: bool = False
    resumed: bool = False
    head_start: int = 0


def encode_result(result: Result) -> str:
    return encode(result, StoredResult)


def decode_result(stored: str) -> Result:
    """Its ``rivals`` are empty. ``service.with_rivals`` takes them from the record."""
    return Result(**json.decode(stored, type=dict) | {"rivals": {}})


def field_of(result: Result) -> str:
    return str(result.day or result.record)


class ResultList:
    """One player's results in order of time: either those in practice, or all the others."""

    def __init__(self, db: Database, player_id: str, *, practice: bool = False) -> None:
        kinds = (
            (PRACTICE_RESULTS, PRACTICE_ORDER, PRACTICE_SUMMARY, DAYS)
            if practice
            else (RESULTS, RESULTS_ORDER, SUMMARY, DAYS)
        )
        self._redis, self._keys = db.redis, [kind(player_id) for kind in kinds]
        self._results, self._order, self._summary, _ = self._keys

    async def add(self, result: Result) -> None:
        """The first result of a record or a day stands."""
        day = [result.day.toordinal()] if result.day else []
        await self._run(_ADD, field_of(result), encode_result(result), result.at, *day)

    async def amend(self, result: Result) -> None:
        await self._run(_AMEND, field_of(result), encode_result(result))

    async def remove(self, results: Sequence[Result]) -> None:
        if results:
            pairs = ((field_of(r), str(r.day.toordinal() if r.day else 0)) for r in results)
            await self._run(_REMOVE, *chain.from_iterable(pairs))

    async def get(self, fields: Sequence[str]) -> list[Result | None]:
        stored = await self._redis.call("HMGET", self._results, *fields) if fields else []
        return [decode_result(each) if each else None for each in stored]

    async def fields_at(self, time: str) -> list[str]:
        """The fields of the results of that millisecond. There are none if it is not a time."""
        if not re.fullmatch("[0-9]{1,15}", time):
            return []
        return list(await self._redis.call("ZRANGE", self._order, time, time, "BYSCORE", "REV"))

    async def count(self) -> int:
        return int(await self._redis.call("HLEN", self._results))

    async def page(self, offset: int, limit: int) -> list[Result]:
        """Newest first."""
        span = (offset, offset + limit - 1)
        return await self._found(await self._redis.call("ZRANGE", self._order, *span, "REV"))

    async def newest_first(self) -> AsyncIterator[list[Result]]:
        """Yield every result in batches. The caller may remove those that it has been given."""
        before = ("+inf", "")
        while rows := await self._redis.run(_OLDER, self._order, *before, BATCH):
            yield await self._found(rows[::2])
            before = (rows[-1], rows[-2])

    async def summary(self, complete: Callable[[list[Result]], Awaitable[list[Result]]]) -> Summary:
        """Only new results are read, and ``complete`` adds their rivals.

        Whatever changes an older result deletes the stored summary along with its token. So a
        summary that was being counted meanwhile is not stored.
        """
        key = self._summary
        token, stored = await self._redis.run(_READ_SUMMARY, key, random_id(), SUMMARY.lifetime_s)
        summary = json.decode(stored, type=Summary) if stored else Summary()
        before = summary.counted
        while fields := await self._redis.call(
            "ZRANGE", self._order, summary.counted, summary.counted + BATCH - 1
        ):
            summary.counted += len(fields)
            summary.add(await complete(await self._found(fields)))
        if summary.counted > before:
            await self._redis.run(_SAVE_SUMMARY, key, token, json.encode(summary))
        return summary

    async def _found(self, fields: Sequence[str]) -> list[Result]:
        return list(filter(None, await self.get(fields)))

    async def _run(self, script: Lua, *args: str | int) -> None:
        await self._redis.run_on(script, self._keys, *args)


class HistoryStore(Store):
    async def add(self, player_id: str, result: Result) -> None:
        await ResultList(self._db, player_id).add(result)

    def results(self, player_id: str) -> AsyncIterator[list[Result]]:
        """Yield batches, newest first."""
        return ResultList(self._db, player_id).newest_first()

    async def result(self, player_id: str, record_id: str) -> Result | None:
        """The player's result in a round that is not a daily."""
        [found] = await ResultList(self._db, player_id).get([record_id])
        return found

    async def dailies(self, player_id: str, days: Sequence[date]) -> list[Result | None]:
        return await ResultList(self._db, player_id).get([str(day) for day in days])

    async def days_played(self, player_id: str) -> list[date]:
        """Days are stored as numbers, which Redis packs tightly."""
        days = await self._redis.call("SMEMBERS", DAYS(player_id))
        return [date.fromordinal(int(day)) for day in days]

    async def forget_summary(self, player_id: str) -> None:
        await self._redis.call("DEL", SUMMARY(player_id))

    async def anonymise_rival(self, player_id: str, rival: str, alias: str) -> None:
        """The summary is kept, since counting a long history again would slow the next profile."""
        await self._redis.run(_REPLACE_RIVAL, SUMMARY(player_id), rival, alias)

    async def add_mention(self, player_id: str, record_id: str) -> None:
        await self._redis.call("SADD", MENTIONS(player_id), record_id)

    async def mentions(self, player_id: str) -> set[str]:
        return set(await self._redis.call("SMEMBERS", MENTIONS(player_id)))

    async def add_practice(self, player_id: str, record_id: str, now: int) -> None:
        key = PRACTICE_RECORDS(player_id)
        await self._db.keyspace.note_recent(key, record_id, now, PRACTICE_LIFETIME_S)

    async def practice(self, player_id: str) -> dict[str, int]:
        """When each of the player's practice records closed, by its id."""
        return await self._db.keyspace.times(PRACTICE_RECORDS(player_id))

    async def record_ids(self, player_id: str) -> list[str]:
        """Every record that the player is in."""
        ids = [result.record async for batch in self.results(player_id) for result in batch]
        return [*await self.mentions(player_id), *await self.practice(player_id), *ids]

    async def note_hint(self, player_id: str, record_id: str, now: int) -> None:
        """Remember that the run which will have this record was given a hint."""
        await self._db.keyspace.note_recent(HINTS(player_id), record_id, now, PRACTICE_LIFETIME_S)

    async def had_hint(self, player_id: str, record_id: str) -> bool:
        return await self._redis.call("ZSCORE", HINTS(player_id), record_id) is not None

    async def move_hints(self, old: str, into: str) -> None:
        for record_id, at in (await self._db.keyspace.times(HINTS(old))).items():
            await self.note_hint(into, record_id, at)
        await self._redis.call("DEL", HINTS(old))

    async def forget_records(self, player_id: str, record_ids: Sequence[str]) -> None:
        """Remove these from the player's mentions and practice."""
        await asyncio.gather(
            self._redis.call("SREM", MENTIONS(player_id), *record_ids),
            self._redis.call("ZREM", PRACTICE_RECORDS(player_id), *record_ids),
        )

    async def delete_the_rest(self, player_id: str) -> None:
        """Delete all of a history that no lasting record depends on."""
        kinds = (PRACTICE_RESULTS, PRACTICE_ORDER, PRACTICE_SUMMARY, SUMMARY, HINTS)
        await self._redis.call("UNLINK", *(kind(player_id) for kind in kinds))
