"""Redis down, full, back with an older log or holding something broken; a server that was dead."""

import asyncio
import json
import shutil

import httpx
import pytest
from websockets import ConnectionClosed

from canfield_client import Refusal
from canfield_race.storage.jobs import AT_ONCE
from canfield_race.wire.from_client import Say
from tests.daily import play_daily
from tests.faults.people import insist
from tests.faults.stage import frozen
from tests.games import DECK, WINNING_LINE, line_to
from tests.servers import Server
from tests.sockets import bare_socket, eventually, next_of


def down(redis):
    redis.kill()
    return redis.start


def full(redis):
    redis.client.config_set("maxmemory", 1)
    return lambda: redis.client.config_set("maxmemory", 0)


@pytest.mark.parametrize("trouble", [down, full])
async def test_players_are_told_and_recover_unaided(outside, on, race, stack, trouble):
    ann, bob = await race("Ann", "Bob", on=on, deck=DECK)
    spectator = await stack.enter_async_context(bob.client.watch(bob.room.watch_code))
    board = await stack.enter_async_context(bare_socket(bob.client, "daily"))
    await next_of(board, "leaderboard")
    await ann.play(*WINNING_LINE[:20])

    mend = trouble(outside)
    playing = asyncio.create_task(ann.play(*WINNING_LINE[20:]))
    for viewer in (ann, bob, spectator):
        await viewer.until(lambda: viewer.refusals)  # noqa: B023
        assert viewer.refusals[0].code == "unavailable"
    assert ann.run.stored == 20
    async with httpx.AsyncClient(base_url=on.url) as http:
        response = await http.post("/api/players")
    assert (response.status_code, response.headers["retry-after"]) == (503, "2")
    assert "can't reach its storage" in response.json()["message"]
    with pytest.raises(Refusal, match="can't reach its storage"):
        await bob.client.join(bob.code).__aenter__()

    await asyncio.to_thread(mend)
    await playing
    await bob.finish()
    assert (await spectator.phase("results")).standings[0].cards == 52
    assert (await bob.client.record(bob.code, 1)).runs[0].moves == WINNING_LINE

    # The leaderboard's pushes and the revocations have outlived it too.
    await play_daily(on, ann.client, 1)
    await next_of(board, "leaderboard", total=1)
    await bob.client.request("DELETE", "/api/players/me")
    await next_of(board, "refused", code="recalled")


@pytest.mark.parametrize("older_than", ["the moves", "the seat"])
async def test_idle_racers_repair_an_older_log(outside, on, race, guest, stack, older_than):
    ann, bob = await race("Ann", "Bob", on=on, deck=DECK)
    cy = await guest("Cy", on)
    await ann.play(*line_to(3))
    log = f"room:{{{ann.code}}}:log"
    older = outside.client.dump(log)
    if older_than == "the seat":  # The older log has another socket for Ann, and no seat for Cy.
        ann._socket.transport.abort()
        latecomer = await stack.enter_async_context(cy.join(ann.code))
    await ann.play(*line_to(10)[len(line_to(3)) :])
    await ann.finish()

    outside.client.restore(log, 0, older, replace=True)
    await bob.until(lambda: bob.refusals)
    await bob.finish()
    await bob.phase("results")
    assert (await bob.client.record(bob.code, 1)).runs[0].moves == line_to(10)
    if older_than == "the seat":
        await latecomer.phase("results")


async def test_a_race_is_repaired_after_a_restart_that_lost_the_last_writes(outside, on, race):
    ann, bob = await race("Ann", "Bob", on=on, deck=DECK)
    files, copy = outside.folder / "appendonlydir", outside.folder / "earlier"
    with frozen(outside.process):
        shutil.copytree(files, copy)
    await ann.play(*WINNING_LINE)
    outside.kill()
    shutil.copytree(copy, files, dirs_exist_ok=True)
    await asyncio.to_thread(outside.start)
    await bob.until(lambda: bob.refusals)
    await bob.finish()
    await bob.phase("results")
    assert (await bob.client.record(bob.code, 1)).runs[0].moves == WINNING_LINE


async def test_after_a_redis_restart_broadcasts_resume_between_servers(
    outside, on, start_server, room, guest, stack
):
    [ann] = await room("Ann", on=on)
    elsewhere = await guest(on=start_server(redis_url=outside.url))
    spectator = await stack.enter_async_context(elsewhere.watch(ann.room.watch_code))
    outside.kill()
    await asyncio.to_thread(outside.start)
    await insist(lambda: elsewhere.request("GET", "/healthz"))
    # The polls would bring the news too, but late: both must be subscribed again.
    channel = f"room:{{{ann.code}}}:log"
    await eventually(
        lambda: asyncio.to_thread(lambda: outside.client.pubsub_numsub(channel)[0][1] == 2)
    )
    for text in ("one", "two", "three"):
        await ann.send(Say(text=text))
        await spectator.until(lambda: text in [line.text for line in spectator.room.chat])  # noqa: B023
    assert [line.text for line in spectator.room.chat] == ["one", "two", "three"]


async def test_broken_jobs_do_not_hold_up_the_queue_or_leak_into_the_log(outside, tmp_path, guest):
    server = Server(tmp_path, redis_url=outside.url).start()
    try:
        for n in range(AT_ONCE + 1):
            events = json.dumps([{"type": "deal_chosen", "deal": {"seed": "hush"}}])
            outside.client.xadd(f"room:{{B{n}}}:log", {"token": "t", "events": events}, id="1-0")
            outside.client.zadd(
                "due", {json.dumps({"job": "deadline", "code": f"B{n}", "round": 1}): 1}
            )
        outside.client.zadd("due", {"not a job": 1})
        ann = await guest(on=server)
        codes = await ann.create_room(deck=DECK, time_limit=5, start=True)
        async with ann.join(codes.code) as seat:
            await seat.phase("racing")
            await seat.play("d")

        async def rounds():
            return (await ann.request("GET", "/api/players/me/rounds"))["total"]

        assert await eventually(rounds) == 1
    finally:
        server.stop()
    assert "A room failed" in server.errors
    assert "hush" not in server.errors


async def test_a_round_that_was_due_while_the_server_was_dead_closes_once(start_server, race):
    server = start_server()
    ann, bob = await race("Ann", "Bob", on=server, deck=DECK, time_limit=5)
    await ann.play(*line_to(3))
    await bob.play("d")
    clock = ann.room.clock
    server.kill()
    await asyncio.sleep((clock.ends_at - ann.room.now) / 1000)
    await asyncio.to_thread(server.start)
    for seat in (ann, bob):
        room = await seat.phase("results")
        # An outage gives more time for a first move, and changes nothing else.
        assert room.clock.model_copy(update={"first_move_by": clock.first_move_by}) == clock
        assert [each.rounds for each in room.lobby.seats] == [1, 1]
        assert (await seat.client.request("GET", "/api/players/me/rounds"))["total"] == 1


@pytest.mark.parametrize(("tab", "close_code"), [("same", 1013), ("other", 4001)])
async def test_a_connection_that_arrives_late_is_no_takeover(guest, tab, close_code):
    ann = await guest()
    path = f"rooms/{(await ann.create_room()).code}"
    async with bare_socket(ann, f"{path}?tab=same") as live:
        await next_of(live, "room")
        async with bare_socket(ann, f"{path}?tab={tab}"):
            with pytest.raises(ConnectionClosed) as closed:
                await next_of(live, "room")
    assert closed.value.rcvd.code == close_code
