"""The addresses at which the server has been started, and its passphrase there."""

import secrets
from hashlib import scrypt

from canfield_race.storage.client import Lua, RedisClient
from canfield_race.storage.keys import Key

ADDRESS = Key("address", "The server's latest addresses, and a hash of its passphrase.")

# A server that was private before the hash was kept is taken to have the same passphrase.
_REMEMBER_PASSPHRASE = Lua("""
local old, private = unpack(redis.call('HMGET', KEYS[1], 'passphrase', 'private'))
redis.call('HSET', KEYS[1], 'passphrase', ARGV[1], 'private', ARGV[1] == '' and 0 or 1)
if ARGV[1] == '' or ARGV[1] == old or (private == '1' and not old) then return 0 end
redis.call('HINCRBY', KEYS[1], 'generation', 1)
return private and 1 or 0
""")


class Address:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    async def last(self) -> str | None:
        url: str | None = await self._client.call("HGET", ADDRESS(), "last")
        return url

    async def last_shared(self) -> str | None:
        """The last one that other machines could open."""
        url: str | None = await self._client.call("HGET", ADDRESS(), "shared")
        return url

    async def remember(self, url: str, *, shared: bool) -> None:
        also = ("shared", url) if shared else ()
        await self._client.call("HSET", ADDRESS(), "last", url, *also)

    async def was_private(self) -> bool:
        """Whether the last start had a passphrase."""
        return bool(await self._client.call("HGET", ADDRESS(), "private") == "1")

    async def remember_passphrase(self, passphrase: str | None) -> bool:
        """Keep a slow hash of it. Returns whether it ends the invitations of an earlier start."""
        hashed = ""
        if passphrase:
            await self._client.call("HSETNX", ADDRESS(), "salt", secrets.token_hex())
            salt = await self._client.call("HGET", ADDRESS(), "salt")
            hashed = scrypt(passphrase.encode(), salt=salt.encode(), n=2**14, r=8, p=1).hex()
        return bool(await self._client.run(_REMEMBER_PASSPHRASE, ADDRESS(), hashed))

    async def generation(self) -> int:
        """Each invitation is stamped with this count, and admits newcomers until it next rises."""
        return int(await self._client.call("HGET", ADDRESS(), "generation") or 0)
