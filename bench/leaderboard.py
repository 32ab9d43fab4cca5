"""A page of the daily leaderboard, and "my rank", over HTTP, as the board grows."""

import asyncio
import random
import time
from datetime import date

import click
import rig
from msgspec.structs import asdict
from redis.asyncio import Redis

from canfield_client import Client
from canfield_race.features.leaderboards.store import BOARD
from canfield_race.features.players.store import PLAYER
from canfield_race.features.profiles.store import RESULTS, encode_result
from canfield_race.room.scoring import score
from canfield_race.wire.profiles import Result

ASKERS = 50
CHUNK = 5_000


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option(
    "--entries", type=click.IntRange(CHUNK, 2_000_000), multiple=True, default=(100_000, 1_000_000)
)
@click.option("--requests", type=click.IntRange(100, 10_000), default=1000)
def main(entries: tuple[int, ...], requests: int) -> None:
    with rig.ours() as server:
        asyncio.run(_measure(server, sorted(entries), requests))


async def _measure(server: rig.Running, sizes: list[int], requests: int) -> None:
    rng, filled = random.Random(0), ASKERS
    async with (
        Client(server.url) as client,
        Redis.from_url(f"unix://{server.data_dir}/redis.sock") as redis,
    ):
        day = date.fromisoformat((await client.request("GET", "/api/daily"))["day"])
        askers = [await client.become_guest() for _ in range(ASKERS)]
        await _enter(redis, day, [asker.id for asker in askers], rng)
        for size in sizes:
            while filled < size:
                players = [f"{rng.getrandbits(96):024x}" for _ in range(min(CHUNK, size - filled))]
                await _enter(redis, day, players, rng)
                filled += len(players)
            while (await redis.info("persistence"))["aof_rewrite_in_progress"]:  # noqa: ASYNC110
                await asyncio.sleep(0.2)
            for what in ("a page", "my rank"):
                times = []
                for _ in range(requests):
                    client.token = rng.choice(askers).token if what == "my rank" else None
                    offset = rng.randrange(size - 25) if what == "a page" else 0
                    began = time.perf_counter()
                    board = await client.request("GET", f"/api/daily/today/leaderboard?{offset=}")
                    times.append((time.perf_counter() - began) * 1000)
                    assert (board["total"], len(board["standings"])) == (size, 25)
                    assert (board["you"] is not None) == (what == "my rank")
                p50, p99 = (rig.percentile(times, percent) for percent in (50, 99))
                print(f"{size:>9,} entries, {what:8} p50 {p50} ms, p99 {p99} ms")


async def _enter(redis: Redis, day: date, players: list[str], rng: random.Random) -> None:
    """Write what playing would have: a name, a result and a place on the board."""
    scores = {p: score(rng.randint(1, 52), rng.randrange(1_200_000)) for p in players}
    fixed = {"at": 0, "kind": "daily", "day": day, "grade": "easy", "fresh": True, "rivals": {}}
    rows = []
    for player, each in scores.items():
        result = Result(record=player, **asdict(each), rank=1, runs=1, won=False, **fixed)
        rows += [PLAYER(player), RESULTS(player), encode_result(result)]
    await redis.eval(_ENTER, 0, str(day), *rows)
    await redis.zadd(BOARD(day, day), {p: each.order for p, each in scores.items()})


_ENTER = """
for i = 2, #ARGV, 3 do
  redis.call('HSET', ARGV[i], 'name', 'Swift Otter', 'bot', 0)
  redis.call('HSET', ARGV[i + 1], ARGV[1], ARGV[i + 2])
end
"""

if __name__ == "__main__":
    main()
