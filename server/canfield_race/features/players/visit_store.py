"""The rooms that each player has been in, or is named in."""

import asyncio
from collections.abc import Mapping
from itertools import chain, compress

from canfield_race.features.players.store import (
    GUEST_LIFETIME_S,
    LOOK_UPS_AT_ONCE,
)
from canfield_race.live.store import LOG
from canfield_race.storage import Key, Lua, Store, in_batches

VISITS = Key("player:{<player>}:visits", "The rooms that may name a player.", GUEST_LIFETIME_S)


_REMOVE = Lua("""
for i = 1, #ARGV, 2 do
  if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[i])) == tonumber(ARGV[i + 1]) then
    redis.call('ZREM', KEYS[1], ARGV[i])
  end
end
""")


class VisitStore(Store):
    """Rooms hold copies of names and ids, so each player has a list of those that may name them."""

    async def add(self, player_id: str, code: str) -> None:
        now = self._db.clock.now()
        await self._db.keyspace.note_recent(VISITS(player_id), code, now, GUEST_LIFETIME_S)

    async def mention(self, player_id: str, code: str) -> None:
        """List a room that names them without a visit. Its time is negative, so it comes last."""
        key, now = VISITS(player_id), self._db.clock.now()
        await asyncio.gather(
            self._redis.call("ZADD", key, "NX", -now, code),
            self._redis.call("ZREMRANGEBYSCORE", key, GUEST_LIFETIME_S * 1000 - now, 0),
            self._redis.call("EXPIRE", key, GUEST_LIFETIME_S),
        )

    async def times(self, player_id: str) -> dict[str, int]:
        """When they last went into each room, by its code."""
        return await self._db.keyspace.times(VISITS(player_id))

    async def codes(self, player_id: str, latest: int = 0) -> list[str]:
        """The latest visit comes first. Some of these rooms may have expired."""
        return list(await self._redis.call("ZRANGE", VISITS(player_id), 0, latest - 1, "REV"))

    async def latest(self, player_id: str) -> int:
        """When they last went into a room, or 0."""
        pairs = await self._redis.call("ZRANGE", VISITS(player_id), -1, -1, "WITHSCORES")
        return max(int(pairs[0][1]), 0) if pairs else 0

    async def rooms(self, player_id: str, latest: int = 0) -> list[str]:
        """Those of ``codes`` whose rooms still exist."""
        codes = await self.codes(player_id, latest)
        exist = await in_batches(self._db.keyspace.has, list(map(LOG, codes)), LOOK_UPS_AT_ONCE)
        return list(compress(codes, exist))

    async def remove(self, player_id: str, times: Mapping[str, int]) -> None:
        """A room that has been visited again since ``times`` was read stays on the list."""
        await self._redis.run(_REMOVE, VISITS(player_id), *chain.from_iterable(times.items()))
