"""Merging through a running server, with its sockets and its command line."""

import pytest

from canfield_client import Refusal
from tests.admins import make_admin
from tests.servers import admin
from tests.sockets import eventually


async def link_to(client):
    return (await client.request("POST", "/api/players/me/link-code"))["code"]


async def who_is(client):
    return (await client.request("GET", "/api/session"))["player"]["id"]


async def rounds_of(client):
    return (await client.request("GET", "/api/players/me/rounds"))["total"]


async def test_a_guest_is_brought_along_once_their_run_is_over_and_keeps_their_seat(race, guest):
    stray, rival = await race("Stray", "Rival", rounds=2)
    ann = await guest("Ann")
    body = {"secret": await link_to(ann), "bring_along": True}
    with pytest.raises(Refusal, match="round is being played"):
        await stray.client.request("POST", "/api/session", **body)
    for seat in (stray, rival):
        await seat.finish()
    await rival.phase("results")
    with pytest.raises(Refusal, match="wrong"):
        await stray.client.request("POST", "/api/session", **body | {"secret": "BCD234FGH"})
    assert await who_is(stray.client) == stray.id

    await stray.client.request("POST", "/api/session", **body)
    assert await who_is(stray.client) == ann.id
    await stray.until(lambda: stray.room.you == ann.id)
    await rival.until(lambda: {row.name for row in rival.room.match.table} == {"Ann", "Rival"})

    async def has_the_round():
        return await rounds_of(ann) == 1

    await eventually(has_the_round)


async def test_an_admin_is_never_brought_along(server, guest):
    mum, gran = await guest("Mum"), await guest("Gran")
    await make_admin(server, mum.id)
    with pytest.raises(Refusal, match="Only an admin's page"):
        await mum.request("POST", "/api/session", secret=await link_to(gran), bring_along=True)


async def test_the_command_line_merges_two_who_sit_in_one_room(server, race):
    old, ann = await race("Old", "Ann")
    for seat in (old, ann):
        await seat.finish()
    await ann.phase("results")
    await admin(server, "merge", old.id, ann.id)
    assert await who_is(old.client) == ann.id
    assert await rounds_of(ann.client) == 1
    async with ann.client.join(ann.code) as seat:
        assert [each.name for each in seat.room.lobby.seats if each.presence == "here"] == ["Ann"]
        assert old.id not in seat.room.model_dump_json()
