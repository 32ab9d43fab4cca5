import asyncio
import json
from zoneinfo import ZoneInfo

import pytest
from redis.asyncio import Redis

from canfield_client import Client, Refusal
from canfield_race.engine.game import Game
from canfield_race.features.daily import service
from canfield_race.features.daily.store import DAILY_DEALS, DAILY_ZONE
from canfield_race.storage import open_database
from canfield_race.wire.from_client import Configure, Start
from tests.daily import (
    FRIDAY,
    THURSDAY,
    WEDNESDAY,
    form_group,
    play_by_hand,
    play_daily,
    stored_deal,
)
from tests.games import line_to
from tests.sockets import bare_socket, eventually, next_of


def get(client, path):
    return client.request("GET", f"/api/{path}")


def rows(board):
    return [(entry["name"], entry["rank"], entry["cards"]) for entry in board["standings"]]


async def attempt(client):
    return await client.request("POST", "/api/daily/attempt")


async def test_a_run_begun_at_23_59_counts_for_that_day_and_keeps_its_seed_secret(server_at, guest):
    server = server_at(f"{WEDNESDAY}T23:59:00+01:00", "--daily-timezone", "europe/paris")
    ann, dawdler = await guest("Ann", on=server), await guest("Bob", on=server)
    code, unused = (await attempt(ann))["code"], (await attempt(dawdler))["code"]
    deal = await stored_deal(server, WEDNESDAY)
    assert Game.deal(tuple(deal["deck"])).replay(deal["proof"])[0].best == 52

    async with ann.join(code) as seat, dawdler.join(unused) as late:
        await seat.start()
        await seat.phase("racing")
        server.set_clock(f"{THURSDAY}T00:15:00+01:00")
        today = await get(ann, "daily")
        assert (today["day"], today["grade"], today["attempt"]) == (THURSDAY, "easy", "unspent")
        assert (today["running_late"]["running"]["code"], today["streak"]) == (code, 1)
        assert today["running_late"] == await get(ann, f"daily/{WEDNESDAY}")
        assert (await get(dawdler, "daily"))["running_late"] is None
        assert (await get(dawdler, f"daily/{WEDNESDAY}"))["seed"] is None
        with pytest.raises(Refusal, match="secret"):
            await dawdler.create_room(practice=True, day=WEDNESDAY)
        await late.start()
        await late.until(lambda: late.refusals)
        assert late.refusals[0].code == "day_over"
        await play_by_hand(seat, line_to(9, deal["proof"]))
        await seat.finish()
        record_id = (await seat.phase("results")).record

    assert rows(await get(ann, f"daily/{WEDNESDAY}/leaderboard")) == [("Ann", 1, 9)]
    assert rows(await get(ann, "daily/today/leaderboard")) == []
    assert (await get(ann, f"records/{record_id}"))["seed"] is None
    assert (await attempt(ann))["code"] != code
    wednesday = await get(ann, f"daily/{WEDNESDAY}")
    assert (wednesday["running"], wednesday["result"]["streak"]) == (None, 1)

    server.set_clock(f"{THURSDAY}T00:20:04+01:00")
    assert (await get(dawdler, f"records/{record_id}"))["seed"] == deal["seed"]
    assert (await get(dawdler, f"records/{record_id}/reviews/{ann.id}"))["deal"] == "winnable"
    days = (await get(ann, "daily/today/calendar"))["days"]
    assert [(d["day"], d["seed"], d["result"] and d["result"]["cards"]) for d in days] == [
        (WEDNESDAY, deal["seed"], 9),
        (THURSDAY, None, None),
    ]
    async with dawdler.join(
        (await dawdler.create_room(practice=True, day=WEDNESDAY)).code
    ) as again:
        assert (await again.phase("racing")).opening == seat.room.opening
        await again.finish()
    assert (await get(ann, f"daily/{WEDNESDAY}/leaderboard"))["total"] == 1


