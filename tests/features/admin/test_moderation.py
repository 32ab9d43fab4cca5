"""What an admin does to players and groups."""

import pytest

from canfield_client import Client, Refusal
from canfield_race.features.players.rules import is_called, search_for
from canfield_race.features.players.store import PLAYER
from canfield_race.storage import random_id
from canfield_race.wire.from_client import Rename
from tests.admins import make_admin
from tests.daily import form_group, play_daily
from tests.jobs import jobs_done
from tests.sockets import until

ID = "3f2a" + "0" * 20


@pytest.fixture
async def mum(server, guest):
    mum = await guest("Mum")
    await make_admin(server, mum.id)
    return mum


async def refusal_of(asking):
    with pytest.raises(Refusal) as refused:
        await asking
    return refused.value.code


async def deeds_of(admin):
    deeds = (await admin.request("GET", "/api/admin/log"))["deeds"]
    own = [each for each in deeds if each["by"] and each["by"]["player"] == admin.id]
    return [(each["action"], each["player"] and each["player"]["name"]) for each in reversed(own)]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" JOSE\r\n", "José"),
        ("muller", "Müller"),
        ("mueller", "Müller"),
        ("strasse", "Straße"),
        ("soren lukasz", "Łukasz Søren"),
        ("o'brien", "O\u2019Brien"),
        ("maryann", "Mary-Ann"),
        ("\uff41\uff4e\uff4e", "Joanna"),
        ("さくら", "サクラ"),
        ("ｻｸﾗ", "さくら"),
        ("小明", "王小明"),
        ("🦊", "Fox 🦊"),
        ("ann #3F2A", "Ann"),
        (ID, "Ann"),
    ],
)
def test_a_name_is_found_as_people_type_it(typed, name):
    assert search_for(typed)(ID, name)
    assert not search_for(typed)("9" * 24, "Bob")


def test_a_player_is_called_only_by_their_whole_name_or_their_tag():
    assert all(is_called(text, ID, "Ann Lee") for text in ("ann lee", "Ann Lee #3f2a", "#3F2A"))
    assert not any(is_called(text, ID, "Ann Lee") for text in ("Ann", "", "Bob #3f2a", "#3"))
    assert is_called("???", ID, "???")
    assert not is_called("", ID, "???")


async def test_players_are_paged_with_the_whole_name_first(mum, guest, server):
    word = random_id()[:8] + "o"  # With a vowel, it is never masked as a code.
    exact, *others = [await guest(word + end) for end in ("", " a", " b", " gone")]
    await others.pop().request("DELETE", "/api/players/me")
    await form_group(exact)
    await play_daily(server, exact, 1)
    await jobs_done(server.redis_url)

    pages = [
        await mum.request("GET", f"/api/admin/players?q={word}&limit=2&offset={offset}")
        for offset in (0, 2)
    ]
    found = [row for page in pages for row in page["players"]]
    assert [page["total"] for page in pages] == [3, 3]
    assert [row["player"] for row in found] == [exact.id, others[1].id, others[0].id]
    row = found[0]
    assert (row["results"], row["groups"][0]["name"], len(row["devices"])) == (1, "Club", 1)
    assert row["arrival"]["at"] <= row["seen"] <= pages[0]["now"]


async def test_opening_a_page_counts_as_being_seen(mum, guest, redis):
    ann = await guest("Ann")
    await redis.hset(PLAYER(ann.id), "seen", 1)
    await ann.request("GET", "/api/session")
    row = await mum.request("GET", f"/api/admin/players/{ann.id}")
    assert int(await redis.hget(PLAYER(ann.id), "seen")) == row["seen"] > 1


async def test_a_kept_name_holds_until_an_admin_frees_it(mum, room):
    rude, host = await room("Rude", "Host")
    path = f"/api/admin/players/{rude.id}/name"
    await mum.request("POST", path, name="Polite")

    def rename():
        return rude.client.request("PATCH", "/api/players/me", name="Rude")

    assert await refusal_of(rename()) == "name_kept"
    async with rude.client.join(rude.code) as again:
        await again.send(Rename(name="Rude"))
        await again.until(lambda: again.refusals)
        assert [each.code for each in again.refusals] == ["name_kept"]
    await until(lambda: [seat.name for seat in host.room.lobby.seats] == ["Polite", "Host"])

    await mum.request("POST", path, name="Polite", keep=False)
    assert (await rename())["name"] == "Rude"
    assert await deeds_of(mum) == [("rename", "Rude"), ("free_name", "Rude")]


async def test_a_sign_in_link_ends_with_its_makers_rights(mum, guest, server, stack, redis):
    dad, ann = await guest("Dad"), await guest("Ann")
    await mum.request("POST", f"/api/admin/players/{dad.id}/admin")
    assert await redis.ttl(PLAYER(dad.id)) == -1
    first, second = [await dad.request("POST", f"/api/admin/players/{ann.id}/link") for _ in "12"]
    phone = await stack.enter_async_context(Client(server.url))
    assert (await phone.request("POST", "/api/session", secret=first["code"]))["id"] == ann.id

    await mum.request("DELETE", f"/api/admin/players/{dad.id}/admin")
    assert await redis.ttl(PLAYER(dad.id)) > 0
    for used in (first, second):
        signing_in = phone.request("POST", "/api/session", secret=used["code"])
        assert await refusal_of(signing_in) == "no_such_secret"


async def test_an_admin_cannot_remove_themselves(mum):
    for method, end in (("POST", "/ban"), ("DELETE", "/admin"), ("DELETE", "")):
        asking = mum.request(method, f"/api/admin/players/{mum.id}{end}")
        assert await refusal_of(asking) == "not_to_yourself"
    assert await deeds_of(mum) == []


async def test_each_action_is_done_and_logged_and_a_deletion_leaves_no_name(
    mum, guest, race, server
):
    (seat,) = await race("Ann")
    await seat.finish()
    await seat.phase("results")
    await jobs_done(server.redis_url)
    ann, bob = seat.client, await guest("Bob")
    group, path = await form_group(bob, ann), f"/api/admin/players/{ann.id}"

    [result] = (await mum.request("GET", f"{path}/results"))["results"]
    for method, struck in (("POST", True), ("DELETE", False)):
        await mum.request(method, f"{path}/results/{result['id']}/strike")
        assert (await ann.request("GET", "/api/players/me/rounds"))["results"][0][
            "struck"
        ] is struck

    owner = f"/api/admin/groups/{group['id']}/owner"
    assert await refusal_of(mum.request("POST", owner, player=mum.id)) == "no_such_player"
    await mum.request("POST", owner, player=ann.id)
    assert (await bob.request("GET", f"/api/groups/{group['id']}"))["owner"] == ann.id

    await mum.request("POST", f"{path}/ban")
    assert await refusal_of(ann.request("GET", "/api/session")) == "banned"
    assert await refusal_of(mum.request("POST", f"{path}/admin")) == "lift_ban"
    await mum.request("DELETE", f"{path}/ban")

    actions = ["strike", "lift_strike", "change_owner", "ban", "lift_ban"]
    assert await deeds_of(mum) == [(action, "Ann") for action in actions]
    export = await ann.request("GET", "/api/players/me/export")
    assert [deed["action"] for deed in export["moderation"]] == actions
    assert mum.id not in str(export)

    await mum.request("DELETE", path)
    await jobs_done(server.redis_url)
    assert await refusal_of(mum.request("GET", path)) == "no_such_player"
    assert await deeds_of(mum) == [*((action, "Anonymous") for action in actions), ("delete", None)]
    assert ann.id not in str(await mum.request("GET", "/api/admin/log"))
