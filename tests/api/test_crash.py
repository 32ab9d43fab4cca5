import asyncio
import json
import os
import signal
from datetime import UTC, datetime

import httpx
from redis.asyncio import Redis

from canfield_race.engine.game import Game
from canfield_race.live.heartbeat import HEARTBEAT_MS, LAPSE_MS
from canfield_race.live.store import PRESENCE
from tests.games import DECK, WINNING_LINE
from tests.sockets import bare_socket, eventually, next_of, until


async def test_every_acknowledged_move_survives_kill_9(start_server, guest):
    server = start_server()
    players = [await guest(on=server) for _ in range(4)]
    path = f"rooms/{(await players[0].create_room(deck=DECK)).code}"
    sockets = [await bare_socket(player, path) for player in players]
    for socket in sockets:
        await next_of(socket, "room")
    await sockets[0].send('{"type": "start"}')
    acknowledged = [0] * len(sockets)

    async def play(index, socket):
        await next_of(socket, "room", phase="racing")
        for seq, move in enumerate(WINNING_LINE):
            await socket.send(
                json.dumps({"type": "moves", "round": 1, "seq": seq, "moves": [move]})
            )
            acknowledged[index] = (await next_of(socket, "ack"))["seq"]
            if sum(acknowledged) == 200:  # The other three have moves on their way.
                server.kill()

    await asyncio.gather(*map(play, range(4), sockets), return_exceptions=True)
    assert server.process.returncode == -signal.SIGKILL
    server.start()

    for player, seq in zip(players, acknowledged, strict=True):
        async with bare_socket(player, path) as socket:
            room = await next_of(socket, "room", phase="racing")
        assert seq <= room["seq"] <= seq + 1
        assert tuple(room["moves"]) == WINNING_LINE[: room["seq"]]
        board = Game.deal(DECK).replay(room["moves"])[0].board
        assert room["board"]["reserve_top"] == board.reserve_top


async def test_clients_return_unaided_and_finish_their_race(start_server, race):
    server = start_server()
    ann, bob = await race("Ann", "Bob", on=server, deck=DECK)
    await ann.play(*WINNING_LINE[:50])
    server.kill()
    playing = asyncio.create_task(ann.play(*WINNING_LINE[50:]))
    await asyncio.to_thread(server.start)
    await playing
    await bob.finish()
    await bob.phase("results")
    assert (await bob.client.record(bob.code, 1)).runs[0].moves == WINNING_LINE


async def test_a_killed_private_redis_is_restarted_with_every_move(start_server, guest):
    """Bare sockets never send a move again, so what comes back can only be what Redis kept."""
    server = start_server()
    ann = await guest(on=server)
    path = f"rooms/{(await ann.create_room(deck=DECK, practice=True)).code}"
    moves = list(WINNING_LINE[:50])
    async with bare_socket(ann, path) as socket, Redis.from_url(server.redis_url) as redis:
        redis_id = (await redis.info())["process_id"]
        await next_of(socket, "room", phase="racing")
        for seq, move in enumerate(moves):
            await socket.send(
                json.dumps({"type": "moves", "round": 1, "seq": seq, "moves": [move]})
            )
            await next_of(socket, "ack", seq=seq + 1)
        os.kill(redis_id, signal.SIGKILL)

    # A second server has no replica in memory, and must read the room from the new Redis.
    async with httpx.AsyncClient(timeout=30) as http:

        async def healthy():
            return (await http.get(f"{server.url}/healthz")).is_success

        await until(lambda: server.logged("Restarting Redis"))
        await eventually(healthy)
    ann.url = start_server(redis_url=server.redis_url).url
    async with bare_socket(ann, path) as socket:
        assert (await next_of(socket, "room"))["moves"] == moves


async def test_the_private_redis_ends_with_a_killed_server(start_server, guest):
    server = start_server()
    # The day's deal is found by a search process, which would complain if orphaned half started.
    await (await guest(on=server)).request("POST", "/api/daily/attempt")
    socket = server.data_dir / "redis.sock"
    assert socket.exists()
    server.kill()
    assert await until(lambda: not socket.exists())


async def test_two_processes_serve_one_room(start_server, server, guest, stack):
    other = start_server(redis_url=server.redis_url)
    ann, bob = await guest("Ann"), await guest("Bob", on=other)
    code = (await ann.create_room(deck=DECK)).code
    seats = [await stack.enter_async_context(player.join(code)) for player in (ann, bob)]
    await seats[0].start()

    async def win(seat):
        await seat.phase("racing")
        for start in range(0, len(WINNING_LINE), 3):
            await seat.play(*WINNING_LINE[start : start + 3])
        return await seat.phase("results")

    first, second = await asyncio.gather(*map(win, seats))
    assert first.standings == second.standings
    assert [run.moves for run in (await bob.record(code, 1)).runs] == [WINNING_LINE] * 2


async def test_only_the_seats_of_a_dead_process_lapse(server_at, guest, stack):
    """The three servers share a clock, which is turned on by one heartbeat at a time."""
    server = server_at("2030-01-01T12:00:00Z")
    sound, doomed = (server_at("2030-01-01T12:00:00Z", redis_url=server.redis_url) for _ in "ab")
    redis = await stack.enter_async_context(Redis.from_url(server.redis_url))
    players = [
        await guest(name, on) for name, on in (("Ann", server), ("Bob", sound), ("Cy", doomed))
    ]
    code = (await players[0].create_room(deck=DECK)).code
    ann, bob, _ = [await stack.enter_async_context(player.join(code)) for player in players]
    await ann.until(lambda: len(ann.room.lobby.seats) == 3)
    doomed.kill()

    async def heartbeats_since(moment):
        return [int(at) for at in await redis.hvals(PRESENCE(code)) if int(at) >= moment]

    async def both_have_beaten():
        return len(await heartbeats_since(now)) == 2

    now = max(await heartbeats_since(0))
    for _ in range(LAPSE_MS // HEARTBEAT_MS):
        now += HEARTBEAT_MS + 1000
        server.set_clock(datetime.fromtimestamp(now / 1000, UTC).isoformat())
        await eventually(both_have_beaten)
    await ann.until(lambda: ann.room.lobby.seats[2].presence == "reconnecting")
    assert [seat.presence for seat in ann.room.lobby.seats[:2]] == ["here", "here"]
    assert ann.refusals == bob.refusals == []
