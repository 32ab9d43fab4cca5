"""What finished rooms leave behind, in the server's memory and in Redis."""

import asyncio
import subprocess
import time
from collections import Counter
from pathlib import Path
from statistics import mean

import click
import httpx
import pairs
import rig
from redis import Redis
from websockets import ConnectionClosed

from canfield_race.features import registry  # noqa: F401  (It declares every kind of key.)
from canfield_race.features.records.store import RECORD, RecordStore, pack
from canfield_race.storage.database import open_database
from canfield_race.storage.jobs import DUE
from canfield_race.storage.keys import kind_of

AT_ONCE = 100
MB = 1e6


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--rooms", default=10_000, help="Each has one round between two players.")
@click.option("--minutes", default=20, help="Give up after this long.")
@click.option("--time-limit", default=60, help="Of each round. Its deadline job lasts as long.")
def main(rooms: int, minutes: int, time_limit: int) -> None:
    races = pairs.races(min(20, rooms))
    click.echo(f"A run has {mean(len(run.moves) for r in races for run in r.runs):.0f} moves.")
    with rig.ours() as server, Redis.from_url(url := _redis_url(server)) as redis:
        empty = redis.info()["used_memory"]
        played = asyncio.run(
            asyncio.wait_for(_play(server, races, rooms, time_limit), minutes * 60)
        )
        deadline = time.monotonic() + 3 * time_limit
        while redis.exists(DUE()) and time.monotonic() < deadline:
            time.sleep(1)
        click.echo(f"Server, at rest again: {server.process.memory_info().rss / MB:.1f} MB")
        asyncio.run(_make_records_realistic(url, played))
        click.echo(f"Redis, for a day: {(redis.info()['used_memory'] - empty) // rooms:,} B a room")
        _show_what_lasts(redis, rooms)
        click.echo(f"Redis, for good: {(redis.info()['used_memory'] - empty) // rooms:,} B a room")
        _time_backup(server.data_dir)


def _redis_url(server: rig.Running) -> str:
    return f"unix://{server.data_dir}/redis.sock"


async def _play(
    server: rig.Running, races: list[pairs.Race], rooms: int, time_limit: int
) -> dict[str, pairs.Race]:
    played, numbers, interrupted = {}, iter(range(rooms)), 0

    def report(done: int) -> None:
        click.echo(f"Server, after {done:,}: {server.process.memory_info().rss / MB:.1f} MB")

    async def table(http: httpx.AsyncClient) -> None:
        nonlocal interrupted
        pair = await pairs.new_pair(http)
        for number in numbers:
            race = races[number % len(races)]
            try:
                async with pairs.racing(http, pair, race, time_limit) as sockets:
                    played[await pairs.finish(sockets)] = race
            except (pairs.Refused, ConnectionClosed, httpx.HTTPStatusError):
                interrupted += 1  # Unlike real clients, these don't reconnect if Redis stalls.
            if (number + 1) % (rooms // 10 or 1) == 0:
                report(number + 1)

    report(0)
    async with pairs.http_client(server.url) as http:
        await asyncio.gather(*(table(http) for _ in range(min(AT_ONCE, rooms))))
    click.echo(f"Finished: {len(played):,}. Interrupted: {interrupted:,}.")
    return played


async def _make_records_realistic(url: str, played: dict[str, pairs.Race]) -> None:
    """Adds what a real record has and these lack: paced move times and a graded deal's proof."""
    async with open_database(url) as db:
        for record_id, race in played.items():
            record = await RecordStore(db).as_stored(record_id)
            runs = tuple(
                run.model_copy(update={"times_ms": paced.times_ms})
                for run, paced in zip(record.runs, race.runs, strict=True)
            )
            full = record.model_copy(update={"runs": runs, "proof": race.deal.proof})
            await db.redis.call("SET", RECORD(record_id), pack(full))


def _time_backup(folder: Path) -> None:
    file = folder / "backup"
    for command, target in (("backup", folder), ("restore", folder / "restored")):
        began = time.monotonic()
        subprocess.run([rig.PROGRAM, command, file, "--data-dir", target], check=True)
        click.echo(
            f"{command}: {time.monotonic() - began:.0f} s, {file.stat().st_size / MB:.0f} MB"
        )


def _show_what_lasts(redis: Redis, rooms: int) -> None:
    """Deletes every key that would expire, and lists the size of those that remain."""
    counts, sizes = Counter(), Counter()
    for key in set(map(bytes.decode, redis.scan_iter(count=1000))):
        if redis.ttl(key) != -1:
            redis.delete(key)
            continue
        kind = kind_of(key)
        if kind is None or kind.lifetime_s:
            raise click.ClickException(f"{key} would stay, and is not meant to.")
        counts[kind.template] += 1
        sizes[kind.template] += redis.memory_usage(key, samples=0)
    for kind, size in sizes.most_common():
        click.echo(f"  {kind:32} {counts[kind]:7,} keys {size // rooms:7,} B a room")


if __name__ == "__main__":
    main()
