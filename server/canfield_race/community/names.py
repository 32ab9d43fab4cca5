"""Renaming a player everywhere.

Records, leaderboards, groups and challenges look a name up when they are read. Rooms hold copies,
so the new name is sent to each room that the player has visited.
"""

import asyncio
from contextlib import suppress

from canfield_race.community import players
from canfield_race.live.rooms import Rooms
from canfield_race.race.commands import Rename
from canfield_race.race.room import ANONYMOUS
from canfield_race.store.logs import NoSuchRoom
from canfield_race.store.store import Store
from canfield_race.wire.http import Player

ROOMS_AT_ONCE = 8


async def rename(store: Store, rooms: Rooms, player: Player, name: str) -> Player:
    """If it fails part of the way, calling it again finishes the job."""
    renamed = await players.rename(store, player, name)
    codes = await store.histories.rooms(player.id)
    for start in range(0, len(codes), ROOMS_AT_ONCE):
        batch = codes[start : start + ROOMS_AT_ONCE]
        await asyncio.gather(*(_tell_room(store, rooms, code, player.id) for code in batch))
    return renamed


async def _tell_room(store: Store, rooms: Rooms, code: str, player_id: str) -> None:
    """The name is read again afterwards, so that the later of two concurrent renames wins."""
    with suppress(NoSuchRoom):
        async with rooms.open(code) as replica:
            told = None
            while (name := (await store.players.names([player_id]))[0] or ANONYMOUS) != told:
                await replica.submit(Rename(player_id, name))
                told = name
