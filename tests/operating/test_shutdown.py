import asyncio
import json
import socket
from contextlib import suppress

import psutil
import pytest
from redis import Redis
from websockets import ConnectionClosed

from tests.games import DECK, WINNING_LINE
from tests.servers import alive
from tests.sockets import bare_socket, eventually, next_of, until


async def stall(server, client, path):
    """A socket that reads nothing, once the server holds bytes that it can't send there."""
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 256)  # Keeps the server's buffer small.
    raw.connect(("127.0.0.1", server.port))
    stalled = await bare_socket(client, path, sock=raw, ping_interval=None)
    await next_of(stalled, "room")
    stalled.transport.pause_reading()
    stalled.transport.write(b"".join([b"\x89\xfd\0\0\0\0" + b"." * 125] * 4000))  # Pings.
    await stalled.send('{"type": "rename", "name": "Stalled"}')
    return stalled


@pytest.mark.parametrize("workers", [1, 2])
async def test_a_stop_sends_1012_keeps_every_acknowledged_move_and_leaves_nothing_behind(
    server, start_server, guest, workers
):
    leaving = start_server(redis_url=server.redis_url, workers=workers)
    ann, bob = await guest(on=leaving), await guest(on=leaving)
    code = (await ann.create_room(deck=DECK, practice=True)).code
    lobby = (await bob.create_room(public=True)).code
    stalled = await stall(leaving, bob, f"rooms/{lobby}")

    async def renamed():
        return (await bob.request("GET", "/api/session"))["player"]["name"] == "Stalled"

    await eventually(renamed)
    racing = await bare_socket(ann, f"rooms/{code}")
    await next_of(racing, "room", phase="racing")
    family = psutil.Process(leaving.process.pid).children(recursive=True)

    acknowledged = 0
    with suppress(ConnectionClosed):
        for seq, move in enumerate(WINNING_LINE[:-1]):
            await racing.send(
                json.dumps({"type": "moves", "round": 1, "seq": seq, "moves": [move]})
            )
            if seq == 10:
                leaving.process.terminate()
            acknowledged = (await next_of(racing, "ack"))["seq"]
            await asyncio.sleep(0.03)  # A person's pace, within the limit on frames.
    await racing.wait_closed()
    await asyncio.to_thread(leaving.process.wait)
    stalled.transport.abort()

    assert racing.close_code == 1012
    assert (leaving.process.returncode, leaving.errors) == (0, "")
    await until(lambda: not any(map(alive, family)))
    with Redis.from_url(server.redis_url) as redis:
        assert not redis.exists(f"room:{{{code}}}:presence", f"room:{{{lobby}}}:presence")
        assert not redis.hexists("public", lobby)
    ann.url = server.url
    async with ann.join(code) as seat:
        assert seat.room.seq >= acknowledged >= 10
        assert seat.room.moves == WINNING_LINE[: seat.room.seq]
