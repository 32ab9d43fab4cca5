"""The daily among a group's members: pacers, places, reactions, winners and the reminder."""

import asyncio
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import httpx
import pytest
from redis.asyncio import Redis

from canfield_client import Refusal
from canfield_race.api.quotas import REACTIONS_PER_MINUTE
from canfield_race.features.leaderboards.store import REACTIONS
from canfield_race.features.players.store import PLAYER
from canfield_race.storage.quotas import QUOTA
from canfield_race.wire import limits
from tests.calendars import read_calendars
from tests.daily import WEDNESDAY, form_group, play_daily
from tests.jobs import jobs_done
from tests.servers import admin
from tests.sockets import bare_socket, next_of, until


def get(client, path):
    return client.request("GET", f"/api/{path}")


def react(client, group, to, emoji, day="today"):
    path = f"/api/groups/{group['id']}/daily/{day}/reactions"
    return client.request("POST", path, player=to.id, emoji=emoji)


async def reactions(client, group, day="today"):
    board = await get(client, f"daily/{day}/leaderboard?group={group['id']}")
    return {
        (entry["name"], reacted["emoji"]): reacted["names"]
        for entry in board["standings"]
        for reacted in entry["reactions"]
    }


async def test_pacers_are_counts_of_finished_members_or_else_of_a_bot(server, guest):
    ann, bob, cy, stranger = [await guest(name) for name in ("Ann", "Bob", "Cy", "Stranger")]
    group = await form_group(ann, bob, cy)
    await form_group(ann, bob, name="Other")
    [bot] = (await get(ann, "daily/today/pacers"))["pacers"]
    assert (bot["kind"], set(bot)) == ("bot", {"player", "name", "kind", "program", "gains_ms"})
    assert bot["gains_ms"] == sorted(bot["gains_ms"])

    record, *_ = await asyncio.gather(
        play_daily(server, bob, 6), play_daily(server, cy, 3), play_daily(server, stranger, 9)
    )
    first, second = (await get(ann, "daily/today/pacers"))["pacers"]
    assert [(p["name"], 1 + len(p["gains_ms"])) for p in (first, second)] == [("Bob", 6), ("Cy", 3)]
    assert first["gains_ms"][-1] == (await get(bob, "daily"))["result"]["time_ms"]
    assert (await get(ann, f"records/{record}"))["runs"] == []
    assert (await get(stranger, "daily/today/pacers"))["pacers"] == [bot]

    await admin(server, "strike", bob.id, record)
    assert (await get(ann, "daily/today/pacers"))["pacers"] == [second]
    await cy.request("DELETE", f"/api/groups/{group['id']}/members/{cy.id}")
    assert (await get(ann, "daily/today/pacers"))["pacers"] == [bot]


async def test_a_player_has_a_place_in_each_of_twenty_groups_and_sees_who_is_left(server, guest):
    ann, bob, cy, dee = [await guest(name) for name in ("Ann", "Bob", "Cy", "Dee")]
    assert (await get(ann, "daily/today/places"))["places"] == []
    await form_group(ann, bob, cy, dee, name="All")
    for n in range(limits.GROUPS - 1):
        await form_group(ann, name=f"Solo {n}")
    await asyncio.gather(play_daily(server, ann, 2), play_daily(server, bob, 4))
    await admin(server, "ban", dee.id)

    shared, *alone = (await get(ann, "daily/today/places"))["places"]
    assert (shared["rank"], shared["total"], shared["waiting"]) == (2, 2, 1)
    assert shared["waiting_for"] == [{"player": cy.id, "name": "Cy"}]
    assert [(each["rank"], each["total"], each["waiting"]) for each in alone] == [(1, 1, 0)] * 19


