"""Places where a former name, a deleted player's id or an expired guest could linger."""

import asyncio
from types import SimpleNamespace

import httpx
import pytest
from starlette.requests import HTTPConnection

from canfield_race.api import quotas
from canfield_race.features import accounts
from canfield_race.features.duties import nothing
from canfield_race.features.groups import room as group_room
from canfield_race.features.lobby.sockets import take_seat
from canfield_race.features.players import service as players
from canfield_race.features.players.store import GUEST_LIFETIME_S, PLAYER, PlayerStore
from canfield_race.features.players.visit_store import VisitStore
from canfield_race.features.profiles.store import MENTIONS
from canfield_race.live import room_log
from canfield_race.live.store import LOG, LogStore
from canfield_race.maintenance.rooms import open_rooms
from canfield_race.room import new_rooms
from canfield_race.room.commands import Join
from canfield_race.room.room import SocketId
from canfield_race.settings import ServerSettings
from canfield_race.wire.lobby import NewRoom
from tests.clubs import Club
from tests.games import DECK, line_to
from tests.jobs import jobs_done
from tests.live.test_replica import Listener
from tests.matches import Night
from tests.sockets import bare_socket, eventually, next_of

ME = "/api/players/me"


async def log_lacks(redis, code, word):
    async def lacks():
        return word not in str(await redis.xrange(LOG(code)))

    await eventually(lacks)


@pytest.mark.parametrize(("method", "name"), [("PATCH", "Newname"), ("DELETE", "Anonymous")])
async def test_a_room_that_was_never_entered_loses_the_old_name(server, guest, redis, method, name):
    ann = await guest("Oldname")
    codes = await ann.create_room(deck=DECK)
    await ann.request(method, ME, name="Newname")
    await jobs_done(server.redis_url)
    async with httpx.AsyncClient(base_url=server.url) as http:
        for path in (f"/api/rooms/{codes.code}/invitation", f"/r/{codes.code}"):
            assert "Oldname" not in (await http.get(path)).raise_for_status().text
    async with (await guest()).watch(codes.watch_code) as view:
        assert {seat.name for seat in view.room.lobby.seats} <= {name}
    await log_lacks(redis, codes.code, "Oldname")


async def test_a_log_that_is_slow_to_trim_loses_a_deleted_id_after_its_replica_has_ended(
    server, guest, db, redis, monkeypatch
):
    gone = await guest("Oldname")
    code = (await gone.create_room(deck=DECK)).code
    monkeypatch.setattr(room_log, "RECORDING_WAIT_S", 0)
    monkeypatch.setattr(LogStore, "trim", lambda *_: asyncio.Future())
    with open_rooms(db) as rooms:
        await accounts.erase(db, rooms, gone.id)
    for trace in ("Oldname", gone.id):
        await log_lacks(redis, code, trace)


@pytest.mark.parametrize("group_ends", [False, True])
async def test_a_groups_room_loses_the_id_of_a_removed_member_who_never_came_to_it(
    guest, redis, group_ends
):
    ann, gone = await guest("Ann"), await guest()
    club = await Club.of(ann, gone)
    code = await club.room()
    await club.ask("DELETE", f"/members/{gone.id}")
    if group_ends:
        await club.ask("DELETE", f"/members/{ann.id}")
    assert gone.id in str(await redis.xrange(LOG(code)))
    await gone.request("DELETE", ME)
    await log_lacks(redis, code, gone.id)


@pytest.mark.parametrize("leaves_first", [False, True])
async def test_the_room_of_an_ended_group_loses_the_id_of_a_last_member_who_never_came_to_it(
    guest, redis, leaves_first
):
    ann, gone = await guest("Ann"), await guest()
    club = await Club.of(ann, gone)
    code = await club.room()
    await club.ask("DELETE", f"/members/{ann.id}")
    assert gone.id in str(await redis.xrange(LOG(code)))
    if leaves_first:
        await club.ask("DELETE", f"/members/{gone.id}", by=gone)
    await gone.request("DELETE", ME)
    await log_lacks(redis, code, gone.id)


async def test_news_of_a_member_that_reaches_a_room_after_their_erasure_is_taken_back(
    server, guest, db, redis
):
    gone = await guest()
    club = await Club.of(gone)
    code = await club.room()

    async def slow_ratings(_):
        await gone.request("DELETE", ME)
        await jobs_done(server.redis_url)
        return {gone.id: 1500}

    with open_rooms(db) as rooms:
        assert await group_room.update(db, rooms, club.id, slow_ratings) is None
    await log_lacks(redis, code, gone.id)


@pytest.mark.parametrize("way", ["a seat", "a new room"])
async def test_a_player_who_is_deleted_on_their_way_into_a_room_is_erased_from_it(
    server, guest, db, redis, way
):
    ann, gone = await guest("Ann"), await guest("Oldname")
    code = (await ann.create_room(deck=DECK)).code
    # The server knows who is asking before the deletion, and reaches the room only after it.
    caller = (await PlayerStore(db).get(gone.id)).player
    await gone.request("DELETE", ME)
    await jobs_done(server.redis_url)
    request = HTTPConnection({"type": "http", "client": ("127.0.0.1", 1)})
    with open_rooms(db) as rooms:
        app = SimpleNamespace(db=db, rooms=rooms, settings=ServerSettings())
        if way == "a seat":
            socket = SimpleNamespace(request=request, viewer=Listener(), listen=nothing)
            await take_seat(code, socket, caller, app)
        else:
            room = new_rooms.as_requested(caller, NewRoom(), None, None, db.clock.now())
            code = (await quotas.create_room(request, app, room)).code

    await jobs_done(server.redis_url)
    assert await redis.keys(f"*{gone.id}*") == []
    for trace in ("Oldname", gone.id):
        await log_lacks(redis, code, trace)


