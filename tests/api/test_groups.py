import pytest
from websockets import ConnectionClosed

from canfield_client import Refusal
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
