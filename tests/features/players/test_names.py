"""A player has one name and one emoji everywhere."""

import asyncio

import httpx
import pytest

from canfield_client import Refusal
from canfield_race.api.quotas import RENAMES_PER_MINUTE
from canfield_race.features import moderation
from canfield_race.features.records.verifying import audit, compare
from canfield_race.maintenance.rooms import open_rooms
from canfield_race.wire.from_client import Mute, Say
from tests.daily import play_daily
from tests.games import DECK
from tests.moderating import set_banned
from tests.servers import admin

ME = "/api/players/me"


@pytest.mark.parametrize("by", ["player", "operator"])
async def test_a_new_name_reaches_all_that_was_played_under_the_old_one(server, race, by):
    ann, bob = await race("Oldname", "Bob", deck=DECK)
    await ann.send(Say(text="hello"))
    daily, *_ = await asyncio.gather(play_daily(server, ann.client, 2), ann.finish(), bob.finish())
    record = (await bob.phase("results")).record
    challenge = await ann.client.request("POST", "/api/challenges", record=record, player=ann.id)
    ghost = await bob.client.request("POST", f"/api/challenges/{challenge['id']}/attempt")
    group = await ann.client.request("POST", "/api/groups", name="Club")

    if by == "player":
        await ann.client.request("PATCH", ME, name="Newname")
    else:
        assert await admin(server, "rename", ann.id, "Newname") == "They are now Newname.\n"

    paths = (
        f"/api/records/{record}",
        f"/api/records/{daily}",
        f"/api/rooms/{ann.code}/rounds/1",
        f"/api/challenges/{challenge['id']}",
        f"/api/daily/today/leaderboard?group={group['id']}",
        f"{ME}/export",
        f"/replay/{daily}",
        f"/challenge/{challenge['id']}",
        f"/r/{ann.code}",
    )
    headers = {"Authorization": f"Bearer {ann.client.token}"}
    async with httpx.AsyncClient(base_url=server.url, headers=headers) as http:
        shown = {path: (await http.get(path)).text for path in paths}
    for watch_code in (bob.room.watch_code, ghost["watch_code"]):
        async with bob.client.watch(watch_code) as view:
            shown[watch_code] = view.room.model_dump_json()
    assert [
        where for where, text in shown.items() if "Oldname" in text or "Newname" not in text
    ] == []
    assert list(audit(await bob.client.record(bob.code, 1))) == []


async def test_renames_that_cross_each_other_and_a_rounds_close_end_in_one_name(race):
    [ann] = await race("Ann", deck=DECK, practice=True)
    renames = (ann.client.request("PATCH", ME, name=f"Name {n}") for n in range(8))
    await asyncio.gather(*renames, ann.finish())
    await ann.phase("results")
    name = (await ann.client.request("GET", "/api/session"))["player"]["name"]
    async with ann.client.watch(ann.room.watch_code) as view:
        assert view.room.lobby.seats[0].name == view.room.standings[0].name == name
    assert (await ann.client.record(ann.code, 1)).runs[0].name == name


async def test_a_loop_of_renames_is_cut_off_for_that_player_alone(guest):
    ann, bob = await guest(), await guest()
    for number in range(RENAMES_PER_MINUTE):
        await ann.request("PATCH", ME, name=str(number))
    with pytest.raises(Refusal, match="too often"):
        await ann.request("PATCH", ME, name="Again")
    assert (await bob.request("PATCH", ME, name="Bob"))["name"] == "Bob"


async def test_a_muted_players_new_name_reaches_the_room_only_when_they_are_unmuted(room):
    ann, bob = await room("Ann", "Bob")
    await ann.send(Mute(player=bob.id))
    await bob.client.request("PATCH", ME, name="Rob")
    await ann.send(Say(text="quiet now"))
    await ann.until(lambda: ann.room.chat)
    assert ann.room.lobby.seats[1].name == "Bob"
    await ann.send(Mute(player=bob.id, muted=False))
    await ann.until(lambda: ann.room.lobby.seats[1].name == "Rob")


async def test_an_emoji_is_shown_everywhere_until_a_mute_or_a_ban(server, race, db):
    ann, bob = await race("Ann", "Bob", deck=DECK, rounds=1)
    await bob.play("d")
    await asyncio.gather(play_daily(server, bob.client, 2), ann.finish(), bob.finish())
    results = await ann.phase("results")
    file = await ann.client.record(ann.code, 1)
    group = await ann.client.request("POST", "/api/groups", name="Club")
    await bob.client.request("POST", f"/api/invitations/{group['invitation']}")
    paths = (
        f"/api/records/{results.record}",
        f"/api/matches/{results.match.id}",
        f"/api/groups/{group['id']}",
        f"/api/daily/today/leaderboard?group={group['id']}",
    )

    async def showing():
        return [path for path in paths if "🦊" in str(await ann.client.request("GET", path))]

    def on_seat(emoji):
        return ann.until(lambda: ann.room.lobby.seats[1].emoji == emoji)

    await bob.client.request("PUT", f"{ME}/emoji", emoji=" 🦊 ")
    await on_seat("🦊")
    assert await showing() == list(paths)
    assert (await bob.client.request("GET", f"{ME}/export"))["profile"]["player"]["emoji"] == "🦊"
    assert compare(file, await ann.client.record(ann.code, 1)) == ([], [])
    for muted in (True, False):
        await ann.send(Mute(player=bob.id, muted=muted))
        await on_seat(None if muted else "🦊")
    async with bob.client.join((await ann.client.create_room()).code) as elsewhere:
        await elsewhere.until(lambda: elsewhere.room.lobby.seats[1].emoji == "🦊")
    await set_banned(db, bob.id, True)
    await on_seat(None)
    assert await showing() == []


async def test_an_emoji_outlasts_a_merge_but_not_a_name_that_must_be_kept(guest, db):
    old, stays = await guest(), await guest()
    await old.request("PUT", f"{ME}/emoji", emoji="🐸")
    with open_rooms(db) as rooms:
        await moderation.merge(db, rooms, None, old.id, stays.id)
        assert (await stays.request("GET", "/api/session"))["player"]["emoji"] == "🐸"
        await moderation.rename(db, rooms, None, stays.id, "Polite", keep=True)
    with pytest.raises(Refusal, match="chose your name"):
        await stays.request("PUT", f"{ME}/emoji", emoji="🐸")
    assert "emoji" not in (await stays.request("GET", "/api/session"))["player"]
