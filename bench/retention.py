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

from canfield_race.storage import keys, kinds
from canfield_race.wire.records import Record

AT_ONCE = 100
TIME_LIMIT_S = 60
MB = 1e6


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--rooms", default=10_000, help="Each has one round between two players.")
@click.option("--minutes", default=20, help="Give up after this long.")
def main(rooms: int, minutes: int) -> None:
    races = pairs.races(20)
    click.echo(f"A run has {mean(len(run.moves) for r in races for run in r.runs):.0f} moves.")
    with rig.ours() as server, Redis.from_url(f"unix://{server.data_dir}/redis.sock") as redis:
        empty = redis.info()["used_memory"]
        played = asyncio.run(asyncio.wait_for(_play(server, races, rooms), minutes * 60))
        deadline = time.monotonic() + 3 * TIME_LIMIT_S
        while redis.exists(keys.DUE) and time.monotonic() < deadline:
            time.sleep(1)
        click.echo(f"Server, at rest again: {server.process.memory_info().rss / MB:.1f} MB")
        _make_records_realistic(redis, played)
        click.echo(f"Redis, for a day: {(redis.info()['used_memory'] - empty) // rooms:,} B a room")
        _show_what_lasts(redis, rooms)
        click.echo(f"Redis, for good: {(redis.info()['used_memory'] - empty) // rooms:,} B a room")
        _time_backup(server.data_dir)


async def _play(server: rig.Running, races: list[pairs.Race], rooms: int) -> dict[str, pairs.Race]:
    played, numbers, interrupted = {}, iter(range(rooms)), 0

    def report(done: int) -> None:
        click.echo(f"Server, after {done:,}: {server.process.memory_info().rss / MB:.1f} MB")

    async def table(http: httpx.AsyncClient) -> None:
        nonlocal interrupted
        pair = await pairs.new_pair(http)
        for number in numbers:
            race = races[number % len(races)]
            try:
                async with pairs.racing(http, pair, race, TIME_LIMIT_S) as sockets:
                    played[await pairs.finish(sockets)] = race
            except (pairs.Refused, ConnectionClosed, httpx.HTTPStatusError):
                interrupted += 1  # Unlike real clients, these don't reconnect if Redis stalls.
            if (number + 1) % (rooms // 10 or 1) == 0:
                report(number + 1)

    report(0)
    async with pairs.http_client(server.url) as http:
        await asyncio.gather(*(table(http) for _ in range(AT_ONCE)))
    click.echo(f"Finished: {len(played):,}. Interrupted: {interrupted:,}.")
    return played


def _make_records_realistic(redis: Redis, played: dict[str, pairs.Race]) -> None:
    """Adds what a real record has and these lack: paced move times and a graded deal's proof."""
    for record_id, race in played.items():
        record = Record.model_validate_json(redis.get(keys.record(record_id)))
        runs = tuple(
            run.model_copy(update={"times_ms": paced.times_ms})
            for run, paced in zip(record.runs, race.runs, strict=True)
        )
        full = record.model_copy(update={"runs": runs, "proof": race.deal.proof})
        redis.set(keys.record(record_id), full.model_dump_json())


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
        kind = next((kind for kind in kinds.LASTING if kinds.among(key, kind)), None)
        if kind is None:
            raise click.ClickException(f"{key} would stay, and is not meant to.")
        counts[kind] += 1
        sizes[kind] += redis.memory_usage(key, samples=0)
    for kind, size in sizes.most_common():
        click.echo(f"  {kind:20} {counts[kind]:7,} keys {size // rooms:7,} B a room")


if __name__ == "__main__":
    main()
