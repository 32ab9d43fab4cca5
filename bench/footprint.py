"""The resident memory of each of a server's processes, idle and with races going on."""

import asyncio
from contextlib import AsyncExitStack

import click
import httpx
import pairs
import rig

from canfield_race.api.transport.connection_limits import allow_more_open_files

AT_ONCE = 200


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option(
    "--racers", type=click.IntRange(2), default=2000, help="Two to a room, each with a whole run."
)
def main(racers: int) -> None:
    allow_more_open_files()
    races = pairs.races(min(20, racers // 2))
    with rig.ours() as server:
        asyncio.run(asyncio.wait_for(_measure(server, races, racers // 2), 600))


async def _measure(server: rig.Running, races: list[pairs.Race], rooms: int) -> None:
    numbers = iter(range(rooms))

    async def fill(http: httpx.AsyncClient, stack: AsyncExitStack) -> None:
        for number in numbers:
            pair, race = await pairs.new_pair(http), races[number % len(races)]
            await stack.enter_async_context(pairs.racing(http, pair, race, time_limit=3600))

    async with pairs.http_client(server.url) as http, AsyncExitStack() as stack:
        # A review starts the last of the search processes.
        async with pairs.racing(http, await pairs.new_pair(http), races[0], 60) as sockets:
            record = (await http.get(f"/api/records/{await pairs.finish(sockets)}")).json()
        await http.get(f"/api/records/{record['id']}/reviews/{record['runs'][0]['player']}")
        _report("Idle", server)
        await asyncio.gather(*(fill(http, stack) for _ in range(AT_ONCE)))
        _report(f"With {2 * rooms:,} racers", server)


def _report(when: str, server: rig.Running) -> None:
    click.echo(f"{when}: {server.memory_bytes() / 1e6:.0f} MB")
    for process in server.family:
        name = "search" if "spawn_main" in " ".join(process.cmdline()) else process.name()
        click.echo(f"  {name:14} {process.memory_info().rss / 1e6:6.1f} MB")


if __name__ == "__main__":
    main()