async def test_a_change_of_zone_and_back_leaves_a_playable_secret_daily(server_at, guest):
    utc = server_at(f"{WEDNESDAY}T12:00Z")
    ann = await guest(on=utc)
    await get(ann, "daily")
    los_angeles = ("--daily-timezone", "America/Los_Angeles")
    utc.stop()
    west = server_at(f"{WEDNESDAY}T17:00-08:00", *los_angeles, data_dir=utc.data_dir)
    bob = await guest("Bob", on=west)
    today = await get(bob, "daily")
    assert (today["day"], today["seed"]) == (THURSDAY, None)
    assert today["ends_at"] - today["now"] > 30 * 3600 * 1000
    await play_daily(west, bob, 3)
    assert rows(await get(bob, "daily/today/leaderboard")) == [("Bob", 1, 3)]

    west.stop()
    utc.set_clock("2031-01-03T01:00Z")
    utc.start()
    assert (await get(ann, "daily"))["ends_at"] == today["ends_at"]
    assert (await get(ann, "daily/today"))["seed"] is None


async def test_a_wrong_clock_and_days_off_do_no_lasting_harm(server_at, guest):
    server = server_at(f"{WEDNESDAY}T12:00Z")
    ann = await guest("Ann", on=server)
    group = await form_group(ann)
    await play_daily(server, ann, 2)
    for wrong in ("1970-01-01", FRIDAY):
        server.set_clock(f"{wrong}T12:00Z")
        assert (await get(ann, "daily"))["day"] == wrong
    server.set_clock(f"{WEDNESDAY}T12:01Z")
    today = await get(ann, "daily")
    assert (today["day"], today["seed"], today["streak"]) == (WEDNESDAY, None, 1)
    assert [day["day"] for day in (await get(ann, "daily/today/calendar"))["days"]] == [WEDNESDAY]

    async with Redis.from_url(server.redis_url) as redis:
        await redis.config_resetstat()
        board = await get(ann, f"daily/today/leaderboard?span=all&group={group['id']}")
        assert (await redis.info("stats"))["total_commands_processed"] < 1000
    assert rows(board) == [("Ann", 1, 2)]

    server.set_clock(f"{THURSDAY}T12:00Z")
    await play_daily(server, ann, 1)
    server.stop()
    server.set_clock("2031-01-05T12:00Z")  # It was off on Friday and Saturday.
    server.start()
    await play_daily(server, ann, 1)
    assert (await get(ann, "daily"))["streak"] == 3

    server.set_clock("2031-01-06T12:00Z")  # Nobody asks for Monday's.
    async with Redis.from_url(server.redis_url) as redis:
        await eventually(lambda: redis.hexists("daily:deals", "2031-01-06"))
    server.set_clock("2031-01-07T12:00Z")
    today = await get(ann, "daily")
    assert (today["streak"], today["forgiven"]) == (3, "2031-01-06")
    server.set_clock("2031-01-08T12:00Z")
    profile = await get(ann, "players/me/profile")
    assert (profile["streak"], profile["best_streak"]) == (0, 3)


async def test_a_new_server_takes_the_machines_zone_and_any_other_keeps_its_own(
    outside, stack, monkeypatch
):
    db = await stack.enter_async_context(open_database(outside.url))

    async def zone_on(machine, option=None):
        monkeypatch.setattr(service, "get_localzone_name", lambda: machine)
        daily = service.Daily(db, None, None, option and ZoneInfo(option))
        await daily.settle_zone()
        return daily.timezone.key

    assert await zone_on("Asia/Tokyo") == "Asia/Tokyo"
    assert await zone_on("Europe/Paris") == "Asia/Tokyo"
    assert await zone_on("Europe/Paris", "America/Lima") == "America/Lima"
    assert await zone_on("Europe/Paris") == "America/Lima"
    for unknown in (None, "Nowhere/Land"):
        await db.keyspace.delete(DAILY_ZONE())
        assert await zone_on(unknown) == "UTC"
    await db.keyspace.delete(DAILY_ZONE())  # The released formats have dailies, but no zone.
    await db.redis.call("HSET", DAILY_DEALS(), WEDNESDAY, "{}")
    assert await zone_on("Europe/Paris") == "UTC"


