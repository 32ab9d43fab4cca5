"""Open leaderboards follow the log of changes."""

import asyncio
import json
from datetime import date

import pytest
from redis.asyncio import Redis

from canfield_race.features import rounds
from canfield_race.features.daily.store import EVERYTHING, LOG_LENGTH, BoardChanges
from canfield_race.features.leaderboards.rules import Span
from canfield_race.features.leaderboards.service import Boards, Query
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.rounds import FollowUp
from canfield_race.storage.database import open_database
from canfield_race.wire.from_client import Rename
from tests.daily import play_daily
from tests.servers import admin
from tests.sockets import bare_socket, next_of


@pytest.fixture
async def today(server_at, stack):
    server = server_at("2031-01-01T12:00Z")
    return server, await stack.enter_async_context(open_database(server.redis_url))


def rename(client, name):
    return client.request("PATCH", "/api/players/me", name=name)


async def test_a_repeated_follow_up_tells_the_boards_in_case_the_first_did_not(today, guest):
    server, db = today
    ann = await guest(on=server)
    record = await play_daily(server, ann, 3)
    before = await BoardChanges(db).since("")
    await rounds.follow_up(db, FollowUp("ROOM", record, None))
    assert (await BoardChanges(db).since(before.cursor)).subjects == {ann.id}


async def test_a_process_that_falls_behind_the_log_takes_everything_to_have_changed(today):
    changes = BoardChanges(today[1])
    await changes.announce("first")
    cursor = (await changes.since("")).cursor
    await asyncio.gather(*(changes.announce(str(n)) for n in range(LOG_LENGTH - 1)))
    assert len((await changes.since(cursor)).subjects) == LOG_LENGTH - 1
    await changes.announce("one too many")
    assert (await changes.since(cursor)).subjects == {EVERYTHING}


async def test_a_change_whose_message_is_lost_still_reaches_an_open_board(today, guest):
    server, _ = today
    ann = await guest("Ann", on=server)
    await play_daily(server, ann, 3)
    async with bare_socket(ann, "daily") as board, Redis.from_url(server.redis_url) as redis:
        await next_of(board, "leaderboard")
        await redis.execute_command("ACL", "SETUSER", "default", "-subscribe")
        assert await redis.client_kill_filter(_type="pubsub")
        await rename(ann, "Annie")
        assert (await next_of(board, "leaderboard"))["you"]["name"] == "Annie"
        assert await redis.pubsub_channels() == []


async def test_after_a_change_only_that_members_row_is_read_again_and_only_once(
    today, guest, monkeypatch
):
    server, db = today
    ann, bob = await guest("Ann", on=server), await guest("Bob", on=server)
    await asyncio.gather(play_daily(server, ann, 3), play_daily(server, bob, 2))
    boards, query = Boards(db), Query(Span.day(date(2031, 1, 1)), (ann.id, bob.id))
    await boards.read(query, ann.id)
    person, read = PlayerStore.person, []
    monkeypatch.setattr(PlayerStore, "person", lambda s, who: read.append(who) or person(s, who))

    await rename(bob, "Robert")
    for board in await asyncio.gather(*(boards.read(query, ann.id) for _ in range(50))):
        assert [entry.name for entry in board.standings] == ["Ann", "Robert"]
    assert read == [bob.id]


async def test_a_group_that_has_ended_has_an_empty_board(today):
    """The live board reads it when the last member leaves with their page open."""
    query = Query(Span.day(date(2031, 1, 1)), members=(), group="ended")
    assert (await Boards(today[1]).read(query, None)).total == 0


async def test_a_change_that_was_never_announced_shows_once_the_caches_expire(
    today, guest, monkeypatch
):
    server, db = today
    ann, boards, span = await guest("Ann", on=server), Boards(db), Span.day(date(2031, 1, 1))
    await boards.entrants(span, [ann.id])
    await PlayerStore(db).update(ann.id, name="Annie")
    monkeypatch.setattr("canfield_race.features.leaderboards.service.CACHE_LIFETIME_S", 0)
    assert (await boards.entrants(span, [ann.id]))[ann.id].person.name == "Annie"


async def test_a_read_that_fails_is_not_cached(today, guest, monkeypatch):
    server, db = today
    ann, boards, span = await guest("Ann", on=server), Boards(db), Span.day(date(2031, 1, 1))

    async def away(*_):
        raise ConnectionError

    with monkeypatch.context() as patch:
        patch.setattr(PlayerStore, "person", away)
        with pytest.raises(ConnectionError):
            await boards.entrants(span, [ann.id])
    assert (await boards.entrants(span, [ann.id]))[ann.id].person.name == "Ann"


async def test_a_new_name_changes_the_public_boards_only_for_one_who_has_played(today, guest):
    server, db = today
    ann, bob = await guest("Ann", on=server), await guest("Bob", on=server)
    await play_daily(server, ann, 3)
    before = (await BoardChanges(db).since("")).cursor
    group = await ann.request("POST", "/api/groups", name="Club")
    await bob.request("POST", f"/api/invitations/{group['invitation']}")
    await rename(bob, "Robert")
    await rename(ann, "Ann")
    assert not (await BoardChanges(db).since(before)).public

    await rename(ann, "Annie")
    assert (await BoardChanges(db).since(before)).public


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
