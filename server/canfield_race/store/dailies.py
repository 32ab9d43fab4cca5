"""Each day's deal, and each player's room for it."""

import asyncio
from collections.abc import Sequence
from datetime import date

from pydantic import TypeAdapter

from canfield_race.race.round import Deal
from canfield_race.store import keys
from canfield_race.store.link import Link
from canfield_race.wire.http import RoomCodes

_Deal = TypeAdapter(Deal)


class Dailies:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def deals(self, days: Sequence[date]) -> list[Deal | None]:
        stored = await self._link.call("HMGET", keys.DAILY_DEALS, *map(str, days))
        return [_Deal.validate_json(each) if each else None for each in stored]

    async def propose_deal(self, day: date, deal: Deal) -> None:
        """The first proposal stands, for every process and for good."""
        await self._link.call("HSETNX", keys.DAILY_DEALS, str(day), _Deal.dump_json(deal))

    async def rooms(self, day: date, player_ids: Sequence[str]) -> list[RoomCodes | None]:
        stored = await self._link.call("HMGET", keys.daily_rooms(day), *player_ids)
        return [RoomCodes.model_validate_json(each) if each else None for each in stored]

    async def propose_room(self, day: date, player_id: str, room: RoomCodes) -> None:
        """The first proposal stands, so two devices can't make two attempts."""
        key = keys.daily_rooms(day)
        await asyncio.gather(
            self._link.call("HSETNX", key, player_id, room.model_dump_json()),
            self._link.call("EXPIRE", key, keys.DAILY_ROOMS_LIFETIME_S),
        )
