"""Clients that are too many, or that stop sending or reading. Each server's memory is capped."""

import asyncio
import json
import socket
import sys
from collections import Counter
from contextlib import suppress
from itertools import chain

import httpx
import psutil
import pytest
import uvicorn
from starlette.responses import StreamingResponse
from websockets import ConnectionClosed
from websockets.frames import Frame, Opcode

from canfield_client import Refusal
from canfield_race.api.transport.connection_limits import allow_more_open_files
from canfield_race.api.transport.http_connection import HttpConnection
from canfield_race.wire import limits
from canfield_race.wire.from_client import Say
from tests.games import DECK, line_to
from tests.servers import capped, serving
from tests.sockets import bare_socket, eventually, next_of, until


@pytest.fixture(autouse=True)
def _files_for_our_own_side():
    allow_more_open_files()


@pytest.fixture(scope="module")
def cramped(tmp_path_factory):
    """A server with low limits, and only 256 files."""
    with serving(
        tmp_path_factory.mktemp("data"),
        program=capped(files="-n 256"),
        max_sockets=5,
        max_sockets_per_address=3,
        new_players_limit="70/hour",
        new_rooms_limit="70/hour",
    ) as server:
        yield server


def narrow_socket(server):
    """With a small window, little that goes unread can hide in the kernel."""
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    narrow.connect(("127.0.0.1", server.port))
    return narrow


def holds(server, port):
    peers = psutil.Process(server.process.pid).net_connections("tcp")
    return port in [peer.raddr.port for peer in peers if peer.raddr]


async def test_a_class_and_a_thousand_spectators_fit_behind_one_address(room, stack, undisturbed):
    [ann] = await room("Ann")

    async def spectator():
        path = f"watch/{ann.room.watch_code}"
        watching = await bare_socket(ann.client, path, open_timeout=60, max_queue=None)
        stack.callback(watching.transport.abort)
        await next_of(watching, "room")
        return watching

    crowd = await asyncio.gather(*(spectator() for _ in range(1100)))
    await ann.send(Say(text="Welcome"))
    for watching in crowd:
        assert (await next_of(watching, "chat"))["lines"][0]["text"] == "Welcome"


async def test_sockets_are_limited_for_an_address_and_for_a_process(cramped, guest, stack):
    ann = await guest(on=cramped)

    async def first_message(address):
        opened = await stack.enter_async_context(bare_socket(ann, "daily", local_addr=(address, 0)))
        return opened, json.loads(await opened.recv()).get("message", "in")

    opened, answers = zip(
        *[await first_message(f"127.0.0.{n}") for n in (1, 1, 1, 1, 2, 2, 2)], strict=True
    )
    assert answers == (
        *["in"] * 3,
        "An address has at most 3 sockets open.",
        *["in"] * 2,
        "The server is full, with 5 sockets open.",
    )
    with pytest.raises(Refusal, match="at most 3 sockets"):
        await ann.join((await ann.create_room()).code).__aenter__()
    await opened[0].close()

    async def gets_in():
        return (await first_message("127.0.0.1"))[1] == "in"

    assert await eventually(gets_in)


async def test_a_flood_of_guests_and_rooms_stops_at_the_limit(cramped, guest):
    headers = {"Authorization": f"Bearer {(await guest(on=cramped)).token}"}
    elsewhere = httpx.AsyncHTTPTransport(local_address="127.0.0.3")
    async with httpx.AsyncClient(base_url=cramped.url, transport=elsewhere, timeout=60) as http:

        async def twenty(path):
            return [(await http.post(path, headers=headers)).status_code for _ in range(20)]

        for path in ("/api/players", "/api/rooms"):
            statuses = await asyncio.gather(*(twenty(path) for _ in range(5)))
            assert Counter(chain(*statuses)) == {200: 70, 429: 30}


