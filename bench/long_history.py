"""A player with a long history, and a challenge with many attempts: what each request costs."""

import asyncio
import time
from collections.abc import Awaitable
from datetime import date, timedelta

import click
import httpx
import rig
import year

from canfield_client import Client
from canfield_race.features.deals.store import AttemptStore, StoredAttempt
from canfield_race.features.players.store import PLAYER
from canfield_race.features.profiles.rules import results_of
from canfield_race.features.profiles.store import ResultList
from canfield_race.features.records.store import RecordStore
from canfield_race.storage.database import Database, open_database
from canfield_race.storage.ids import random_id

ME = "/api/players/me"


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--results", type=click.IntRange(1, 50_000), default=5000)
@click.option("--attempts", type=click.IntRange(1, 50_000), default=2000)
def main(results: int, attempts: int) -> None:
    with rig.ours() as server:
        asyncio.run(asyncio.wait_for(_measure(server, results, attempts), 120))


async def _measure(server: rig.Running, results: int, attempts: int) -> None:
    async with (
        Client(server.url) as client,
        httpx.AsyncClient(base_url=server.url, timeout=60) as http,
        open_database(f"unix://{server.data_dir}/redis.sock") as db,
    ):
        player = (await client.become_guest("Veteran")).id
        async with client.join((await client.create_room(practice=True)).code) as seat:
            await seat.phase("racing")
            await seat.finish()
            record = (await seat.phase("results")).record
        offer = await client.request("POST", "/api/challenges", record=record, player=player)
        await _add_results(db, player, results)
        await _add_attempts(db, offer["id"], attempts)
        headers = {"Authorization": f"Bearer {client.token}"}

        async def fetch(method: str, path: str) -> str:
            async with http.stream(method, path, headers=headers) as response:
                response.raise_for_status()
                return f"{sum([len(chunk) async for chunk in response.aiter_bytes()]):,} B"

        async def erased() -> str:
            while await db.keyspace.has(PLAYER(player)):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            return ""

        async def report(what: str, work: Awaitable[str]) -> None:
            """The slowest health check meanwhile is an upper bound on the loop's longest pause."""
            cpu, memory = sum(server.process.cpu_times()[:2]), server.process.memory_info().rss
            began, slowest, peak = time.perf_counter(), 0.0, memory
            task = asyncio.ensure_future(work)
            while not task.done():
                asked = time.perf_counter()
                await http.get("/healthz")
                slowest = max(slowest, time.perf_counter() - asked)
                peak = max(peak, server.process.memory_info().rss)
                await asyncio.wait([task], timeout=0.02)
            print(
                f"{what:18}{(time.perf_counter() - began) * 1000:7.0f} ms, "
                f"CPU {(sum(server.process.cpu_times()[:2]) - cpu) * 1000:5.0f} ms, "
                f"slowest check {slowest * 1000:4.0f} ms, "
                f"memory {(peak - memory) / 1e6:+6.1f} MB  {task.result()}"
            )

        await client.request("GET", "/api/daily")  # Today's deal is made before anything is timed.
        paths = {"rounds": f"{ME}/rounds", "profile": f"{ME}/profile", "daily": "/api/daily"}
        for what, path in (paths | {"challenge": f"/api/challenges/{offer['id']}"}).items():
            await report(what, fetch("GET", path))
            await report(f"{what} again", fetch("GET", path))
        await report("export", fetch("GET", f"{ME}/export"))
        await report("delete", fetch("DELETE", ME))
        await report("until erased", erased())


async def _add_results(db: Database, player: str, count: int) -> None:
    """Each is a race of four against new rivals."""
    day = date.today() - timedelta(1)
    for number in range(count):
        record = year.new_round(number, [player, *(random_id() for _ in range(3))], day)
        await RecordStore(db).save(record)
        await ResultList(db, player).add(dict(results_of(record))[player])


async def _add_attempts(db: Database, challenge: str, count: int) -> None:
    for at, player in enumerate(await year.new_players(db, count)):
        attempt = StoredAttempt(record=random_id(), at=at, cards=9, time_ms=0, outcome="lost")
        await AttemptStore(db).add(challenge, player, attempt)
        await AttemptStore(db).set_listed(challenge, player, attempt)


if __name__ == "__main__":
    main()
