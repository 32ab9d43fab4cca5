"""The addresses at which the server has been started, and its passphrase there."""

import asyncio
import secrets
from functools import cache
from hashlib import scrypt

from canfield_race.storage.client import Lua, RedisClient
from canfield_race.storage.keys import Key

ADDRESS = Key("address", "The server's latest addresses, and hashes of its passphrases.")

STOPPED = "stopped:"
"""With a passphrase's hash, this names a field that holds the hash's salt."""

# A server that was private before the hash was kept is taken to have the same passphrase.
_REMEMBER_PASSPHRASE = Lua("""
local old, private = unpack(redis.call('HMGET', KEYS[1], 'passphrase', 'private'))
redis.call('HSET', KEYS[1], 'passphrase', ARGV[1], 'private', ARGV[1] == '' and 0 or 1)
if ARGV[1] == '' or ARGV[1] == old or (private == '1' and not old) then return 0 end
redis.call('HINCRBY', KEYS[1], 'generation', 1)
return private and 1 or 0
""")


@cache
def _slow_hash(passphrase: str, salt: str) -> str:
    """It is only ever given the server's own passphrase, and never a guess."""
    return scrypt(passphrase.encode(), salt=salt.encode(), n=2**14, r=8, p=1).hex()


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
            hashed = _slow_hash(passphrase, salt)
        return bool(await self._client.run(_REMEMBER_PASSPHRASE, ADDRESS(), hashed))

    async def generation(self) -> int:
        """Each invitation is stamped with this count, and admits newcomers until it next rises."""
        return int(await self._client.call("HGET", ADDRESS(), "generation") or 0)

    async def end_invitations(self) -> None:
        await self._client.call("HINCRBY", ADDRESS(), "generation", 1)

    async def stop_passphrase(self) -> None:
        """The passphrase of the last start admits nobody, even if a later start returns to it."""
        hashed, salt = await self._client.call("HMGET", ADDRESS(), "passphrase", "salt")
        await self._client.call("HSET", ADDRESS(), STOPPED + hashed, salt)

    async def is_stopped(self, passphrase: str) -> bool:
        fields = await self._client.call("HGETALL", ADDRESS())
        for salt in {fields[name] for name in fields if name.startswith(STOPPED)}:
            if STOPPED + await asyncio.to_thread(_slow_hash, passphrase, salt) in fields:
                return True
        return False