async def test_a_room_that_expires_within_its_day_is_replaced_only_if_unplayed(server_at, guest):
    server = server_at(f"{WEDNESDAY}T12:00Z")
    ann = await guest(on=server)

    async def expire_room():
        code = (await attempt(ann))["code"]
        async with Redis.from_url(server.redis_url) as redis:
            await redis.delete(f"room:{{{code}}}:log", f"room:{{{code}}}:rounds")

    await expire_room()
    await play_daily(server, ann, 1)
    await expire_room()
    with pytest.raises(Refusal, match="played today's deal"):
        await attempt(ann)


async def test_the_deal_is_one_across_processes_and_restarts_but_not_across_servers(
    server_at, guest
):
    first, unrelated = server_at(f"{WEDNESDAY}T12:00Z"), server_at(f"{WEDNESDAY}T12:00Z")
    second = server_at(f"{WEDNESDAY}T12:00Z", redis_url=first.redis_url)
    ann = await guest(on=first)
    async with Client(second.url, ann.token) as laptop:
        rooms = await asyncio.gather(*(attempt(device) for device in [ann, laptop] * 4))
    assert len({room["code"] for room in rooms}) == 1
    deal = await stored_deal(first, WEDNESDAY)
    second.stop()
    first.stop()
    first.start()
    await get(await guest(on=unrelated), "daily")
    assert await attempt(ann) == rooms[0]
    assert await stored_deal(first, WEDNESDAY) == deal
    assert (await stored_deal(unrelated, WEDNESDAY))["deck"] != deal["deck"]


async def test_an_attempt_is_spent_by_the_cards_and_recorded_if_its_player_walks_away(
    server_at, guest
):
    server = server_at(f"{WEDNESDAY}T12:00Z")
    ann, other = await guest("Ann", on=server), await guest(on=server)
    code = (await attempt(ann))["code"]
    with pytest.raises(Refusal, match="solo"):
        await other.join(code).__aenter__()
    async with ann.join(code) as seat:
        await seat.send(Configure(time_limit=3600))
        await seat.start()
        await seat.phase("countdown")
        assert seat.refusals[0].code == "fixed_setting"

    async def gone():
        async with other.watch(seat.room.watch_code) as view:
            return view.room.phase == "lobby"

    await eventually(gone)
    assert (await get(ann, "daily"))["attempt"] == "unspent"
    async with ann.join(code) as seat:
        await seat.start()
        await seat.phase("racing")
        await play_by_hand(seat, line_to(4, (await stored_deal(server, WEDNESDAY))["proof"]))
    assert (await get(ann, "daily"))["attempt"] == "running"

    server.set_clock(f"{WEDNESDAY}T12:22Z")
    async with bare_socket(other, "daily") as socket:
        assert rows(await next_of(socket, "leaderboard", total=1)) == [("Ann", 1, 4)]
    assert (await get(ann, "daily"))["attempt"] == "spent"
    async with ann.join((await attempt(ann))["code"]) as seat:
        await seat.send(Start())
        await seat.until(lambda: seat.refusals)
        assert (seat.room.phase, seat.refusals[0].code) == ("results", "one_round")


