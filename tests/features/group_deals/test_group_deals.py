"""A group's deal, from its posting to its place in the season."""

import asyncio
import json
from datetime import UTC, datetime

import pytest
from redis.asyncio import Redis

from canfield_client import Refusal
from canfield_race.features import merging
from canfield_race.features.group_deals import service as group_deals
from canfield_race.features.group_deals.store import GROUP_DEAL
from canfield_race.features.groups.store import GroupStore
from canfield_race.maintenance.backup import back_up
from canfield_race.maintenance.rooms import open_rooms
from canfield_race.storage.database import open_database
from canfield_race.wire.profiles import Export
from canfield_race.wire.records import Record
from tests import moderating
from tests.clubs import Club
from tests.daily import THURSDAY, WEDNESDAY, play_daily
from tests.games import line_to
from tests.jobs import jobs_done
from tests.operating.sample import read
from tests.sockets import bare_socket, eventually, next_of


@pytest.fixture
def server(server_at):
    """A server whose clock can be turned past each countdown."""
    return server_at(f"{WEDNESDAY}T12:00Z")


def turn_clock(server, moment_ms):
    server.set_clock(datetime.fromtimestamp(moment_ms / 1000, UTC).isoformat())


async def post(club, by, **body):
    return f"/api/deals/{(await club.ask('POST', '/deals', by, **body))['id']}"


async def play(server, client, path, cards, finish=True, code=None):
    """Returns the room as the run leaves it."""
    async with Redis.from_url(server.redis_url) as redis:
        proof = json.loads(await redis.get(GROUP_DEAL(path.rpartition("/")[2])))["cards"]["proof"]
    code = code or (await client.request("POST", f"{path}/attempt"))["code"]
    async with client.join(code) as seat:
        await seat.start()
        await seat.until(lambda: seat.room.clock)
        turn_clock(server, seat.room.clock.starts_at + 50)
        await client.request("GET", path)  # The look wakes the room.
        await seat.phase("racing")
        await seat.play(*line_to(cards, proof))
        if finish:
            await seat.finish()
            await seat.phase("results")
            await jobs_done(server.redis_url)
        return seat.room


async def refused(client, method, path):
    with pytest.raises(Refusal) as refusal:
        await client.request(method, path)
    return refusal.value.code


def places(deal):
    return [(each["name"], each["rank"], each["cards"]) for each in deal["standings"]]


def waiting(deal):
    return [each["name"] for each in deal["yet_to_play"]]


async def points(club):
    return {row["name"]: row["points"] for row in (await club.season())["table"]}


async def rivals(client):
    profile = await client.request("GET", "/api/players/me/profile")
    return {each["name"]: (each["wins"], each["losses"]) for each in profile["rivals"]}


async def on_home(client):
    deal = (await client.request("GET", "/api/home"))["news"]["deal"]
    return deal and (deal["rank"], [each["name"] for each in deal["beaten_by"]])


async def test_the_backup_that_an_admin_can_download_has_only_closed_deals(guest, db, tmp_path):
    ann = await guest("Ann")
    club = await Club.of(ann)
    secret, closed = [(await club.ask("POST", "/deals", ann))["id"] for _ in range(2)]
    await group_deals.close(db, closed)
    await back_up(db, tmp_path / "whole", redacted=tmp_path / "copy")
    for name, deals in (("whole", {secret, closed}), ("copy", {closed})):
        keys = {piece.key for piece in read(tmp_path / name)[1]}
        assert set(filter(GROUP_DEAL.matches, keys)) == set(map(GROUP_DEAL, deals))


