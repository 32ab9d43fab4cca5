"""A group's room, its game night and its calendar."""

import asyncio
from datetime import UTC, datetime

import httpx
import pytest
from redis.asyncio import Redis

from canfield_client import Client, Refusal
from canfield_race.features.players.store import PLAYER
from canfield_race.live.store import LOG, PRESENCE
from canfield_race.wire.from_client import Configure
from tests.calendars import read_calendars
from tests.clubs import Club
from tests.games import DECK, line_to
from tests.servers import PASSPHRASE

THURSDAYS = {"local_start": "2027-03-25T19:30", "time_zone": "Europe/London", "weekly": True}


def refused(code):
    return pytest.raises(Refusal, check=lambda refusal: refusal.code == code)


def utc(moment):
    return f"{datetime.fromtimestamp(moment / 1000, UTC):%Y-%m-%dT%H:%M}"


async def fetch(server, path):
    """With no cookie and no token, as a calendar program asks."""
    async with httpx.AsyncClient(base_url=server.url) as http:
        return await http.get(path)


async def race(winner, *others):
    """The winner is the host."""
    await winner.send(Configure(deck=DECK))
    await winner.start()
    for seat in (winner, *others):
        await seat.phase("racing")
    await winner.play(*line_to(3))
    for seat in (winner, *others):
        await seat.finish()
    await winner.phase("results")


async def test_members_on_two_processes_are_given_one_room(outside, start_server, guest, stack):
    one, two = (start_server(redis_url=outside.url) for _ in range(2))
    ann, bob = await guest("Ann", one), await guest("Bob", two)
    club, codes = await Club.of(ann, bob), set()
    for _ in range(3):
        [code] = set(await asyncio.gather(*(club.room(by) for by in (ann, bob, ann, bob))))
        codes.add(code)
        outside.client.delete(LOG(code))
    assert len(codes) == 3

    seat = await stack.enter_async_context(bob.join(await club.room(ann)))
    assert seat.room.lobby.host == bob.id  # Ann made the room, but never came.
    room = (await club.ask())["room"]
    assert (room["phase"], [each["name"] for each in room["people"]]) == ("lobby", ["Bob"])

    two.kill()  # The room still lists Bob's socket. Its process's last heartbeat is made old.
    presence = PRESENCE(await club.room(ann))
    outside.client.hset(presence, mapping=dict.fromkeys(outside.client.hkeys(presence), 0))
    async with asyncio.timeout(20):
        while (await club.ask())["room"]:  # noqa: ASYNC110
            await asyncio.sleep(0.1)


async def test_a_weekly_night_crosses_a_change_of_clocks_and_the_page_works_eight_days_later(
    server_at, guest
):
    server = server_at("2027-03-24T12:00Z")
    ann, bob = await guest("Ann", server), await guest("Bob", server)
    club = await Club.of(ann, bob)
    group = await club.ask("POST", "/night", **THURSDAYS)
    assert utc(group["night"]["starts_at"]) == "2027-03-25T19:30"

    async def play():
        code = await club.room(ann)
        async with ann.join(code) as host, bob.join(await club.room(bob)) as other:
            found = host.room.lobby.settings
            await host.send(Configure(time_limit=90, public=True, locked=True))
            await race(host, other)
        return code, found

    server.set_clock("2027-03-25T19:45Z")
    assert (await club.ask(by=bob))["night"] == group["night"]
    first, defaults = await play()

    server.set_clock("2027-04-01T12:00Z")
    # Redis keeps real time, so the keys of the room are expired by hand.
    async with Redis.from_url(server.redis_url) as redis:
        await redis.delete(*await redis.keys(f"room:{{{first}}}:*"))
    later = await club.ask(by=bob)
    assert (utc(later["night"]["starts_at"]), later["room"]) == ("2027-04-01T18:30", None)
    [event] = read_calendars((await fetch(server, group["calendar"])).content, count=2)
    assert event["times"][1] == [later["night"]["starts_at"], later["night"]["ends_at"]]

    server.set_clock("2027-04-02T19:45Z")
    assert utc((await club.ask())["night"]["starts_at"]) == "2027-04-08T18:30"
    code, settings = await play()
    assert code != first
    assert settings == defaults.model_copy(update={"time_limit": 90})
    assert [(row["name"], row["matches"]) for row in (await club.season())["table"]] == [
        ("Ann", 2),
        ("Bob", 2),
    ]


async def test_a_bad_night_is_refused_and_the_old_one_stays(guest):
    ann, bob = await guest(), await guest()
    club = await Club.of(ann, bob)
    typed = {"local_start": "2020-01-02 19:30", "time_zone": " america/new york ", "weekly": True}
    night = (await club.ask("POST", "/night", **typed))["night"]
    assert night["time_zone"] == "America/New_York"
    assert f"{datetime.fromisoformat(night['local_start']):%a %H:%M}" == "Thu 19:30"
    for change, why in (
        ({"weekly": False}, "have passed"),
        ({"local_start": "2999-01-01T00:00"}, "at most 2 years"),
        ({"local_start": "0001-01-01T00:00"}, "must be at least"),
        ({"local_start": "2020-01-02T19:30Z"}, "no offset"),
        ({"local_start": "Thursday"}, "a date and time such as"),
        ({"time_zone": "../Mars"}, "not a time zone"),
    ):
        with pytest.raises(Refusal, match=why):
            await club.ask("POST", "/night", **typed | change)
    for method, path in (("POST", "/night"), ("DELETE", "/night"), ("POST", "/calendar")):
        with refused("not_owner"):
            await club.ask(method, path, bob, **typed)
    assert (await club.ask())["night"] == night


