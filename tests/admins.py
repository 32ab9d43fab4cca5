"""Admins, for the tests of what they do."""

from canfield_race.features.players.store import PlayerStore
from canfield_race.storage import open_database


async def make_admin(server, player_id):
    """It is quicker than ``admin grant``, and leaves nothing in the admins' log."""
    async with open_database(server.redis_url) as db:
        await PlayerStore(db).update(player_id, admin=1)
