"""The addresses at which the server has been started, and whether it was private there."""

from canfield_race.store import keys
from canfield_race.store.client import RedisClient


class Address:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    async def last(self) -> str | None:
        url: str | None = await self._client.call("HGET", keys.ADDRESS, "last")
        return url

    async def last_shared(self) -> str | None:
        """The last one that other machines could open."""
        url: str | None = await self._client.call("HGET", keys.ADDRESS, "shared")
        return url

    async def remember(self, url: str, *, shared: bool) -> None:
        also = ("shared", url) if shared else ()
        await self._client.call("HSET", keys.ADDRESS, "last", url, *also)

    async def was_private(self) -> bool:
        """Whether the last start had a passphrase."""
        return bool(await self._client.call("HGET", keys.ADDRESS, "private") == "1")

    async def remember_private(self, private: bool) -> None:
        await self._client.call("HSET", keys.ADDRESS, "private", int(private))
