"""An arrival is kept in the player's own hash, so that it lasts exactly as long as they do."""

import asyncio
from typing import NamedTuple

from canfield_race.features.players.store import PLAYER, PlayerStore
from canfield_race.storage import Key, Store
from canfield_race.wire.door import WayIn

NEWCOMERS = Key("players:newcomers", "The latest thousand players to come, by time.")

_MOST_NEWCOMERS = 1000


class StoredArrival(NamedTuple):
    at: int
    way: WayIn
    inviter: str | None


class ArrivalStore(Store):
    async def add(self, player_id: str, way: WayIn, inviter: str | None) -> None:
        now = self._db.clock.now()
        await asyncio.gather(
            PlayerStore(self._db).update(player_id, came_at=now, came_by=way),
            self._redis.call("ZADD", NEWCOMERS(), now, player_id),
            self._redis.call("ZREMRANGEBYRANK", NEWCOMERS(), 0, -1 - _MOST_NEWCOMERS),
        )
        if inviter:
            await self._set_inviter(player_id, inviter)

    async def get(self, player_id: str) -> StoredArrival | None:
        """None for a player who came before arrivals were kept."""
        fields = "came_at", "came_by", "inviter"
        at, way, inviter = await self._redis.call("HMGET", PLAYER(player_id), *fields)
        return StoredArrival(int(at), way, inviter) if at else None

    async def latest(self, limit: int) -> list[str]:
        """The latest to come is first. Some may have expired."""
        return list(await self._redis.call("ZRANGE", NEWCOMERS(), 0, limit - 1, "REV"))

    async def unlist(self, player_id: str) -> None:
        await self._redis.call("ZREM", NEWCOMERS(), player_id)

    async def replace_inviter(self, old_id: str, new_id: str) -> None:
        """This reads every player, so it first asks whether there is anybody to find."""
        if await self._redis.call("HEXISTS", PLAYER(old_id), "has_invited"):
            async for each in PlayerStore(self._db).roster():
                if each.inviter == old_id:
                    await self._set_inviter(each.id, new_id)

    async def _set_inviter(self, player_id: str, inviter: str) -> None:
        await PlayerStore(self._db).update(inviter, has_invited=1)
        await PlayerStore(self._db).update(player_id, inviter=inviter)
