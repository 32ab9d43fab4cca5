"""Which replicas of a room are alive."""

import asyncio

from canfield_race.store import keys
from canfield_race.store.link import Link


class Presence:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def beat(self, code: str, replica: str, now: int) -> None:
        key = keys.presence(code)
        await asyncio.gather(
            self._link.call("HSET", key, replica, now),
            self._link.call("EXPIRE", key, keys.ROOM_LIFETIME_S),
        )

    async def last_seen(self, code: str, replica: str) -> int | None:
        moment = await self._link.call("HGET", keys.presence(code), replica)
        return None if moment is None else int(moment)

    async def forget(self, code: str, replica: str) -> None:
        await self._link.call("HDEL", keys.presence(code), replica)
