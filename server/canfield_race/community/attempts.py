"""How far an attempt at a daily or a challenge has got. Each has a room with one round."""

from collections.abc import Awaitable, Callable

from canfield_race.live.rooms import Rooms
from canfield_race.race.room import Room
from canfield_race.store.logs import NoSuchRoom
from canfield_race.store.store import Store
from canfield_race.wire.fields import Phase
from canfield_race.wire.http import RoomCodes

CreateRoom = Callable[[Room], Awaitable[RoomCodes]]
"""Creates a room, or refuses because the caller has reached a limit."""


async def phase_of(store: Store, rooms: Rooms, codes: RoomCodes | None) -> Phase | None:
    """The room's phase, or None if there is no such room. ``results`` means it is recorded."""
    if codes is None:
        return None
    if await store.records.filed(codes.code, 1):  # This is much cheaper than opening the room.
        return "results"
    try:
        return (await rooms.look(codes.code)).phase
    except NoSuchRoom:
        return None
