"""Which closed rounds the home page may show."""

from itertools import count
from types import SimpleNamespace

import pytest

from canfield_race.community import erasure, moderation, recent_races, results
from canfield_race.community.recent_races import RecentRaces
from canfield_race.community.worker import Worker
from canfield_race.race import new_rooms
from canfield_race.race.commands import SupplyDeal
from canfield_race.race.records import record_of
from canfield_race.race.round import Deal
from canfield_race.store import keys
from canfield_race.store.jobs import Deadline
from canfield_race.store.store import open_store
from canfield_race.wire.from_client import Configure, Start
from canfield_race.wire.http import Player
from tests.games import DECK, line_to
from tests.race.evening import NOON, Evening

NUMBERS = count()


@pytest.fixture
async def store(outside, monkeypatch):
    async with open_store(outside.url) as store:
        monkeypatch.setattr(store.clock, "now", lambda: NOON + 3_600_000)
        for name in ("ann", "bob"):
            await store.players.create(Player(id=name, name=name))
        yield store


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


async def record(store, room):
    await results.record_round(store, room, record_of(room))
    return room.round.deal.id


async def public_race(store):
    return await record(store, raced(Evening("ann", "bob", public=True)).room)


async def listed(store):
    return [race.record for race in await RecentRaces(store).latest()]


async def test_only_public_races_that_somebody_played_are_listed_newest_first(store):
    quick = Evening("ann", "bob", room=new_rooms.quick_race(Player(id="ann", name="ann"), NOON))
    wanted = [await public_race(store), await record(store, raced(quick).room)]
    for unlisted in (
        raced(Evening("ann", "bob")),
        raced(Evening("ann", practice=True)),
        raced(Evening("ann", public=True)),
        raced(Evening("ann", "bob", public=True), cards=1),
    ):
        await record(store, unlisted.room)
    assert await listed(store) == wanted[::-1]


async def test_a_room_that_is_made_public_afterwards_keeps_its_round_private(store):
    evening = raced(Evening("ann", "bob"))
    evening.say("ann", Configure(public=True))

    async def look(code):
        return evening.room

    # The round's own process failed to record it, so its deadline job does.
    worker = Worker(store, SimpleNamespace(look=look), None, lambda room: record(store, room))
    await worker._do(str(Deadline(evening.room.code, 1, NOON)))
    assert await store.records.filed(evening.room.code, 1)
    await record(store, evening.room)  # A later snapshot of the room is offered too.
    assert await listed(store) == []


async def test_the_list_follows_renames_strikes_bans_and_deletions(store):
    older, newer = await public_race(store), await public_race(store)
    await store.players.update("bob", name="Robert")
    [race, _] = await RecentRaces(store).latest()
    assert ([place.name for place in race.standings], race.winners) == (["ann", "Robert"], ("ann",))

    await moderation.set_struck(store, "ann", newer, True)
    assert await listed(store) == [older]
    await moderation.set_banned(store, "bob", True)
    assert await listed(store) == []
    await moderation.set_banned(store, "bob", False)
    assert await listed(store) == [older]
    await erasure.close_account(store, "bob")
    assert await listed(store) == []


async def test_a_pruned_race_gives_way_to_an_older_one_and_all_expire(store, monkeypatch):
    *kept, pruned = [await public_race(store) for _ in range(recent_races.LISTED + 2)]
    await store.keyspace.delete(keys.record(pruned))
    assert await listed(store) == kept[:0:-1]
    later = store.clock.now() + keys.RECENT_RACE_LIFETIME_S * 1000
    monkeypatch.setattr(store.clock, "now", lambda: later)
    assert await listed(store) == []