async def test_reactions_stay_in_their_group_and_go_with_their_giver(server, guest, redis):
    ann, bob, cy, dee = [await guest(name) for name in ("Ann", "Bob", "Cy", "Dee")]
    club, other = await form_group(ann, bob, cy, dee), await form_group(bob, ann, name="Other")
    record = await play_daily(server, ann, 2)
    for by, group, to, code in (
        (ann, club, ann, "own_result"),
        (ann, club, bob, "no_such_result"),
        (cy, other, ann, "no_such_group"),
        (cy, await form_group(cy), ann, "no_such_result"),
    ):
        with pytest.raises(Refusal) as refused:
            await react(by, group, to, "🔥")
        assert refused.value.code == code

    async with bare_socket(bob, f"daily?group={club['id']}") as socket:
        await next_of(socket, "leaderboard")
        await react(bob, club, ann, "😱")
        assert (await next_of(socket, "leaderboard"))["your_reactions"] == {record: "😱"}
    for by in (bob, bob, cy, dee):
        await react(by, club, ann, "🔥")
    assert await reactions(ann, club) == {("Ann", "🔥"): ["Bob", "Cy", "Dee"]}
    assert await reactions(ann, other) == {}
    assert (await get(ann, "daily/today/leaderboard"))["you"]["reactions"] == []
    [given] = (await get(bob, "players/me/export"))["reactions"]
    assert (given["group"], given["record"], given["emoji"]) == (club["id"], record, "🔥")

    await admin(server, "ban", dee.id)
    await cy.request("DELETE", f"/api/groups/{club['id']}/members/{cy.id}")
    assert await reactions(ann, club) == {("Ann", "🔥"): ["Bob"]}
    await react(bob, club, ann, None)
    assert await reactions(ann, club) == {}
    assert not await redis.exists(REACTIONS(bob.id))
    await redis.set(QUOTA("reactions", bob.id), REACTIONS_PER_MINUTE, ex=60)
    with pytest.raises(Refusal, match="too often"):
        await react(bob, club, ann, "🔥")
    await cy.request("DELETE", "/api/players/me")
    await jobs_done(server.redis_url)
    assert not await redis.keys(f"{PLAYER(cy.id)}*")


async def test_a_week_is_won_once_its_last_run_has_ended_and_a_retention_ends_it(server_at, guest):
    server = server_at(f"{WEDNESDAY}T12:00Z", retention_days=7)
    ann, bob = await guest("Ann", on=server), await guest("Bob", on=server)
    group = await form_group(ann, bob)
    await asyncio.gather(play_daily(server, ann, 5), play_daily(server, bob, 3))
    await react(ann, group, bob, "👏")
    async with ann.join((await ann.create_room(practice=True)).code) as seat:
        await seat.phase("racing")
        await seat.play("d")
        await seat.finish()
        await seat.phase("results")
    server.set_clock("2031-01-05T12:00Z")
    await play_daily(server, bob, 4)

    async def winners(group):
        weeks = (await get(ann, f"groups/{group['id']}/winners"))["weeks"]
        return [(week["first_day"], week["winners"][0]["name"], week["cards"]) for week in weeks]

    async def board(span):
        found = await get(ann, f"daily/today/leaderboard?group={group['id']}&span={span}")
        return [(entry["name"], entry["cards"]) for entry in found["standings"]]

    server.set_clock("2031-01-06T00:10Z")
    assert await winners(group) == []
    server.set_clock("2031-01-06T00:21Z")
    assert await winners(group) == [("2030-12-30", "Bob", 7)]
    assert await winners(await form_group(ann, bob, name="Made since")) == []
    assert await board("month") == await board("all") == [("Bob", 7), ("Ann", 5)]
    with pytest.raises(Refusal, match="Only a group"):
        await get(ann, "daily/today/leaderboard?span=all")

    await bob.request("DELETE", "/api/players/me")
    await jobs_done(server.redis_url)
    assert await winners(group) == [("2030-12-30", "Anonymous", 7)]

    server.stop()
    server.set_clock("2031-01-10T12:00Z")
    server.start()
    await until(lambda: [p for p in server.logged("Pruned") if p["before"] == "2031-01-03"])
    assert await board("all") == [("Anonymous", 4)]
    async with Redis.from_url(server.redis_url) as redis:
        assert await redis.keys("*:reactions") == await redis.keys("*:practised") == []


async def test_a_reminder_keeps_its_local_time_across_daylight_saving(server):
    async with httpx.AsyncClient(base_url=server.url) as http:
        path = "/api/daily/reminder.ics"
        answer = await http.get(
            path, params={"at": "8:30", "zone": "europe/london", "subject": "今日の配札"}
        )
        for wrong in ({"at": "25:00"}, {"zone": "Europe"}, {"subject": "two\r\nlines"}):
            assert (await http.get(path, params=wrong)).json()["params"]["field"] in wrong
    [event] = read_calendars(answer.content, count=365)
    assert event["url"].endswith("/daily")
    assert event["summary"] == "Canfield Race: 今日の配札"
    assert event["sequence"] > 0
    days = [
        datetime.fromtimestamp(at / 1000, ZoneInfo("Europe/London")) for at, _ in event["times"]
    ]
    assert {f"{day:%H:%M}" for day in days} == {"08:30"}
    assert {f"{day.astimezone(UTC):%H:%M}" for day in days} == {"07:30", "08:30"}
