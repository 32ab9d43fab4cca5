"""How often an address has done something in the current window, across all processes."""

from canfield_race.store import keys
from canfield_race.store.client import Lua, RedisClient

_COUNT = Lua("""
local count = redis.call('INCR', KEYS[1])
redis.call('EXPIRE', KEYS[1], ARGV[1], 'NX')
return count
""")


class Quotas:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    async def count(self, action: str, address: str, window_s: int) -> int:
        """Count one more, and return how many that makes."""
        return int(await self._client.run(_COUNT, keys.quota(action, address), window_s))

    async def counted(self, action: str, address: str) -> int:
        return int(await self._client.call("GET", keys.quota(action, address)) or 0)
