"""Taking news of a player, such as a new name or a ban, to the rooms that they have visited."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from canfield_race.live.replica import Replica
from canfield_race.live.rooms import Rooms
from canfield_race.live.store import NoSuchRoom
from canfield_race.storage.jobs import finish_all

ROOMS_AT_ONCE = 8


async def tell_rooms(
    rooms: Rooms, codes: Iterable[str], tell: Callable[[Replica], Awaitable[object]]
) -> None:
    """A room that has expired is skipped. If one fails, the others are told before it raises."""
    turns = asyncio.Semaphore(ROOMS_AT_ONCE)

    async def visit(code: str) -> None:
        with suppress(NoSuchRoom):
            async with turns, rooms.open(code) as replica:
                await tell(replica)

    await finish_all(map(visit, codes))
