"""Pairs of players who replay recorded games, at little cost to the load generator."""

import json
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, NamedTuple

import httpx
from websockets.asyncio.client import ClientConnection, connect

from canfield_race.engine.deals import shuffle
from canfield_race.engine.moves import Script
from canfield_race.solver.bots import bot_run
from canfield_race.solver.grading import GradedDeal, find_deal
from canfield_race.wire import limits
from canfield_race.wire.room import Bot


class Refused(Exception):
    pass


class Race(NamedTuple):
    deal: GradedDeal
    runs: list[Script]


def races(count: int) -> list[Race]:
    """Easy deals, each played out by two regular bots."""
    deals = (find_deal("easy", f"bench-{number}") for number in range(count))
    return [Race(deal, [bot_run(shuffle(deal.seed), Bot(), who) for who in "ab"]) for deal in deals]


def http_client(url: str) -> httpx.AsyncClient:
    """The client reuses no connection, because the server might close one just as it is reused."""
    return httpx.AsyncClient(base_url=url, timeout=60, headers={"Connection": "close"})


async def new_pair(http: httpx.AsyncClient) -> list[dict[str, str]]:
    guests = [(await http.post("/api/players")).json() for _ in range(2)]
    return [{"Authorization": f"Bearer {guest['token']}"} for guest in guests]


@asynccontextmanager
async def racing(
    http: httpx.AsyncClient, pair: list[dict[str, str]], race: Race, time_limit: int
) -> AsyncIterator[list[ClientConnection]]:
    """A new room in which both have made all their moves."""
    # A random deal needs no search.
    options = {"grade": "random", "time_limit": time_limit}
    created = await http.post("/api/rooms", json=options, headers=pair[0])
    code = created.raise_for_status().json()["code"]
    url = str(http.base_url.copy_with(scheme="ws", path=f"/ws/rooms/{code}"))
    async with AsyncExitStack() as stack:
        sockets = []
        for headers in pair:
            opening = connect(url, additional_headers=headers, open_timeout=60, max_queue=None)
            sockets.append(await stack.enter_async_context(opening))
            await hear(sockets[-1], "room")
        await sockets[0].send(json.dumps({"type": "configure", "seed": race.deal.seed}))
        await sockets[0].send(json.dumps({"type": "start"}))
        for socket, run in zip(sockets, race.runs, strict=True):
            await hear(socket, "room", phase="racing")
            for seq in range(0, len(run.moves), limits.MOVES_PER_FRAME):
                moves = run.moves[seq : seq + limits.MOVES_PER_FRAME]
                await socket.send(
                    json.dumps({"type": "moves", "round": 1, "seq": seq, "moves": moves})
                )
                await hear(socket, "ack")
        yield sockets


async def finish(sockets: list[ClientConnection]) -> str:
    """Returns the id of the record."""
    for socket in sockets:
        await socket.send(json.dumps({"type": "finish", "round": 1}))
    return (await hear(sockets[-1], "room", phase="results"))["record"]


async def hear(socket: ClientConnection, type: str, **fields: Any) -> dict[str, Any]:
    wanted = (fields | {"type": type}).items()
    while not wanted <= (message := json.loads(await socket.recv())).items():
        if message["type"] == "refused":
            raise Refused(message["message"])
    return message
