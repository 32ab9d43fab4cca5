"""Each day's deal, and each player's room for it."""

import asyncio
from collections.abc import Sequence
from datetime import date

from msgspec import Struct, convert, json
from msgspec.structs import asdict

from canfield_race.features.deals.store import ROOM_CODES
from canfield_race.room.round import Deal
from canfield_race.storage import keys
from canfield_race.storage.database import Store
from canfield_race.wire.http import RoomCodes


class StoredDeal(Struct):
    id: str
    deck: tuple[str, ...]
    salt: str
    seed: str | None
    grade: str | None
    known: bool
    proof: tuple[str, ...] | None = None
    daily: tuple[date, int, int] | None = None


def encode_deal(deal: Deal) -> str:
    return json.encode(convert(deal, StoredDeal, from_attributes=True)).decode()


def decode_deal(text: str) -> Deal:
    return convert(asdict(json.decode(text, type=StoredDeal)), Deal)


class DailyStore(Store):
    async def deals(self, days: Sequence[date]) -> list[Deal | None]:
        stored = await self._redis.call("HMGET", keys.DAILY_DEALS, *map(str, days))
        return [decode_deal(each) if each else None for each in stored]

    async def days_dealt(self) -> set[date]:
        return set(map(date.fromisoformat, await self._redis.call("HKEYS", keys.DAILY_DEALS)))

    async def days_served(self) -> set[date]:
        """The days on which a daily could be played."""
        early = await self._redis.call("SMEMBERS", keys.EARLY_DAILIES)
        return (await self.days_dealt()).difference(map(date.fromisoformat, early))

    async def begin_day(self, today: date) -> None:
        """Note that today's deal is being served, and that a later one was dealt too early.

        It may be today that is wrong, as when the clock shows 1970, so only the last day is noted.
        """
        await self._redis.call("SREM", keys.EARLY_DAILIES, str(today))
        if (last := max(await self.days_dealt(), default=today)) > today:
            await self._redis.call("SADD", keys.EARLY_DAILIES, str(last))

    async def propose_deal(self, day: date, deal: Deal) -> None:
        """Only the first proposal for a day is stored, so all processes use the same deal."""
        await self._redis.call("HSETNX", keys.DAILY_DEALS, str(day), encode_deal(deal))

    async def rooms(self, day: date, player_ids: Sequence[str]) -> list[RoomCodes | None]:
        stored = await self._redis.call("HMGET", keys.daily_rooms(day), *player_ids)
        return [ROOM_CODES.decode(each) if each else None for each in stored]

    async def log_lengths(self, rooms: Sequence[RoomCodes]) -> list[int]:
        """A cheap way to see whether anything has happened in these rooms."""
        asked = (self._redis.call("XLEN", keys.log(room.code)) for room in rooms)
        return list(await asyncio.gather(*asked))

    async def replace_room(
        self, day: date, player_id: str, old: RoomCodes | None, new: RoomCodes
    ) -> RoomCodes:
        """Returns the room to use: ``new``, unless another request has just replaced ``old``."""
        stored = await self._redis.replace(
            keys.daily_rooms(day),
            ROOM_CODES.encode(old) if old else None,
            ROOM_CODES.encode(new),
            keys.DAILY_ROOMS_LIFETIME_S,
            field=player_id,
        )
        return ROOM_CODES.decode(stored)
