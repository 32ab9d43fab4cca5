"""Which attempt at a challenge is open, and which is listed."""

import asyncio
import re
from datetime import UTC, datetime

import pytest
from redis.asyncio import Redis

from canfield_client import Client
from canfield_race.features.deals.store import ATTEMPT_ROOM, ATTEMPTS, KNOWN_DEALS
from canfield_race.wire.profiles import Export
from tests import moderating
from tests.challenges import add_attempt, add_rivals_attempt
from tests.daily import THURSDAY, WEDNESDAY, play_daily
from tests.games import DECK, line_to
from tests.sockets import eventually


@pytest.fixture
def server(server_at):
    """A server whose clock can be turned past each countdown."""
    return server_at(f"{WEDNESDAY}T12:00Z")


def turn_clock(server, moment_ms):
    server.set_clock(datetime.fromtimestamp(moment_ms / 1000, UTC).isoformat())


async def offer(client, record, player):
    challenge = await client.request("POST", "/api/challenges", record=record, player=player)
    return f"/api/challenges/{challenge['id']}"


async def attempt(client, path):
    return (await client.request("POST", f"{path}/attempt"))["code"]


async def play(server, client, path, *moves, finish=True):
    """Plays on in the client's attempt, and returns the room as it then is."""

    async def running():
        return (await client.request("GET", path))["running"]

    async with client.join(await attempt(client, path)) as seat:
        await seat.until(lambda: seat.room.clock)
        if seat.room.phase == "countdown":
            turn_clock(server, seat.room.clock.starts_at + 50)
            await eventually(running)
        await seat.phase("racing")
        await seat.play(*moves[seat.room.seq :])
        if finish:
            await seat.finish()
            await seat.phase("results")
        return seat.room


def listed(challenge):
    return [(each["name"], each["cards"], each["outcome"]) for each in challenge["attempts"]]


async def test_an_open_attempt_is_resumed_and_a_later_one_is_shown_only_to_its_player(
    server, race, guest
):
    [ann] = await race("Ann", deck=DECK, practice=True)
    await ann.play(*line_to(6))
    await ann.finish()
    path = await offer(ann.client, (await ann.phase("results")).record, ann.id)
    bob = await guest("Bob")
    async with Client(server.url, bob.token) as laptop:
        [code] = set(await asyncio.gather(*(attempt(each, path) for each in [bob, laptop] * 4)))
    assert (await bob.request("GET", path))["running"] is None

    await play(server, bob, path, *line_to(3), finish=False)
    assert (await bob.request("GET", path))["running"]["code"] == await attempt(bob, path) == code
    assert (await play(server, bob, path, *line_to(4))).standings[1].cards == 4
    shown = await bob.request("GET", path)
    assert (listed(shown), shown["running"], shown["unlisted"]) == (
        [("Bob", 4, "lost")],
        None,
        None,
    )

    again = await play(server, bob, path, *line_to(9))
    [shown] = (await bob.request("GET", "/api/challenges"))["challenges"]
    assert listed(shown) == [("Bob", 4, "lost")]
    assert (shown["unlisted"]["record"], shown["unlisted"]["outcome"]) == (again.record, "won")
    assert (shown["tried"], shown["beaten"], shown["own"]) == (1, 0, shown["attempts"][0])
    assert (await ann.client.request("GET", path))["unlisted"] is None

    expired = await attempt(bob, path)
    async with Redis.from_url(server.redis_url) as redis:
        await redis.delete(f"room:{{{expired}}}:log")
    assert await attempt(bob, path) != expired


async def test_an_abandoned_attempt_is_listed_and_whoever_knows_the_deal_is_not(
    server, race, guest
):
    ann, rival = await race("Ann", "Rival", deck=DECK)
    await ann.play(*line_to(6))
    await asyncio.gather(ann.finish(), rival.finish())
    record = (await ann.phase("results")).record
    spectator, bob, cat = await guest(), await guest("Bob"), await guest("Cat")
    path, rivals = await offer(spectator, record, ann.id), await offer(spectator, record, rival.id)
    await play(server, cat, rivals)
    turn_clock(
        server, (await play(server, bob, path, *line_to(7), finish=False)).clock.ends_at + 50
    )
    assert listed(await bob.request("GET", path)) == [("Bob", 7, "won")]

    for client in (ann.client, rival.client, spectator, cat):
        assert (await client.request("GET", path))["knows_deal"]
        await play(server, client, path, *line_to(8))
        shown = (await client.request("GET", "/api/challenges"))["challenges"][0]
        assert (listed(shown), shown["unlisted"]["cards"]) == ([("Bob", 7, "won")], 8)
    assert not (await (await guest()).request("GET", path))["knows_deal"]


async def test_whoever_played_a_daily_knows_the_deal_of_a_challenge_from_it(server, guest):
    ann, bob = await guest(), await guest()
    record, _ = await asyncio.gather(play_daily(server, ann, 3), play_daily(server, bob, 1))
    server.set_clock(f"{THURSDAY}T12:00Z")
    path = await offer(ann, record, ann.id)
    await play(server, bob, path)
    assert listed(await ann.request("GET", path)) == []