async def test_until_the_day_ends_cards_are_only_for_the_player_and_finished_friends(
    server_at, guest
):
    server = server_at(f"{WEDNESDAY}T12:00Z")
    ann, friend, unfinished, stranger = [await guest(on=server) for _ in range(4)]
    group = await ann.request("POST", "/api/groups", name="Friends")
    for member in (friend, unfinished):
        await member.request("POST", f"/api/invitations/{group['invitation']}")
    await asyncio.gather(play_daily(server, friend, 1), play_daily(server, stranger, 1))
    deal, codes = await stored_deal(server, WEDNESDAY), await attempt(ann)
    assert (await get(friend, f"groups/{group['id']}"))["members"][0]["watch_code"] is None

    watch = codes["watch_code"]
    async with (
        ann.join(codes["code"]) as seat,
        friend.watch(watch) as inside,
        unfinished.watch(watch) as waiting,
        stranger.watch(watch) as outside,
    ):
        heard = []
        waiting.on_message = outside.on_message = heard.append
        await seat.start()
        await seat.phase("racing")
        for member, told in ((friend, watch), (unfinished, None)):
            assert (await get(member, f"groups/{group['id']}"))["members"][0]["watch_code"] == told
        moves = line_to(2, deal["proof"])
        await play_by_hand(seat, moves)
        await inside.until(lambda: inside.boards.get(ann.id) == seat.board)
        await seat.finish()
        record_id = (await outside.phase("results")).record
        await waiting.phase("results")
    told_outsiders = "".join(message.model_dump_json() for message in heard)

    for viewer, insider in ((ann, True), (friend, True), (unfinished, False), (stranger, False)):
        record = await get(viewer, f"records/{record_id}")
        assert record == await get(viewer, f"rooms/{codes['code']}/rounds/1")
        assert (len(record["runs"]), record["standings"][0]["cards"]) == (insider, 2)
        told_outsiders += "" if insider else json.dumps(record)
    assert not [card for card in deal["deck"] if f'"{card}"' in told_outsiders]
    own = json.dumps([await get(ann, f"records/{record_id}"), await get(ann, "players/me/export")])
    face_down = [f'"{card}"' for card in deal["deck"][: seat.board.reserve_count - 1]]
    assert not [secret for secret in (*face_down, deal["seed"], deal["salt"]) if secret in own]

    review = f"records/{record_id}/reviews/{ann.id}"
    found = await get(ann, review)
    assert (found["finding"], found["last_winnable"]) == ("stopped_winnable", len(moves))
    assert (found["line"], found["reason"]) == ([], None)

    run = {"record": record_id, "player": ann.id}
    for closed in (
        get(friend, review),
        get(stranger, review),
        get(stranger, f"records/{record_id}/reviews/{stranger.id}"),
        ann.request("POST", "/api/challenges", **run),
        ann.create_room(practice=True, resume=run | {"seq": 0}),
    ):
        with pytest.raises(Refusal, match="secret"):
            await closed


async def test_a_week_sums_its_days_a_bot_is_only_on_its_groups_board_and_a_streak_grows(
    server_at, guest
):
    server = server_at("2031-01-04T12:00Z")  # A Saturday.
    ann, bob = await guest("Ann", on=server), await guest("Bob", on=server)
    bot = await guest("Robot", on=server, bot=True)
    group = await ann.request("POST", "/api/groups", name="Club")
    await bot.request("POST", f"/api/invitations/{group['invitation']}")
    for day, scores in ((4, {ann: 5, bob: 9, bot: 52}), (5, {ann: 6}), (6, {ann: 2})):
        server.set_clock(f"2031-01-0{day}T12:00Z")
        await asyncio.gather(*(play_daily(server, who, n, who is bot) for who, n in scores.items()))

    week = await get(bob, "daily/2031-01-01/leaderboard?span=week")
    assert (week["first_day"], week["last_day"]) == ("2030-12-30", "2031-01-05")
    assert rows(week) == [("Ann", 1, 11), ("Bob", 2, 9)]
    assert rows(await get(bob, "daily/today/leaderboard?span=week")) == [("Ann", 1, 2)]
    club = f"daily/2031-01-04/leaderboard?group={group['id']}"
    assert rows(await get(ann, club)) == [("Robot", 1, 52), ("Ann", 2, 5)]
    assert rows(await get(ann, f"{club}&span=week")) == [("Robot", 1, 52), ("Ann", 2, 11)]
    with pytest.raises(Refusal, match="not in such a group"):
        await get(bob, club)
    assert [(await get(who, "daily"))["streak"] for who in (ann, bob)] == [3, 1]


async def test_a_daily_at_a_programs_speed_is_only_on_its_groups_boards(server, guest):
    ann = await guest("Ann")
    group = await form_group(ann)
    await play_daily(server, ann, 52, at_once=True)
    assert (await get(ann, "daily"))["result"]["too_quick"]
    assert (await get(ann, "players/me/profile"))["bests"] == []
    for span in ("day", "week"):
        assert (await get(ann, f"daily/today/leaderboard?span={span}"))["you"] is None
    boards = f"daily/today/leaderboard?group={group['id']}"
    for span in ("day", "week", "month", "all"):
        assert rows(await get(ann, f"{boards}&span={span}")) == [("Ann", 1, 52)]
    assert (await get(ann, boards))["you"]["program"]
