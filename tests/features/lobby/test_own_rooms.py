"""The home page's list of a player's own rooms."""

from canfield_race.engine.game import Game
from canfield_race.features.lobby import service as lobby
from canfield_race.live.rooms import Rooms
from canfield_race.storage.database import open_database
from canfield_race.wire.players import Player
from tests.games import DECK, WINNING_LINE


async def test_a_resumed_practice_is_listed_without_replaying_it(race, server, monkeypatch):
    [ann] = await race("Ann", deck=DECK, practice=True)
    await ann.play(*WINNING_LINE[:60])
    await ann.finish()
    position = {"record": (await ann.phase("results")).record, "player": ann.id, "seq": 60}
    [bob] = await race("Bob", practice=True, resume=position)

    monkeypatch.delattr(Game, "play")
    async with open_database(server.redis_url) as db:
        rooms = Rooms(db, dealer=None, on_closed=None)
        [own] = await lobby.own_rooms(Player(id=bob.id, name="Bob"), rooms, db)
    assert (own.code, own.racing) == (bob.code, True)
