"""Finding people to race: the public rooms, and quick race."""

from contextlib import suppress

from canfield_race.live.ledger import NoSuchRoom
from canfield_race.live.rooms import Rooms
from canfield_race.race import openings
from canfield_race.race.room import Room
from canfield_race.store.store import Store
from canfield_race.wire.http import ListedRoom, Player, RoomCodes

LISTED = 30
QUICK_SEATS = 8


async def public_rooms(store: Store) -> tuple[ListedRoom, ...]:
    rooms = [
        room
        for room in await store.directory.listed(store.clock.now())
        if room.open or room.phase in ("countdown", "racing")
    ]
    rooms.sort(key=lambda room: (-room.people - room.watchers, room.code))
    return tuple(rooms[:LISTED])


async def quick_race(player: Player, rooms: Rooms, store: Store) -> RoomCodes:
    """The room where others are waiting, or else a new one for them to find."""
    code = await store.directory.quick_room()
    while True:
        with suppress(NoSuchRoom):
            if code and _gathering(room := await rooms.look(code), player):
                return RoomCodes(code=room.code, watch_code=room.watch_code)
        new = await rooms.create(openings.quick_race(player, store.clock.now()))
        code = await store.directory.replace_quick_room(code, new.code)
        if code == new.code:
            return new


def _gathering(room: Room, player: Player) -> bool:
    welcoming = room.settings.public and not room.settings.locked and player.id not in room.removed
    return room.round is None and welcoming and 0 < len(room.present) < QUICK_SEATS