async def test_knowing_a_deal_follows_it_through_links_and_retries_and_counts_once(
    server, race, guest, redis
):
    ann, bob = await race("Ann", "Bob", deck=DECK)
    await ann.play(*line_to(2))
    await asyncio.gather(ann.finish(), bob.finish())
    record = (await ann.phase("results")).record
    cat, dan, eve = await guest("Cat"), await guest("Dan"), await guest("Eve")
    anns = await offer(ann.client, record, ann.id)
    cats = await offer(cat, (await play(server, cat, anns, *line_to(3))).record, cat.id)
    await dan.create_room(practice=True, resume={"record": record, "player": ann.id, "seq": 0})
    await play(server, eve, anns, finish=False)
    await redis.delete(KNOWN_DEALS(bob.id))  # It is made again from his history.

    for client in (bob.client, dan):
        assert (await client.request("GET", cats))["knows_deal"]
    for client in (bob.client, dan, eve):
        await play(server, client, cats, *line_to(4))
    assert listed(await cat.request("GET", cats)) == []

    await play(server, cat, anns, *line_to(9))
    profile = await cat.request("GET", "/api/players/me/profile")
    assert (profile["rounds"], profile["wins"], profile["win_streak"]) == (1, 1, 1)
    assert [(row["rounds"], row["typical_cards"]) for row in profile["progress"]] == [(1, 3)]
    rounds = (await cat.request("GET", "/api/players/me/rounds"))["results"]
    assert [(each["repeat"], each["won"]) for each in rounds] == [(True, False), (False, True)]


@pytest.fixture
async def offered(race):
    """A player, and the path of the challenge to beat their run of three cards."""
    [ann] = await race("Ann", deck=DECK, practice=True)
    await ann.play(*line_to(3))
    await ann.finish()
    return ann.client, await offer(ann.client, (await ann.phase("results")).record, ann.id)


async def test_the_list_its_counts_and_the_export_follow_bans_strikes_and_names(
    server, offered, guest, db, redis
):
    (ann, path), bob, cat = offered, await guest("Bob"), await guest("Cat")
    record = (await play(server, bob, path, *line_to(5))).record
    await play(server, cat, path, *line_to(2))
    bobs, cats = ("Bob", 5, "won"), ("Cat", 2, "lost")

    async def check(*attempts):
        [exported] = (await ann.request("GET", "/api/players/me/export"))["challenges"]
        for shown in (await ann.request("GET", path), exported):
            assert listed(shown) == list(attempts)
            assert (shown["tried"], shown["beaten"]) == (len(attempts), int(bobs in attempts))

    await moderating.set_banned(db, bob.id, True)
    await check(cats)
    await moderating.set_struck(db, bob.id, record, True)
    await moderating.set_banned(db, bob.id, False)
    await check(cats)
    shown = await bob.request("GET", path)
    assert (shown["own"], shown["unlisted"]["record"]) == (None, record)
    await play(server, bob, path, *line_to(9))  # A struck attempt is still spent.
    await check(cats)
    await moderating.set_struck(db, bob.id, record, False)
    await check(cats, bobs)

    await cat.request("PATCH", "/api/players/me", name="Kit")
    await check(("Kit", 2, "lost"), bobs)
    assert not re.search("Bob|Cat", str(await redis.hvals(ATTEMPTS(path.rpartition("/")[2]))))


async def test_whoever_made_a_challenge_still_knows_its_deal_after_months_away(race, guest, redis):
    [ann], spectator = await race("Ann", deck=DECK, practice=True), await guest()
    await ann.finish()
    path = await offer(spectator, (await ann.phase("results")).record, ann.id)
    assert await redis.delete(KNOWN_DEALS(spectator.id))
    assert (await spectator.request("GET", path))["knows_deal"]


async def test_a_deleted_player_leaves_no_room_of_an_attempt_that_they_never_began(
    server, offered, guest, redis
):
    (_, path), bob = offered, await guest()
    await asyncio.gather(attempt(bob, path), attempt(bob, "/api/daily"))
    assert len(await redis.keys(ATTEMPT_ROOM("*", bob.id))) == 2
    await bob.request("DELETE", "/api/players/me")

    async def is_forgotten():
        return not await redis.keys(f"*{bob.id}*")

    await eventually(is_forgotten)


async def test_attempts_are_paged_with_totals_and_all_exported(offered, guest, db):
    (ann, path), bob, many = offered, await guest(), 150
    challenge = path.rpartition("/")[2]
    await add_attempt(db, challenge, bob.id, at=0, won=True)
    rivals = (add_rivals_attempt(db, challenge, n, won=n % 5 == 0) for n in range(1, many))
    players = [bob.id, *await asyncio.gather(*rivals)]

    pages = [await bob.request("GET", f"{path}?offset={n}") for n in range(0, many, 100)]
    assert [each["player"] for page in pages for each in page["attempts"]] == players[::-1]
    counts_only = await bob.request("GET", f"{path}?limit=0")
    assert counts_only["attempts"] == []
    for page in [*pages, counts_only]:
        assert (page["tried"], page["beaten"], page["own"]["at"]) == (many, many // 5, 0)
    [exported] = Export(**await ann.request("GET", "/api/players/me/export")).challenges
    assert [each.player for each in exported.attempts] == players[::-1]