async def test_a_deal_is_secret_until_all_have_played_and_then_counts(server, guest, db):
    ann, bob, cat, dan, eve = [await guest(n) for n in ("Ann", "Bob", "Cat", "Dan", "Eve")]
    club = await Club.of(ann, bob, dan, eve)
    path = await post(club, bob)
    deal = await ann.request("GET", path)
    assert deal["ends_at"] - deal["posted_at"] == 48 * 3_600_000

    first = await play(server, ann, path, 3)
    assert (await ann.request("POST", f"{path}/attempt"))["watch_code"] == first.watch_code
    [ghost] = (await bob.request("GET", f"{path}/pacers"))["pacers"]
    assert (ghost["name"], len(ghost["gains_ms"])) == ("Ann", 2)
    await club.admit(cat)
    await play(server, bob, path, 4)
    assert await group_deals.beaten_by(db, deal["id"], bob.id) == [ann.id]
    groups = [await GroupStore(db).get(club.id)]
    assert await group_deals.waiting_for(db, bob.id, groups) == []

    # Neither a member who has played nor one who hasn't is shown a card of another's run.
    for member in (bob, cat):
        sealed = await member.request("GET", f"/api/records/{first.record}")
        assert (sealed["deck"], sealed["opening"], sealed["runs"]) == (None, None, [])
        assert await refused(member, "GET", f"{path}/race") == "still_secret"
        async with bare_socket(member, f"watch/{first.watch_code}") as socket:
            assert not (await next_of(socket, "room")).get("opening")

    await play(server, cat, path, 2)
    assert [await on_home(each) for each in (ann, bob, cat, dan)] == [
        (2, ["Bob"]),
        (1, []),
        (3, []),
        None,
    ]
    unused = (await eve.request("POST", f"{path}/attempt"))["code"]
    await moderating.set_banned(db, dan.id, True)
    deal = await ann.request("GET", path)
    assert (waiting(deal), deal["closed_at"], await points(club)) == (["Eve"], None, {})
    await club.ask("DELETE", f"/members/{eve.id}", eve)
    deal = await ann.request("GET", path)
    assert deal["closed_at"]
    assert places(deal) == [("Bob", 1, 4), ("Ann", 2, 3), ("Cat", 3, 2)]
    assert await points(club) == {"Bob": 3, "Ann": 2, "Cat": 1}
    assert [each["name"] for each in (await club.season())["ratings"]] == ["Bob", "Ann", "Cat"]
    race = Record.model_validate(await cat.request("GET", f"{path}/race"))
    assert ([run.name for run in race.runs], race.winners) == (["Bob", "Ann", "Cat"], (bob.id,))
    assert await rivals(ann) == {"Bob": (0, 1), "Cat": (1, 0)}

    # The deal is known by now, so the room that Eve was given earns her nothing.
    await club.admit(eve)
    await play(server, eve, path, 5, code=unused)
    assert places(await ann.request("GET", path)) == places(deal)
    assert (await eve.request("GET", "/api/players/me/profile"))["bests"] == []

    again = [await each.request("POST", f"{path}/return-match") for each in (ann, cat)]
    assert {each["id"] for each in again} == {(await bob.request("GET", path))["return_match"]}
    export = Export.model_validate(await ann.request("GET", "/api/players/me/export"))
    assert {(each.posted, each.record) for each in export.deals} == {
        (False, first.record),
        (True, None),
    }

    await moderating.set_struck(db, bob.id, deal["standings"][0]["record"], True)
    assert (await points(club), await rivals(ann)) == ({"Ann": 2, "Cat": 1}, {"Cat": (1, 0)})
    await moderating.set_struck(db, bob.id, deal["standings"][0]["record"], False)
    await bob.request("DELETE", "/api/players/me")
    await jobs_done(server.redis_url)
    deal = await ann.request("GET", path)
    assert (places(deal)[0], deal["by"]["name"]) == (("Anonymous", 1, 4), "Anonymous")
    assert await points(club) == {"Ann": 2, "Cat": 1}

    with open_rooms(db) as rooms:  # Ann's attempt was the earlier.
        await merging.merge(db, rooms, ann.id, cat.id, wait_s=None)
    assert places(await cat.request("GET", path)) == [("Anonymous", 1, 4), ("Cat", 2, 3)]
    [row] = (await club.ask(path="/season", by=cat))["table"]
    assert (row["name"], row["cards"], row["matches"]) == ("Cat", 3, 1)


async def test_time_runs_out_with_a_run_under_way_and_the_server_off(server, guest):
    ann, bob, cat = [await guest(name) for name in ("Ann", "Bob", "Cat")]
    club = await Club.of(ann, bob, cat)
    path = await post(club, ann, hours=1)
    await play(server, ann, path, 2)
    unused = (await cat.request("POST", f"{path}/attempt"))["code"]
    deal = await ann.request("GET", path)
    turn_clock(server, deal["ends_at"] - 60_000)
    await play(server, bob, path, 3, finish=False)

    turn_clock(server, deal["ends_at"] + 1000)
    assert await refused(cat, "POST", f"{path}/attempt") == "deal_over"
    async with cat.join(unused) as seat:
        await seat.start()
        await seat.until(lambda: seat.refusals)
        assert seat.refusals[0].code == "deal_over"
    shown = await bob.request("GET", path)
    assert shown["closed_at"] is None
    assert shown["running"] == await bob.request("POST", f"{path}/attempt")

    server.stop()
    turn_clock(server, deal["ends_at"] + 5 * 3_600_000)
    server.start()
    async with open_database(server.redis_url) as db:
        await db.jobs.make_all_due()  # The dial doesn't move the jobs' clock.
    await eventually(lambda: points(club))
    assert await points(club) == {"Bob": 2, "Ann": 1}

    for _ in range(5):
        await post(club, cat, grade="random")
    assert await refused(ann, "POST", f"{club.path}/deals") == "too_many_deals"

    # A daily counts between members too, and is watched as one race once it has opened.
    await asyncio.gather(play_daily(server, ann, 3), play_daily(server, cat, 2))
    await jobs_done(server.redis_url)
    assert await rivals(ann) == {"Bob": (0, 1), "Cat": (1, 0)}
    race = f"{club.path}/daily/{WEDNESDAY}/race"
    assert await refused(ann, "GET", race) == "still_secret"
    server.set_clock(f"{THURSDAY}T01:00Z")
    assert places(await bob.request("GET", race)) == [("Ann", 1, 3), ("Cat", 2, 2)]
