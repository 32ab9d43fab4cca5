"""Finding a room: the public ones, a quick race, and those that a player is already in."""

import asyncio
from contextlib import suppress

from canfield_race.community.attempts import CreateRoom
from canfield_race.live.rooms import Rooms
from canfield_race.race import new_rooms, views
from canfield_race.race.commands import Reserve
from canfield_race.race.seating import people_only
from canfield_race.store.logs import NoSuchRoom
from canfield_race.store.store import Store
from canfield_race.wire.http import ListedRoom, OwnRoom, Player, RoomCodes

LISTED = 30
VISITS_CHECKED = 100
ROOMS_OPENED = 20


async def public_rooms(store: Store) -> tuple[ListedRoom, ...]:
    rooms = [
        room
        for room in await store.directory.listed(store.clock.steady())
        if room.open or room.phase in ("countdown", "racing")
    ]
    rooms.sort(key=lambda room: (-room.people - room.watchers, room.code))
    return tuple(rooms[:LISTED])


async def own_rooms(player: Player, rooms: Rooms, store: Store) -> tuple[OwnRoom, ...]:
    """Those with an open run come first, and then the latest visited."""

    async def way_back(code: str) -> OwnRoom | None:
        with suppress(NoSuchRoom):
            return views.way_back(await rooms.look(code), player.id)
        return None

    latest = (await store.histories.rooms(player.id, VISITS_CHECKED))[:ROOMS_OPENED]
    found = filter(None, await asyncio.gather(*map(way_back, latest)))
    return tuple(sorted(found, key=lambda room: not room.racing))


async def quick_race(
    player: Player, rooms: Rooms, store: Store, create_room: CreateRoom
) -> RoomCodes:
    """Reserve a seat in a room where others are waiting, or else create a room for them to find.

    People can end up waiting in two rooms, as when a countdown is called off. Everybody tries the
    rooms in the same order, so those who ask again come together.
    """
    if player.bot:
        raise people_only()
    listed = await store.directory.listed(store.clock.steady())
    for code in sorted(r.code for r in listed if r.kind == "quick" and r.phase == "lobby"):
        if seated := await _reserve(code, player, rooms):
            return seated
    newest = await store.directory.quick_room()
    while True:
        if newest and (seated := await _reserve(newest, player, rooms)):
            return seated
        new = await create_room(new_rooms.quick_race(player, store.clock.now()))
        newest = await store.directory.replace_quick_room(newest, new.code)
        if newest == new.code:
            return new


async def _reserve(code: str, player: Player, rooms: Rooms) -> RoomCodes | None:
    with suppress(NoSuchRoom):
        async with rooms.open(code) as replica:
            if not (await replica.submit(Reserve(player.id, player.name))).refusal:
                return RoomCodes(code=code, watch_code=replica.room.watch_code)
    return None
