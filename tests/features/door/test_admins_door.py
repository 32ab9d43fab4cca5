"""How each player came, and the two ways in that an admin can shut."""

import pytest

from canfield_client import Client, Refusal
from canfield_race.features.players.store import PLAYER, PlayerStore
from canfield_race.maintenance.backup import back_up
from canfield_race.storage.database import open_database
from tests.jobs import jobs_done
from tests.operating.sample import restore_from

DOOR = "/api/admin/door"


@pytest.fixture
def arrive(stack):
    """Gives a new player's client, or else the case of the refusal."""

    async def new_guest(server, name=None, **how):
        client = await stack.enter_async_context(Client(server.url))
        try:
            client.id = (await client.become_guest(name, **how)).id
        except Refusal as refusal:
            return refusal.params["case"]
        return client

    return new_guest


@pytest.fixture
async def home(outside, start_server, stack, arrive):
    """A private server, its database, and its admin."""
    server = start_server(redis_url=outside.url, passphrase="plum jam")
    db = await stack.enter_async_context(open_database(outside.url))
    ann = await arrive(server, "Ann", passphrase="plum jam")
    await PlayerStore(db).update(ann.id, admin=1)
    return server, db, ann


async def test_newcomers_are_listed_with_their_way_in_until_the_inviter_is_deleted(home, arrive):
    server, db, ann = home
    bob = await arrive(server, "Bob", invitation=(await ann.create_room()).code)
    group = await bob.request("POST", "/api/groups", name="Club")
    cy = await arrive(server, "Cy", invitation=group["invitation"])
    await arrive(server, "Di", invitation="BBB-BBB-BBB", passphrase="plum jam")

    async def listed():
        came = [(p["name"], p["arrival"]) for p in (await ann.request("GET", DOOR))["newcomers"]]
        return [(name, how["way"], how["inviter"] and how["inviter"]["name"]) for name, how in came]

    assert await listed() == [
        ("Di", "passphrase", None),
        ("Cy", "invitation", "Bob"),
        ("Bob", "invitation", "Ann"),
        ("Ann", "passphrase", None),
    ]
    export = await cy.request("GET", "/api/players/me/export")
    assert export["arrival"]["inviter"] == {"player": bob.id, "name": "Bob"}

    await bob.request("DELETE", "/api/players/me")
    await jobs_done(server.redis_url)
    assert (await listed())[1:] == [("Cy", "invitation", "Anonymous"), ("Ann", "passphrase", None)]
    assert bob.id not in str(await db.redis.call("HGETALL", PLAYER(cy.id)))


async def test_ended_invitations_stay_ended_and_an_owner_can_make_a_new_one(home, arrive, tmp_path):
    server, db, ann = home
    group, room = await ann.request("POST", "/api/groups", name="Club"), await ann.create_room()
    path = f"/api/groups/{group['id']}"
    assert not group["invitation_ended"]
    await back_up(db, tmp_path / "before")
    await ann.request("DELETE", f"{DOOR}/invitations")
    assert (await ann.request("GET", "/api/admin/log"))["deeds"][0]["action"] == "end_invitations"
    await restore_from(tmp_path / "before", db)

    for invitation in (group["invitation"], room.code):
        assert await arrive(server, invitation=invitation) == "ended"
    assert (await ann.request("GET", path))["invitation_ended"]
    renewed = await ann.request("POST", f"{path}/invitation")
    assert not renewed["invitation_ended"]
    assert (await arrive(server, invitation=renewed["invitation"])).id
    assert (await arrive(server, passphrase="plum jam")).id


async def test_a_stopped_passphrase_admits_nobody_on_any_process_until_it_is_changed(
    home, arrive, start_server, tmp_path
):
    server, db, ann = home
    await back_up(db, tmp_path / "before")
    await ann.request("DELETE", f"{DOOR}/passphrase")
    await restore_from(tmp_path / "before", db)
    assert (await ann.request("GET", DOOR))["passphrase_stopped"]
    assert (await arrive(server, invitation=(await ann.create_room()).code)).id

    same = start_server(redis_url=server.redis_url, passphrase="Plum  Jam")
    assert "An admin has stopped this passphrase" in same.greeting
    changed = start_server(redis_url=server.redis_url, passphrase="quince")
    assert (await arrive(changed, passphrase="quince")).id
    for old in (server, same):
        assert await arrive(old, passphrase="plum jam") == "stopped"


async def test_a_stop_outlasts_the_restore_of_another_stores_backup(
    outside, start_redis, stack, tmp_path
):
    live, other = [
        await stack.enter_async_context(open_database(redis.url))
        for redis in (outside, start_redis())
    ]
    for db, passphrase in ((live, "plum jam"), (other, "quince")):
        await db.address.remember_passphrase(passphrase)
        await db.address.stop_passphrase()
    await back_up(other, tmp_path / "other")
    await restore_from(tmp_path / "other", live)
    stopped = [await live.address.is_stopped(each) for each in ("plum jam", "quince", "fig")]
    assert stopped == [True, True, False]


async def test_an_open_server_has_nothing_to_shut(guest, db):
    ann = await guest("Ann")
    await PlayerStore(db).update(ann.id, admin=1)
    door = await ann.request("GET", DOOR)
    assert (door["private"], door["passphrase_stopped"]) == (False, False)
    assert [p["arrival"]["way"] for p in door["newcomers"] if p["player"] == ann.id] == ["open"]
    for way in ("invitations", "passphrase"):
        with pytest.raises(Refusal, match="no passphrase"):
            await ann.request("DELETE", f"{DOOR}/{way}")
