"""Every open leaderboard is read again when the count of changes moves, so it must move rarely."""

import json
from types import SimpleNamespace

import pytest

from canfield_race.community import results
from canfield_race.store.store import open_store
from canfield_race.wire.from_client import Rename
from tests.daily import play_daily
from tests.servers import admin
from tests.sockets import bare_socket, next_of


@pytest.fixture
async def today(server_at, stack):
    server = server_at("2031-01-01T12:00Z")
    return server, await stack.enter_async_context(open_store(server.redis_url))


def rename(client, name):
    return client.request("PATCH", "/api/players/me", name=name)


async def test_keeping_a_daily_again_tells_the_boards_in_case_the_first_try_did_not(today, guest):
    server, store = today
    record = await store.records.even_if_secret(await play_daily(server, await guest(on=server), 3))
    before = await store.leaderboards.changes()
    await results.keep(store, SimpleNamespace(challenge=None), record)
    assert await store.leaderboards.changes() == before + 1


async def test_a_new_name_or_group_is_a_change_only_for_one_who_has_played(today, guest):
    server, store = today
    ann, bob = await guest("Ann", on=server), await guest("Bob", on=server)
    await play_daily(server, ann, 3)
    before = await store.leaderboards.changes()
    group = await ann.request("POST", "/api/groups", name="Club")
    await bob.request("POST", f"/api/invitations/{group['invitation']}")
    await rename(bob, "Robert")
    await rename(ann, "Ann")
    assert await store.leaderboards.changes() == before

    await rename(ann, "Annie")
    assert await store.leaderboards.changes() == before + 1


async def test_a_run_that_ends_after_midnight_is_announced_though_todays_page_is_the_same(
    today, guest
):
    server, _ = today
    ann = await guest(on=server)
    async with ann.join((await ann.request("POST", "/api/daily/attempt"))["code"]) as seat:
        server.set_clock("2031-01-01T23:59Z")
        await seat.start()
        await seat.phase("racing")
        server.set_clock("2031-01-02T00:01Z")
        async with bare_socket(ann, "daily") as board:
            await next_of(board, "leaderboard", first_day="2031-01-02")
            await seat.finish()
            assert json.loads(await board.recv()) == {"type": "leaderboards_changed"}


async def test_a_name_that_is_changed_back_over_one_socket_is_a_change(server, room):
    [ann] = await room("Ann")
    await play_daily(server, ann.client, 1)
    async with bare_socket(ann.client, "daily") as board:
        await next_of(board, "leaderboard")
        for name in ("Annie", "Ann"):
            await ann.send(Rename(name=name))
            assert (await next_of(board, "leaderboard"))["you"]["name"] == name


async def test_a_groups_open_board_follows_a_bot_a_newcomer_a_strike_and_a_ban(server, guest):
    bot, ann = await guest(bot=True), await guest()
    group = await bot.request("POST", "/api/groups", name="Club")
    await play_daily(server, ann, 3)
    async with bare_socket(bot, f"daily?group={group['id']}") as board:
        await next_of(board, "leaderboard", total=0)
        await play_daily(server, bot, 2)
        await next_of(board, "leaderboard", total=1)
        await ann.request("POST", f"/api/invitations/{group['invitation']}")
        day = (await next_of(board, "leaderboard", total=2))["first_day"]
        await admin(server, "strike", bot.id, day)
        await next_of(board, "leaderboard", total=1)
        await admin(server, "ban", ann.id)
        await next_of(board, "leaderboard", total=0)
