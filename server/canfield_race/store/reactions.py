"""Reactions to daily results. Each is kept with the player who gave it.

A reaction names a record and not its player, so deleting that player leaves nothing to rewrite.
"""

from collections.abc import AsyncIterator
from datetime import date
from typing import TypeAlias

from msgspec import json

from canfield_race.store import keys
from canfield_race.store.client import Lua, RedisClient
from canfield_race.wire.daily import GivenReaction
from canfield_race.wire.fields import Reaction

ByGroup: TypeAlias = dict[str, dict[str, Reaction]]
"""For each group's id, a reaction for each record's id."""

_DAYS_AT_ONCE = 20

# A write that races with a deletion must not leave anything behind.
_SET = Lua("""
local day, group, record, emoji = unpack(ARGV)
if redis.call('EXISTS', KEYS[2]) == 0 or redis.call('HEXISTS', KEYS[2], 'deleted') == 1 then
  return
end
local groups = cjson.decode(redis.call('HGET', KEYS[1], day) or '{}')
local given = groups[group] or {}
given[record] = emoji ~= '' and emoji or nil
groups[group] = next(given) and given or nil
if next(groups) then
  redis.call('HSET', KEYS[1], day, cjson.encode(groups))
else
  redis.call('HDEL', KEYS[1], day)
end
""")


class Reactions:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    async def set(
        self, player_id: str, day: date, group_id: str, record_id: str, emoji: Reaction | None
    ) -> None:
        """None takes the player's reaction back."""
        names = [keys.reactions(player_id), keys.player(player_id)]
        await self._client.run_on(_SET, names, str(day), group_id, record_id, emoji or "")

    async def on_day(self, player_id: str, day: date) -> ByGroup:
        stored = await self._client.call("HGET", keys.reactions(player_id), str(day))
        return json.decode(stored, type=ByGroup) if stored else {}

    async def all_by(self, player_id: str) -> AsyncIterator[list[GivenReaction]]:
        """Yield batches, newest first."""
        key = keys.reactions(player_id)
        days = sorted(await self._client.call("HKEYS", key), reverse=True)
        for start in range(0, len(days), _DAYS_AT_ONCE):
            batch = days[start : start + _DAYS_AT_ONCE]
            yield [
                GivenReaction(day=day, group=group, record=record, emoji=emoji)
                for day, text in zip(
                    batch, await self._client.call("HMGET", key, *batch), strict=True
                )
                for group, given in json.decode(text or "{}", type=ByGroup).items()
                for record, emoji in given.items()
            ]

    async def remove_before(self, player_id: str, first_day: date) -> None:
        key = keys.reactions(player_id)
        if old := [day for day in await self._client.call("HKEYS", key) if day < str(first_day)]:
            await self._client.call("HDEL", key, *old)

    async def delete(self, player_id: str) -> None:
        await self._client.call("UNLINK", keys.reactions(player_id))
