"""Bans and strikes, made as the command line makes them."""

from canfield_race.features import accounts
from canfield_race.maintenance.rooms import open_rooms


async def set_banned(db, player_id, banned):
    with open_rooms(db) as rooms:
        await accounts.set_banned(db, rooms, player_id, banned)


async def set_struck(db, player_id, which, struck):
    with open_rooms(db) as rooms:
        await accounts.set_struck(db, rooms, player_id, which, struck)