async def test_a_private_servers_calendar_needs_no_cookie_admits_nobody_and_is_replaced(
    private, stack
):
    ann, eve = [await stack.enter_async_context(Client(private.url)) for _ in range(2)]
    await ann.become_guest(passphrase=PASSPHRASE)
    club = await Club.of(ann, name="Tea; cards, =1")
    code = await club.room()
    path = (await club.ask("POST", "/night", **THURSDAYS | {"local_start": "2020-01-02T19:30"}))[
        "calendar"
    ]
    feed = (await fetch(private, path)).text
    [event] = read_calendars(feed.encode())
    assert event["summary"] == "Tea; cards, =1: game night"
    assert event["url"].endswith(f"/groups/{club.id}")
    invitation = club.group["invitation"]
    assert not [s for s in (code, invitation.partition("-")[2]) if s in feed.replace("\r\n ", "")]
    for tried in (path, path.removesuffix(".ics")):
        with refused("not_admitted"):
            await eve.become_guest(invitation=private.url + tried)
    for wrong in (invitation, f"{club.id}-", club.id):
        assert (await fetch(private, f"/api/calendars/{wrong}.ics")).status_code == 404

    new = (await club.ask("POST", "/calendar"))["calendar"]
    assert [(await fetch(private, each)).status_code for each in (path, new)] == [404, 200]


async def test_a_calendar_is_told_that_its_night_is_moved_cancelled_and_planned_again(
    server, guest
):
    club = await Club.of(await guest())
    weekly = THURSDAYS | {"local_start": "2020-01-02T19:30"}
    moved = weekly | {"local_start": "2020-01-03T20:00", "time_zone": "Australia/Sydney"}
    steps = (("POST", weekly), ("POST", moved), ("DELETE", {}), ("DELETE", {}), ("POST", weekly))
    nights, files = [], []
    for method, body in steps:
        group = await club.ask(method, "/night", **body)
        nights.append(group["night"] and group["night"]["starts_at"])
        files.append((await fetch(server, group["calendar"])).content)
    events = read_calendars(*files, count=2)
    assert len({event["uid"] for event in events}) == 1
    assert [(each["sequence"], each["status"], each["alarms"]) for each in events] == [
        (0, "CONFIRMED", 1),
        (1, "CONFIRMED", 1),
        (2, "CANCELLED", 0),
        (2, "CANCELLED", 0),
        (3, "CONFIRMED", 1),
    ]
    assert nights == [
        None if each["status"] == "CANCELLED" else each["times"][0][0] for each in events
    ]
    assert events[2]["times"] == events[1]["times"][:1]


async def test_a_calendars_address_works_only_while_its_member_is_in_the_group(
    server, guest, redis
):
    ann, left, removed, banned = people = [await guest() for _ in range(4)]
    club = await Club.of(*people)
    await club.ask("POST", "/night", **THURSDAYS | {"local_start": "2020-01-02T19:30"})
    paths = [(await club.ask(by=each))["calendar"] for each in people]

    async def answers():
        return [(await fetch(server, path)).status_code for path in paths]

    assert await answers() == [200] * 4
    await club.ask("DELETE", f"/members/{left.id}", by=left)
    await club.ask("DELETE", f"/members/{removed.id}", by=ann)
    await redis.hset(PLAYER(banned.id), "banned", 1)
    assert await answers() == [200, 404, 404, 404]


async def test_a_guest_joins_only_if_allowed_and_a_removed_member_loses_the_room(guest, stack):
    ann, bob, eve = await guest("Ann"), await guest("Bob"), await guest("Eve")
    club = await Club.of(ann)
    code = await club.room()
    offer = f"/api/rooms/{code}/group"
    seat = await stack.enter_async_context(bob.join(code))
    assert await bob.request("GET", offer) == {"id": None, "name": "Tea", "may_join": False}
    with refused("not_invited"):
        await bob.request("POST", offer)
    with refused("no_such_group"):
        await club.room(bob)

    await club.ask("PATCH", guests_may_join=True)
    with refused("no_seat"):
        await eve.request("POST", offer)
    assert (await bob.request("GET", offer))["may_join"]
    assert (await bob.request("POST", offer))["id"] == club.id
    with refused("not_owner"):
        await club.ask("PATCH", by=bob, guests_may_join=False)

    await club.ask("DELETE", f"/members/{bob.id}")
    with pytest.raises(Refusal, match="removed from this group"):
        await seat.until(lambda: False)
    with refused("removed"):
        await stack.enter_async_context(bob.join(code))
    with refused("removed"):
        await bob.request("POST", offer)


async def test_a_match_rebalances_the_next_ones_teams(guest, stack):
    people = [await guest(name) for name in ("Ann", "Bob", "Cy")]
    club = await Club.of(*people)
    code = await club.room()
    ann, bob, cy = [await stack.enter_async_context(each.join(code)) for each in people]
    await ann.send(Configure(deck=DECK, rounds=1, teams=2))
    await ann.start()
    for seat, cards in ((ann, 3), (bob, 4), (cy, 2)):
        await seat.phase("racing")
        await seat.play(*line_to(cards))
        await seat.finish()
    match = await ann.match_end()
    assert {row.name: row.team for row in match.table} == {"Ann": 1, "Bob": 2, "Cy": 1}
    # The best and the worst now play together.
    async with asyncio.timeout(20):
        await ann.until(lambda: [seat.team for seat in ann.room.lobby.seats] == [2, 1, 1])