async def test_two_players_who_are_erased_at_once_both_leave_the_log(guest, db, redis):
    ann, bob = await guest(), await guest()
    code = (await ann.create_room(deck=DECK)).code
    with open_rooms(db) as rooms:
        async with rooms.open(code) as replica:
            await replica.submit(Join(bob.id, "Bob", SocketId("here", 1)))
            await asyncio.gather(
                players.erase_from_room(ann.id, "one-deleted", replica),
                players.erase_from_room(bob.id, "two-deleted", replica),
            )
            await replica.trimmed()
    log = str(await redis.xrange(LOG(code)))
    assert (ann.id in log, bob.id in log) == (False, False)


async def test_racing_a_ghost_is_no_visit_of_its_players(race, guest, db):
    [ann] = await race("Ann", deck=DECK, practice=True)
    await ann.play("d")
    await ann.finish()
    run = {"record": (await ann.phase("results")).record, "player": ann.id}
    challenge = await ann.client.request("POST", "/api/challenges", **run)
    visited = await VisitStore(db).latest(ann.id)
    attempt = await (await guest()).request("POST", f"/api/challenges/{challenge['id']}/attempt")
    assert await VisitStore(db).latest(ann.id) == visited
    assert await VisitStore(db).codes(ann.id) == [ann.code, attempt["code"]]


async def test_a_room_that_is_entered_again_during_an_erasure_stays_listed_for_the_next(guest, db):
    ann = await guest()
    again, _ = [(await ann.create_room(deck=DECK)).code for _ in range(2)]

    async def leave(replica):
        if replica.room.code == again:
            await VisitStore(db).add(ann.id, again)
        return replica.room

    with open_rooms(db) as rooms:
        await players.leave_rooms(db, rooms, ann.id, leave)
    assert await VisitStore(db).codes(ann.id) == [again]


async def test_a_rename_that_is_sent_again_is_done_once(guest):
    ann = await guest("Ann")
    codes = await ann.create_room(deck=DECK)
    async with bare_socket(ann, f"rooms/{codes.code}") as socket:

        async def rename():
            await socket.send('{"type": "rename", "id": "once", "name": "First"}')
            await next_of(socket, "done", id="once")

        await rename()
        await ann.request("PATCH", ME, name="Second")
        await rename()
    assert (await ann.request("GET", "/api/session"))["player"]["name"] == "Second"
    async with ann.watch(codes.watch_code) as view:
        assert view.room.lobby.seats[0].name == "Second"


@pytest.mark.parametrize("when", ["during the round", "after it"])
async def test_a_deleted_rival_is_only_an_alias_whose_run_can_be_beaten(server, race, redis, when):
    ann, bob = await race("Ann", "Bob", deck=DECK)
    await bob.play(*line_to(3))
    await bob.finish()
    if when == "during the round":
        await bob.client.request("DELETE", ME)
    await ann.play("d")
    await ann.finish()
    record = (await ann.phase("results")).record
    if when == "after it":
        await ann.client.request("GET", f"/api/records/{record}/reviews/{bob.id}")
        await bob.client.request("DELETE", ME)

    await ann.until(lambda: bob.id not in ann.room.model_dump_json())
    await jobs_done(server.redis_url)
    winner = ann.room.standings[0]
    assert winner.name == "Anonymous"
    dare = await ann.client.request("POST", "/api/challenges", record=record, player=winner.player)
    assert dare["cards"] == 3
    [result] = (await ann.client.request("GET", f"{ME}/rounds"))["results"]
    assert result["rivals"] == {winner.player: 1}
    assert await redis.keys(f"*{bob.id}*") == []
    await log_lacks(redis, ann.code, bob.id)


async def test_a_guest_who_never_started_expires_with_all_that_is_theirs(guest, db, redis):
    ann, bob = await guest(), await guest()
    night = Night(db, ann.id, bob.id)
    night.deal()
    night.play(ann.id, *line_to(3))
    night.finish(ann.id)
    night.wait(600)
    await night.record()
    theirs = await redis.keys(f"{PLAYER(bob.id)}*")
    assert MENTIONS(bob.id) in theirs
    for key in theirs:
        assert 0 < await redis.ttl(key) <= GUEST_LIFETIME_S, key

    await redis.expire(MENTIONS(bob.id), 60)
    await bob.request("GET", "/api/session")
    assert await redis.ttl(MENTIONS(bob.id)) > 60
    await bob.request("POST", "/api/groups", name="Club")
    assert [await redis.ttl(kind(bob.id)) for kind in (PLAYER, MENTIONS)] == [-1, -1]
