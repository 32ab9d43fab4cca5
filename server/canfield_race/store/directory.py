"""What strangers can find: public rooms, their latest races, and a quick race that is gathering."""

from canfield_race.store import keys
from canfield_race.store.client import Lua, RedisClient
from canfield_race.store.models import StoredListing, decode, encode
from canfield_race.wire.http import ListedRoom

RACES_KEPT = 20

_ADD_RACE = Lua("""
redis.call('ZADD', KEYS[1], ARGV[1], ARGV[2])
redis.call('ZREMRANGEBYRANK', KEYS[1], 0, -1 - ARGV[3])
redis.call('EXPIRE', KEYS[1], ARGV[4])
""")


class Directory:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    async def post(self, room: ListedRoom, until: int) -> None:
        listing = f"{until} {encode(room, StoredListing)}"
        await self._client.call("HSET", keys.PUBLIC, room.code, listing)

    async def withdraw(self, *codes: str) -> None:
        await self._client.call("HDEL", keys.PUBLIC, *codes)

    async def listed(self, now: int) -> list[ListedRoom]:
        stored = list(map(_read_listing, await self._client.call("HVALS", keys.PUBLIC)))
        if lapsed := [room.code for room, until in stored if until < now]:
            await self.withdraw(*lapsed)
        return [room for room, until in stored if until >= now]

    async def add_race(self, record_id: str, closed_at: int) -> None:
        key, lifetime = keys.RECENT_RACES, keys.RECENT_RACE_LIFETIME_S
        await self._client.run(_ADD_RACE, key, closed_at, record_id, RACES_KEPT, lifetime)

    async def races(self, now: int) -> list[str]:
        """The record ids of recent public races, newest first."""
        key, oldest = keys.RECENT_RACES, now - keys.RECENT_RACE_LIFETIME_S * 1000
        return list(await self._client.call("ZRANGE", key, "+inf", oldest, "BYSCORE", "REV"))

    async def quick_room(self) -> str | None:
        code: str | None = await self._client.call("GET", keys.QUICK)
        return code

    async def replace_quick_room(self, old: str | None, new: str) -> str:
        """Returns the room to use: ``new``, unless somebody else has just replaced ``old``."""
        return await self._client.replace(keys.QUICK, old, new, keys.QUICK_LIFETIME_S)


def _read_listing(listing: str) -> tuple[ListedRoom, int]:
    """The room, and the time at which its listing lapses."""
    until, _, room = listing.partition(" ")
    return decode(room, StoredListing, ListedRoom), int(until)
