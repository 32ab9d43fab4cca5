"""Rooms that strangers can find: the public list, and the quick race that is gathering."""

from pydantic import TypeAdapter

from canfield_race.store import keys
from canfield_race.store.client import Lua, RedisClient
from canfield_race.wire.http import ListedRoom

_Listing = TypeAdapter(tuple[ListedRoom, int])

_SWAP = Lua("""
local current = redis.call('GET', KEYS[1])
if current and current ~= ARGV[1] then return current end
redis.call('SET', KEYS[1], ARGV[2], 'EX', ARGV[3])
return ARGV[2]
""")


class Directory:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    async def post(self, room: ListedRoom, until: int) -> None:
        await self._client.call("HSET", keys.PUBLIC, room.code, _Listing.dump_json((room, until)))

    async def withdraw(self, *codes: str) -> None:
        await self._client.call("HDEL", keys.PUBLIC, *codes)

    async def listed(self, now: int) -> list[ListedRoom]:
        stored = list(map(_Listing.validate_json, await self._client.call("HVALS", keys.PUBLIC)))
        if lapsed := [room.code for room, until in stored if until < now]:
            await self.withdraw(*lapsed)
        return [room for room, until in stored if until >= now]

    async def quick_room(self) -> str | None:
        code: str | None = await self._client.call("GET", keys.QUICK)
        return code

    async def replace_quick_room(self, old: str | None, new: str) -> str:
        """Returns the room to use: ``new``, unless somebody else has just replaced ``old``."""
        lifetime = keys.QUICK_LIFETIME_S
        return str(await self._client.run(_SWAP, keys.QUICK, old or "", new, lifetime))
