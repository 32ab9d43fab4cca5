import asyncio

import httpx
import psutil
import pytest

from tests.games import DECK, WINNING_LINE
from tests.operating.scraping import shows
from tests.servers import complaint
from tests.sockets import bare_socket, next_of


def listening(server):
    found = psutil.Process(server.process.pid).net_connections()
    return {tuple(each.laddr) for each in found if each.status == psutil.CONN_LISTEN}


def test_there_are_no_metrics_unless_asked_for(server):
    assert listening(server) == {("127.0.0.1", server.port)}
    assert httpx.get(f"{server.url}/metrics").status_code == 404


def test_a_taken_metrics_port_is_named(server):
    assert "--metrics-port" in complaint("--port=0", metrics_port=server.port)


@pytest.mark.parametrize("workers", [1, 2])
async def test_metrics_add_up_over_the_workers(start_server, race, workers):
    server = start_server(workers=workers, metrics_port=0)
    port = server.logged("Started")[0]["metrics_port"]
    assert listening(server) == {("127.0.0.1", server.port), ("127.0.0.1", port)}
    games = await asyncio.gather(*(race("A", on=server, deck=DECK, practice=True) for _ in "1234"))
    for [seat] in games:
        await seat.play(*WINNING_LINE[:10])
    await seat.finish()
    await shows(server, sockets=4, room_replicas=4, moves_total=40, rounds_total=1, redis_lost=0)


async def test_a_dead_workers_sockets_are_no_longer_counted(start_server, guest):
    server = start_server(workers=2, metrics_port=0)
    ann = await guest(on=server)
    async with bare_socket(ann, f"rooms/{(await ann.create_room()).code}") as socket:
        await next_of(socket, "room")
        await shows(server, sockets=1)
        for child in psutil.Process(server.process.pid).children():
            if any(each.raddr == socket.local_address for each in child.net_connections()):
                child.kill()
        await shows(server, sockets=0)