async def test_a_socket_that_stops_reading_is_dropped_and_holds_nobody_up(server, race):
    """Ann's moves are stored and answered while the server is stuck writing to her rival."""
    ann, bob = await race("Ann", "Bob", deck=DECK)
    await bob.play(*"d" * 1280)  # Each refusal now carries a long run.
    deaf = await bare_socket(bob.client, f"rooms/{bob.code}", sock=narrow_socket(server))
    port = deaf.local_address[1]
    await next_of(deaf, "room")
    deaf.transport.pause_reading()
    illegal = json.dumps({"type": "moves", "round": 1, "seq": 1280, "moves": ["?"]})

    def bob_is_here():
        return ann.room.lobby.seats[1].presence == "here"

    # These refusals are more than the kernel holds for a narrow socket, and less than the limit.
    for _ in range(30):
        await deaf.send(illegal)
    await deaf.send('{"type": "say", "text": "Still here"}')
    await ann.until(lambda: ann.room.chat)
    await ann.play(*line_to(5))
    await ann.until(lambda: ann.room.standings[0].cards == 5)
    assert bob_is_here()

    with suppress(ConnectionClosed):
        for _ in range(60):
            await deaf.send(illegal)
    await ann.until(lambda: not bob_is_here())
    await until(lambda: not holds(server, port))
    deaf.transport.abort()


@pytest.mark.parametrize("reads", [False, True])
async def test_a_flood_of_pings_is_cut_off_before_their_pongs_can_pile_up(server, guest, reads):
    """A client that reads also answers the keepalive, so only the limit on bytes can drop it."""
    flooder = await bare_socket(await guest(), "daily", sock=narrow_socket(server), max_queue=None)
    port = flooder.local_address[1]
    if not reads:
        flooder.transport.pause_reading()
    flooder.transport.write(Frame(Opcode.PING, b"x" * 125).serialize(mask=True) * 50_000)
    await until(lambda: not holds(server, port))
    flooder.transport.abort()


def with_request_deadline(seconds):
    """The program, with only 256 files and another limit on an HTTP connection's life."""
    script = (
        f"from canfield_race.wire import limits; limits.HTTP_CONNECTION_S = {seconds}\n"
        "from canfield_race.cli import main; main()"
    )
    return [*capped(files="-n 256")[:-1], sys.executable, "-c", script]


async def unfinished_requests(server, stack, of_each_kind):
    half_a_body = b"POST /api/players HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{"
    readers = []
    for opening in (b"", b"GET / HT", half_a_body) * of_each_kind:
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        stack.callback(writer.close)
        writer.write(opening)
        readers.append(reader)
    return readers


async def assert_dropped(readers):
    for reader in readers:
        with suppress(ConnectionResetError):
            assert await reader.read() == b""


async def test_connections_that_never_finish_a_request_give_way(start_server, guest, stack):
    """They are more than the server has files for, and would shut everybody out."""
    server = start_server(program=with_request_deadline(3600))
    readers = await unfinished_requests(server, stack, of_each_kind=100)
    assert (await guest("Ann", server)).id
    await assert_dropped(readers[:200])


async def test_connections_that_never_finish_a_request_have_a_deadline(start_server, stack):
    server = start_server(program=with_request_deadline(3))
    await assert_dropped(await unfinished_requests(server, stack, of_each_kind=1))


async def test_a_long_answer_outlasts_the_deadline_while_it_is_read(monkeypatch):
    monkeypatch.setattr(limits, "HTTP_CONNECTION_S", 3)
    megabyte, count = b"x" * 2**20, 60
    app = StreamingResponse(iter([megabyte] * count))
    config = uvicorn.Config(app, port=0, http=HttpConnection, lifespan="off", log_config=None)
    server = uvicorn.Server(config)
    running = asyncio.create_task(server.serve())
    try:
        await until(lambda: server.started)
        _, port = server.servers[0].sockets[0].getsockname()
        received = 0
        async with httpx.AsyncClient() as web, web.stream("GET", f"http://127.0.0.1:{port}") as got:
            async for chunk in got.aiter_bytes(len(megabyte)):
                received += len(chunk)
                await asyncio.sleep(0.1)
        assert received == count * len(megabyte)
    finally:
        server.should_exit = True
        await running
