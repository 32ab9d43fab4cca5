"""An arrival is kept in the player's own hash, so that it lasts exactly as long as they do."""

from typing import NamedTuple

from canfield_race.features.players.store import PLAYER, PlayerStore
from canfield_race.storage import Store
from canfield_race.wire.door import WayIn


class StoredArrival(NamedTuple):
    at: int
    way: WayIn
    inviter: str | None


class ArrivalStore(Store):
    async def add(self, player_id: str, way: WayIn, inviter: str | None) -> None:
        await PlayerStore(self._db).update(player_id, came_at=self._db.clock.now(), came_by=way)
        if inviter:
            await self._set_inviter(player_id, inviter)

    async def get(self, player_id: str) -> StoredArrival | None:
        """None for a player who came before arrivals were kept."""
        fields = "came_at", "came_by", "inviter"
        at, way, inviter = await self._redis.call("HMGET", PLAYER(player_id), *fields)
        return StoredArrival(int(at), way, inviter) if at else None

    async def replace_inviter(self, old_id: str, new_id: str) -> None:
        """This reads every player, so it first asks whether there is anybody to find."""
        if await self._redis.call("HEXISTS", PLAYER(old_id), "has_invited"):
            async for each in PlayerStore(self._db).roster():
                if each.inviter == old_id:
                    await self._set_inviter(each.id, new_id)

    async def _set_inviter(self, player_id: str, inviter: str) -> None:
        await PlayerStore(self._db).update(inviter, has_invited=1)
        await PlayerStore(self._db).update(player_id, inviter=inviter)
