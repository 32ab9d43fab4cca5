import asyncio
import socket

import pytest
import uvicorn
from uvicorn.server import ServerState
from websockets import ConnectionClosed
from websockets.asyncio.client import connect

from canfield_race.api.transport import socket_connection
from canfield_race.api.transport.socket import Sender
from canfield_race.api.transport.socket_connection import SocketConnection
from canfield_race.wire.errors import Close
from tests.sockets import until

FRAME = "x" * 1024
LARGE = FRAME * 900
"""This is far more than the kernel holds for the connection."""


@pytest.fixture
async def link(monkeypatch):
    """A sender, its connection, and the client at the other end."""
    monkeypatch.setattr(socket_connection, "LINGER_S", 600)
    loop, state = asyncio.get_running_loop(), ServerState()
    accepted, over = loop.create_future(), asyncio.Event()

    async def app(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        accepted.set_result(scope["state"]["connection"])
        await over.wait()

    ours, theirs = socket.socketpair()
    ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    config = uvicorn.Config(app, log_config=None, ws_ping_interval=None)
    await loop.connect_accepted_socket(lambda: SocketConnection(config, state, {}), ours)
    async with connect("ws://test", sock=theirs, compression=None, proxy=None) as client:
        connection = await accepted
        yield Sender(connection), connection, client
    over.set()
    await asyncio.gather(*state.tasks)


async def all_read_by(client):
    frames = []
    try:
        while True:
            frames.append(await client.recv())
    except ConnectionClosed as closed:
        return [*frames, (closed.rcvd.code, closed.rcvd.reason)]


async def test_a_client_that_keeps_reading_gets_frames_of_any_size_in_order(link):
    sender, _, client = link
    for number in map(str, range(3)):
        sender.send(LARGE)
        sender.send(number)
        assert [await client.recv(), await client.recv()] == [LARGE, number]
    sender.send(LARGE)
    sender.close(Close.LEFT, "Bye")
    sender.send("too late")
    assert await all_read_by(client) == [LARGE, (Close.LEFT, "Bye")]


async def test_a_client_that_is_always_a_little_behind_is_kept(link):
    sender, connection, client = link
    sender.send(LARGE)
    for _ in range(10):
        sender.send(FRAME * 100)
        while connection.unsent_bytes() > len(FRAME) * 50:  # noqa: ASYNC110
            await asyncio.sleep(0)
        assert connection.unsent_bytes()
    sender.close(Close.LEFT, "Bye")
    assert await all_read_by(client) == [LARGE, *[FRAME * 100] * 10, (Close.LEFT, "Bye")]


async def test_a_client_that_stops_reading_is_dismissed_past_256_kib(link):
    sender, _, client = link
    for frame in [LARGE, *[FRAME] * 300]:
        sender.send(frame)
    why = Close.TRY_AGAIN, "More than 256 KiB went unread."
    assert await all_read_by(client) == [LARGE, *[FRAME] * 257, why]


async def test_a_client_that_has_gone_is_no_trouble_to_the_sender(link):
    sender, connection, client = link
    await client.close()
    sender.send(LARGE)
    sender.close(Close.LEFT, "Bye")
    await sender.closing
    assert connection.unsent_bytes() == 0


async def test_frames_are_taken_in_order_whether_or_not_one_has_to_wait(link):
    _, connection, client = link
    taken = []

    async def slowly(frame):
        for _ in range(20):
            await asyncio.sleep(0)
        taken.append(frame)

    def take(frame):
        return slowly(frame) if frame == "slow" else taken.append(frame)

    await client.send("early")
    reading = asyncio.create_task(connection.read_frames(take))
    expected = ["early"]
    for first in ("slow", "é", b"bytes", ["in ", "parts"], "", "quick"):
        await until(lambda: taken == expected)
        for frame in (first, "next", "slow", "last"):
            await client.send(frame)
            expected.append("in parts" if isinstance(frame, list) else frame)
    await client.close()
    await reading
    assert taken == expected


async def test_a_failure_in_taking_a_frame_reaches_the_reader(link):
    _, connection, client = link
    reading = asyncio.create_task(connection.read_frames(int))
    await client.send("no number")
    with pytest.raises(ValueError, match="no number"):
        await reading
