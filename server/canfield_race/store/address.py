"""The address at which the server was last started."""

from canfield_race.store import keys
from canfield_race.store.client import RedisClient


class Address:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    async def get(self) -> str | None:
        url: str | None = await self._client.call("GET", keys.ADDRESS)
        return url

    async def replace(self, url: str) -> str | None:
        """Returns the address that it replaces."""
        old = await self.get()
        await self._client.call("SET", keys.ADDRESS, url)
        return old
