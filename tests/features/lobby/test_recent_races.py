"""Which closed rounds the home page may show."""

from itertools import count
from types import SimpleNamespace

import pytest

from canfield_race.features import accounts, rounds
from canfield_race.features.lobby import service as lobby
from canfield_race.features.lobby.store import RACE_LIFETIME_S
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.records.rules import record_of
from canfield_race.features.records.store import RECORD, RecordStore
from canfield_race.features.rounds import close_round
from canfield_race.live.room_log import Deadline
from canfield_race.room import new_rooms
from canfield_race.room.commands import SupplyDeal
from canfield_race.room.round import Deal
from canfield_race.storage.database import open_database
from canfield_race.wire.from_client import Configure, Start
from canfield_race.wire.players import Player
from tests import moderating
from tests.games import DECK, line_to
from tests.room.evening import NOON, Evening

NUMBERS = count()


@pytest.fixture
async def db(outside, monkeypatch):
    async with open_database(outside.url) as db:
        monkeypatch.setattr(db.clock, "now", lambda: NOON + 3_600_000)
        for name in ("ann", "bob"):
            await PlayerStore(db).create(Player(id=name, name=name))
        yield db


def raced(evening, cards=5):
    """The evening once ann has won a round, which closes later than any before it."""
    number = next(NUMBERS)
    evening.do(SupplyDeal(Deal(f"record-{number}", DECK, "salt", "hush", "easy", False)))
    if evening.room.policy.first_start == "host":
        evening.say("ann", Start())
    evening.wait(4)
    evening.wait(3 + number)
    evening.play("ann", *line_to(cards))
    evening.finish(*evening.room.round.runs)
    return evening


async def record(db, room):
    await rounds.record_round(db, room, record_of(room))
    return room.round.deal.id


async def public_race(db):
    return await record(db, raced(Evening("ann", "bob", public=True)).room)


async def listed(db):
    lobby.recent_races.cache_clear()
    return [race.record for race in await lobby.recent_races(db)]


async def test_only_public_races_that_somebody_played_are_listed_newest_first(db):
    quick = Evening("ann", "bob", room=new_rooms.quick_race(Player(id="ann", name="ann"), NOON))
    wanted = [await public_race(db), await record(db, raced(quick).room)]
    for unlisted in (
        raced(Evening("ann", "bob")),
        raced(Evening("ann", practice=True)),
        raced(Evening("ann", public=True)),
        raced(Evening("ann", "bob", public=True), cards=1),
    ):
        await record(db, unlisted.room)
    assert await listed(db) == wanted[::-1]


async def test_a_room_that_is_made_public_afterwards_keeps_its_round_private(db):
    evening = raced(Evening("ann", "bob"))
    evening.say("ann", Configure(public=True))

    async def look(code):
        return evening.room

    # The round's own process failed to record it, so its deadline job does.
    rooms = SimpleNamespace(look=look, on_closed=lambda room: record(db, room))
    await close_round(db, rooms, Deadline(evening.room.code, 1, at=NOON))
    assert await RecordStore(db).filed(evening.room.code, 1)
    await record(db, evening.room)  # A later snapshot of the room is offered too.
    assert await listed(db) == []


async def test_the_list_follows_renames_strikes_bans_and_deletions(db):
    older, newer = await public_race(db), await public_race(db)
    await PlayerStore(db).update("bob", name="Robert")
    [race, _] = await lobby.recent_races(db)
    assert ([place.name for place in race.standings], race.winners) == (["ann", "Robert"], ("ann",))

    await moderating.set_struck(db, "ann", newer, True)
    assert await listed(db) == [older]
    await moderating.set_banned(db, "bob", True)
    assert await listed(db) == []
    await moderating.set_banned(db, "bob", False)
    assert await listed(db) == [older]
    await accounts.close_account(db, "bob")
    assert await listed(db) == []


async def test_a_pruned_race_gives_way_to_an_older_one_and_all_expire(db, monkeypatch):
    *kept, pruned = [await public_race(db) for _ in range(lobby.RACES_LISTED + 2)]
    await db.keyspace.delete(RECORD(pruned))
    assert await listed(db) == kept[:0:-1]
    later = db.clock.now() + RACE_LIFETIME_S * 1000
    monkeypatch.setattr(db.clock, "now", lambda: later)
    assert await listed(db) == []
