"""A player with a long history, and a challenge with many attempts: what each request costs.

The data is written without indexes, so each first request includes building them.
"""

import asyncio
import json
import time
from collections.abc import Awaitable

import click
import httpx
import rig
from redis.asyncio import Redis

from canfield_client import Client
from canfield_race.storage import keys
from canfield_race.wire.http import Attempt
from canfield_race.wire.profile import Result

ME = "/api/players/me"
MOVES = 150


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
        Redis.from_url(f"unix://{server.data_dir}/redis.sock") as redis,
    ):
        player = (await client.become_guest("Veteran")).id
        async with client.join((await client.create_room(practice=True)).code) as seat:
            await seat.phase("racing")
            await seat.finish()
            record = (await seat.phase("results")).record
        offer = await client.request("POST", "/api/challenges", record=record, player=player)
        await _add_results(redis, player, json.loads(await redis.get(keys.record(record))), results)
        await _add_attempts(redis, offer["id"], attempts)
        headers = {"Authorization": f"Bearer {client.token}"}

        async def fetch(method: str, path: str) -> str:
            async with http.stream(method, path, headers=headers) as response:
                response.raise_for_status()
                return f"{sum([len(chunk) async for chunk in response.aiter_bytes()]):,} B"

        async def erased() -> str:
            while await redis.exists(keys.player(player)):  # noqa: ASYNC110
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


async def _add_results(redis: Redis, player: str, record: dict, count: int) -> None:
    """Each is a race of four against new rivals."""
    run = record["runs"][0] | {
        "moves": ["d"] * MOVES,
        "times_ms": list(range(10**5, 10**5 + MOVES)),
    }
    fixed = {"kind": "race", "day": None, "grade": "easy", "fresh": True, "runs": 4, "won": False}
    pipeline = redis.pipeline(transaction=False)
    for n in range(count):
        record_id, rivals = f"{n:024}", {f"{n:023}{seat}": 1 for seat in "abc"}
        runs = [run | {"player": each} for each in (player, *rivals)]
        copy = record | {"id": record_id, "kind": "race", "closed_at": n, "runs": runs}
        result = Result(record=record_id, at=n, cards=9, time_ms=n, rank=4, rivals=rivals, **fixed)
        pipeline.set(keys.record(record_id), json.dumps(copy))
        pipeline.hset(keys.results(player), record_id, result.model_dump_json())
    await pipeline.execute()


async def _add_attempts(redis: Redis, challenge: str, count: int) -> None:
    fixed = {"name": "Swift Otter", "cards": 9, "time_ms": 0, "outcome": "lost", "record": None}
    attempts = [Attempt(player=f"{n:024}", at=n, **fixed) for n in range(count)]
    stored = {attempt.player: attempt.model_dump_json() for attempt in attempts}
    await redis.hset(keys.attempts(challenge), mapping=stored)


if __name__ == "__main__":
    main()
