import asyncio

import pytest
from websockets import ConnectionClosed

from canfield_client import Refusal
from tests import moderating
from tests.daily import THURSDAY, WEDNESDAY, play_daily
from tests.jobs import jobs_done
from tests.sockets import bare_socket, next_of


@pytest.fixture
async def club(guest):
    people = [await guest(name) for name in ("Ann", "Bob", "Cat")]
    group = await people[0].request("POST", "/api/groups", name=" <b>Club</b> ")
    for person in people[1:] * 2:
        await person.request("POST", f"/api/invitations/{group['invitation'].upper()}")
    return f"/api/groups/{group['id']}", group, *people


async def test_an_invitation_shows_only_the_name_and_size_until_it_is_accepted(club, guest):
    path, group, *_ = club
    stranger = await guest()
    shown = await stranger.request("GET", f"/api/invitations/{group['invitation']}")
    assert shown == {"id": group["id"], "name": "<b>Club</b>", "size": 3}
    for method, closed in (("GET", path), ("POST", f"/api/invitations/{group['id']}-guess")):
        with pytest.raises(Refusal) as refusal:
            await stranger.request(method, closed)
        assert refusal.value.code == "no_such_group"


async def test_only_the_owner_removes_and_who_is_removed_stays_out_until_a_new_link(club):
    path, group, ann, bob, cat = club
    with pytest.raises(Refusal, match="owner"):
        await bob.request("DELETE", f"{path}/members/{cat.id}")
    async with bare_socket(cat, f"daily?group={group['id']}") as board:
        await next_of(board, "leaderboard")
        await ann.request("DELETE", f"{path}/members/{cat.id}")
        with pytest.raises(ConnectionClosed, match="4403"):
            await next_of(board, "nothing")
    assert await cat.request("GET", "/api/groups") == {"groups": []}
    with pytest.raises(Refusal, match="removed"):
        await cat.request("POST", f"/api/invitations/{group['invitation']}")

    renewed = await ann.request("POST", f"{path}/invitation")
    with pytest.raises(Refusal, match="no longer works"):
        await cat.request("POST", f"/api/invitations/{group['invitation']}")
    assert (await cat.request("POST", f"/api/invitations/{renewed['invitation']}"))["size"] == 3


async def test_ownership_passes_on_and_a_group_ends_with_its_last_member(club, redis):
    path, group, ann, bob, cat = club
    await ann.request("DELETE", f"{path}/members/{ann.id}")
    assert (await cat.request("GET", path))["owner"] == bob.id
    for member in (bob, cat):
        await member.request("DELETE", f"{path}/members/{member.id}")
    assert not await redis.exists(f"group:{group['id']}")


async def test_a_player_is_in_at_most_twenty_groups(guest):
    ann = await guest()
    for number in range(20):
        await ann.request("POST", "/api/groups", name=str(number))
    with pytest.raises(Refusal, match="at most 20 groups"):
        await ann.request("POST", "/api/groups", name="One more")


async def test_joining_and_making_many_groups_at_once_stops_at_the_limit(guest):
    ann, bob, cy = await guest(), await guest(), await guest()
    made = [await each.request("POST", "/api/groups", name="Tea") for each in (bob, cy) * 12]
    tries = [ann.request("POST", f"/api/invitations/{each['invitation']}") for each in made]
    tries += [ann.request("POST", "/api/groups", name="Mine") for _ in range(3)]
    answers = await asyncio.gather(*tries, return_exceptions=True)
    assert [each.code for each in answers if isinstance(each, Exception)] == ["too_many_groups"] * 7
    assert len((await ann.request("GET", "/api/groups"))["groups"]) == 20

    # Being removed from a group frees its place, and following a link again takes none.
    joined = next(each for each in answers if isinstance(each, dict) and each["owner"] == bob.id)
    await ann.request("POST", f"/api/invitations/{joined['invitation']}")
    await bob.request("DELETE", f"/api/groups/{joined['id']}/members/{ann.id}")
    await ann.request("POST", "/api/groups", name="Mine")


async def test_a_deleted_members_rows_stay_on_the_groups_boards_as_anonymous(server_at, guest):
    server = server_at(f"{WEDNESDAY}T12:00Z")
    ann, bob = await guest("Ann", on=server), await guest("Bob", on=server)
    bot = await guest("Bot", on=server, bot=True)
    group = await ann.request("POST", "/api/groups", name="Club")
    for member in (bob, bot):
        await member.request("POST", f"/api/invitations/{group['invitation']}")
    await asyncio.gather(*map(play_daily, [server] * 3, (ann, bot, bob), (6, 4, 2)))
    server.set_clock(f"{THURSDAY}T12:00Z")
    for leaver in (ann, bot):
        await leaver.request("DELETE", "/api/players/me")
    await jobs_done(server.redis_url)

    async def board(day, span):
        path = f"/api/daily/{day}/leaderboard?span={span}&group={group['id']}"
        rows = (await bob.request("GET", path))["standings"]
        assert not {ann.id, bot.id} & {row["player"] for row in rows}
        return [(row["rank"], row["name"], row["cards"]) for row in rows]

    kept = [(1, "Anonymous", 6), (2, "Anonymous", 4), (3, "Bob", 2)]
    assert await board(WEDNESDAY, "day") == await board(THURSDAY, "week") == kept
    assert await board(THURSDAY, "day") == []
    shown = await bob.request("GET", f"/api/groups/{group['id']}")
    assert (shown["owner"], shown["size"]) == (bob.id, 1)


async def test_a_member_can_be_watched_only_while_their_cards_are_out(server, club):
    path, _, ann, bob, cat = club

    async def watchable():
        members = (await ann.request("GET", path))["members"]
        return [member["name"] for member in members if member["watch_code"]]

    codes = [(await each.request("POST", "/api/daily/attempt"))["code"] for each in (bob, cat)]
    async with bob.join(codes[0]) as playing, cat.join(codes[1]):
        await playing.start()
        await asyncio.gather(playing.phase("racing"), play_daily(server, ann, 1))
        assert await watchable() == ["Bob"]
        await playing.finish()
        await playing.phase("results")
        assert await watchable() == []


async def test_a_group_is_handed_over_or_passed_on_but_never_to_a_banned_member(club, db):
    path, _, ann, bob, cat = club
    await moderating.set_banned(db, bob.id, True)
    with pytest.raises(Refusal, match="banned"):
        await ann.request("POST", f"{path}/owner", player=bob.id)
    assert (await ann.request("POST", f"{path}/owner", player=cat.id))["owner"] == cat.id
    with pytest.raises(Refusal, match="owner"):
        await ann.request("POST", f"{path}/owner", player=ann.id)
    await cat.request("POST", f"{path}/owner", player=ann.id)

    await moderating.set_banned(db, ann.id, True)
    assert (await cat.request("POST", f"{path}/invitation"))["owner"] == cat.id
    await moderating.set_banned(db, ann.id, False)
    assert (await ann.request("GET", path))["owner"] == cat.id
