"""Which replicas of a room are alive."""

from canfield_race.store import keys
from canfield_race.store.client import Lua, RedisClient

_MARK_ALIVE = Lua("""
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
redis.call('EXPIRE', KEYS[1], ARGV[3])
""")


class Presence:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    async def mark_alive(self, code: str, replica: str, now: int) -> None:
        await self._client.run(_MARK_ALIVE, keys.presence(code), replica, now, keys.ROOM_LIFETIME_S)

    async def last_seen(self, code: str, replica: str) -> int | None:
        moment = await self._client.call("HGET", keys.presence(code), replica)
        return None if moment is None else int(moment)

    async def forget(self, code: str, replica: str) -> None:
        await self._client.call("HDEL", keys.presence(code), replica)
