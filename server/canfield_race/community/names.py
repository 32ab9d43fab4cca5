"""Renaming a player everywhere.

Records, leaderboards, groups and challenges look a name up when they are read. Rooms hold copies,
so the new name is sent to each room that the player has visited.
"""

from functools import partial

from canfield_race.community import players, visits
from canfield_race.live.replica import Replica
from canfield_race.live.rooms import Rooms
from canfield_race.race.commands import Rename
from canfield_race.race.room import ANONYMOUS
from canfield_race.store.store import Store
from canfield_race.wire.http import Player


async def rename(
    store: Store, rooms: Rooms, player: Player, name: str, *, by_operator: bool = False
) -> Player:
    """If it fails part of the way, calling it again finishes the job."""
    renamed = await players.rename(store, player, name)
    tell = partial(tell_room, store, player_id=player.id, by_operator=by_operator)
    await visits.tell_rooms(rooms, await store.histories.rooms(player.id), tell)
    return renamed


async def tell_room(
    store: Store, replica: Replica, player_id: str, *, by_operator: bool = False
) -> None:
    """The name is read again afterwards, so that the later of two concurrent renames wins."""
    told = None
    while (latest := (await store.players.names([player_id]))[0] or ANONYMOUS) != told:
        await replica.submit(Rename(player_id, latest, by_operator))
        told = latest
