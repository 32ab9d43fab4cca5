"""Each day's deal, and each player's room for it."""

from collections.abc import Sequence
from datetime import date

from pydantic import TypeAdapter

from canfield_race.race.round import Deal
from canfield_race.store import keys
from canfield_race.store.client import Lua, RedisClient
from canfield_race.wire.http import RoomCodes

_Deal = TypeAdapter(Deal)

_REPLACE_ROOM = Lua("""
local current = redis.call('HGET', KEYS[1], ARGV[1])
if current and current ~= ARGV[2] then return current end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])
redis.call('EXPIRE', KEYS[1], ARGV[4])
return ARGV[3]
""")


class Dailies:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    async def deals(self, days: Sequence[date]) -> list[Deal | None]:
        stored = await self._client.call("HMGET", keys.DAILY_DEALS, *map(str, days))
        return [_Deal.validate_json(each) if each else None for each in stored]

    async def propose_deal(self, day: date, deal: Deal) -> None:
        """The first proposal stands, for every process and for good."""
        await self._client.call("HSETNX", keys.DAILY_DEALS, str(day), _Deal.dump_json(deal))

    async def rooms(self, day: date, player_ids: Sequence[str]) -> list[RoomCodes | None]:
        stored = await self._client.call("HMGET", keys.daily_rooms(day), *player_ids)
        return [RoomCodes.model_validate_json(each) if each else None for each in stored]

    async def replace_room(
        self, day: date, player_id: str, old: RoomCodes | None, new: RoomCodes
    ) -> RoomCodes:
        """Returns the room to use: ``new``, unless another request has just replaced ``old``."""
        stored = await self._client.run(
            _REPLACE_ROOM,
            keys.daily_rooms(day),
            player_id,
            old.model_dump_json() if old else "",
            new.model_dump_json(),
            keys.DAILY_ROOMS_LIFETIME_S,
        )
        return RoomCodes.model_validate_json(stored)
