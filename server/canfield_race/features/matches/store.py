"""Stored matches, each player's list of them, and the match that each round belongs to."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence

from msgspec import json

from canfield_race.features.matches.rules import MatchRecord, Outcome, outcome_of
from canfield_race.storage import keys
from canfield_race.storage.client import Lua
from canfield_race.storage.database import Store

OUTCOMES_AT_ONCE = 50

Change = Callable[[MatchRecord | None], Awaitable[MatchRecord | None]]

# The outcome is written together with the record, so the two never disagree.
_SWAP = Lua("""
if (redis.call('HGET', KEYS[1], 'record') or '') == ARGV[1] then
  redis.call('HSET', KEYS[1], 'record', ARGV[2], 'outcome', ARGV[3])
end
""")

# A deleted player's list must not come back. A guest who has one no longer expires.
_LIST = Lua("""
if redis.call('EXISTS', KEYS[1]) == 1 and redis.call('HEXISTS', KEYS[1], 'deleted') == 0 then
  redis.call('ZADD', KEYS[2], 'NX', ARGV[1], ARGV[2])
  redis.call('PERSIST', KEYS[1])
end
""")


class MatchStore(Store):
    async def get(self, match_id: str) -> MatchRecord | None:
        return _decode(await self._redis.call("HGET", keys.match(match_id), "record"))

    async def settle(self, match_id: str, change: Change) -> MatchRecord | None:
        """Apply the change again and again, until it leaves what is stored as it is.

        So no concurrent change is lost, and whatever the change reads is read once more after the
        write. The change must be idempotent. Returns what is stored in the end.
        """
        key = keys.match(match_id)
        while True:
            stored = await self._redis.call("HGET", key, "record")
            new = await change(old := _decode(stored))
            if new is None or new == old:
                return old
            fields = json.encode(new), json.encode(outcome_of(new))
            await self._redis.run(_SWAP, key, stored or "", *fields)

    async def outcomes(self, match_ids: Sequence[str]) -> AsyncIterator[list[Outcome]]:
        """Yield the outcomes in order, in batches between which other work runs.

        A match that has been pruned is left out.
        """
        for start in range(0, len(match_ids), OUTCOMES_AT_ONCE):
            batch = match_ids[start : start + OUTCOMES_AT_ONCE]
            asked = (self._redis.call("HGET", keys.match(each), "outcome") for each in batch)
            yield [json.decode(each, type=Outcome) for each in await asyncio.gather(*asked) if each]

    async def note_round(self, record_id: str, match_id: str) -> None:
        await self._redis.call("SET", keys.match_of(record_id), match_id)

    async def of_round(self, record_id: str) -> str | None:
        match_id: str | None = await self._redis.call("GET", keys.match_of(record_id))
        return match_id

    async def list_for(self, player_id: str, match_id: str, started_at: int) -> None:
        names = [keys.player(player_id), keys.matches_of(player_id)]
        await self._redis.run_on(_LIST, names, started_at, match_id)

    async def unlist_for(self, player_id: str, match_id: str) -> None:
        await self._redis.call("ZREM", keys.matches_of(player_id), match_id)

    async def is_listed_for(self, player_id: str, match_id: str) -> bool:
        return await self._redis.call("ZSCORE", keys.matches_of(player_id), match_id) is not None

    async def count_for(self, player_id: str) -> int:
        return int(await self._redis.call("ZCARD", keys.matches_of(player_id)))

    async def latest(self, player_id: str, offset: int = 0, limit: int = -1) -> list[str]:
        """The ids of the player's matches, newest first. Without a limit, all of them."""
        query = ("+inf", "-inf", "BYSCORE", "REV", "LIMIT", offset, limit)
        return list(await self._redis.call("ZRANGE", keys.matches_of(player_id), *query))

    async def started_before(self, player_id: str, moment: int) -> list[str]:
        query = ("-inf", f"({moment}", "BYSCORE")
        return list(await self._redis.call("ZRANGE", keys.matches_of(player_id), *query))


def _decode(stored: str | None) -> MatchRecord | None:
    return json.decode(stored, type=MatchRecord) if stored else None
