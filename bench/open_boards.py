"""How soon a daily's result reaches everyone who has the leaderboard open, and at what cost.

Every reader is on the board, so each is sent a page of their own.
"""

import asyncio
import random
import time
from contextlib import AsyncExitStack
from datetime import date

import click
import httpx
import rig
from redis.asyncio import Redis
from websockets.asyncio.client import ClientConnection, connect

from canfield_client import Client
from canfield_race.features.leaderboards.store import BOARD
from canfield_race.features.profiles.store import RESULTS, encode_result
from canfield_race.room.scoring import score
from canfield_race.wire import limits
from canfield_race.wire.profiles import Result

FINISHERS = 3


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--readers", type=click.IntRange(1, 5000), default=1000)
@click.option("--group", is_flag=True, help="Read one full group's board, not the public one.")
def main(readers: int, group: bool) -> None:
    readers = limits.GROUP_MEMBERS - FINISHERS if group else readers
    with rig.ours() as server:
        asyncio.run(asyncio.wait_for(_measure(server, readers, group), 120))


async def _measure(server: rig.Running, readers: int, in_group: bool) -> None:
    async with AsyncExitStack() as stack:
        http = await stack.enter_async_context(httpx.AsyncClient(base_url=server.url, timeout=60))
        day = date.fromisoformat((await http.get("/api/daily")).json()["day"])
        guests = []
        for _ in range(readers + FINISHERS):
            guests.append((await http.post("/api/players")).json())
            http.cookies.clear()
        await _enter(server, day, [guest["id"] for guest in guests[:readers]])
        logins = [{"Authorization": f"Bearer {guest['token']}"} for guest in guests]
        url = f"ws{server.url.removeprefix('http')}/ws/daily"
        if in_group:
            group = (await http.post("/api/groups", json={"name": "All"}, headers=logins[0])).json()
            for login in logins:
                await http.post(f"/api/invitations/{group['invitation']}", headers=login)
            url += f"?group={group['id']}"
        sockets = [
            await stack.enter_async_context(connect(url, additional_headers=login, close_timeout=0))
            for login in logins[:readers]
        ]
        for total, guest in enumerate(guests[readers:], start=readers + 1):
            player = await stack.enter_async_context(Client(server.url, guest["token"]))
            code = (await player.request("POST", "/api/daily/attempt"))["code"]
            seat = await stack.enter_async_context(player.join(code))
            await seat.start()
            await seat.phase("racing")
            shown = asyncio.gather(*(_shows(socket, total) for socket in sockets))
            cpu, began = server.cpu_seconds(), time.perf_counter()
            await seat.finish()
            await shown
            took, cpu = time.perf_counter() - began, server.cpu_seconds() - cpu
            print(f"{readers} readers: shown after {took * 1000:.0f} ms, CPU {cpu * 1000:.0f} ms")
        if in_group:
            cpu = server.cpu_seconds()
            for login in logins:
                (await http.get(f"/api/groups/{group['id']}", headers=login)).raise_for_status()
            print(f"Every member polls the page: CPU {(server.cpu_seconds() - cpu) * 1000:.0f} ms")


async def _shows(socket: ClientConnection, total: int) -> None:
    while f'"total":{total},' not in await socket.recv():
        pass


async def _enter(server: rig.Running, day: date, players: list[str]) -> None:
    """Write what playing would have written: a result and a place on the board."""
    rng = random.Random(0)
    fixed = {"at": 0, "kind": "daily", "day": day, "grade": "easy", "fresh": True, "rivals": {}}
    async with Redis.from_url(f"unix://{server.data_dir}/redis.sock") as redis:
        pipeline = redis.pipeline(transaction=False)
        for player in players:
            own = score(rng.randint(1, 52), rng.randrange(1_200_000))
            place = {"cards": own.cards, "time_ms": own.time_ms, "rank": 1, "runs": 1, "won": False}
            result = Result(record=player[::-1], **place, **fixed)
            pipeline.hset(RESULTS(player), str(day), encode_result(result))
            pipeline.zadd(BOARD(day, day), {player: own.order})
        await pipeline.execute()


if __name__ == "__main__":
    main()
