"""One room of very long runs: what each thing done to it costs, and how long other rooms wait."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

import click
import rig

from canfield_client import Client
from canfield_race.wire import limits


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--runs", type=click.IntRange(1, limits.SEATS), default=32)
@click.option("--moves", type=click.IntRange(1, limits.MOVES_PER_RUN), default=9_900)
def main(runs: int, moves: int) -> None:
    with rig.timed() as (server, pauses):
        print(f"{'':24} {'seconds':>8} {'CPU, s':>8} {'longest pause, ms':>18} {'its CPU':>8}")
        asyncio.run(_measure(server, pauses, runs, moves))


def _longest_pause(pauses: rig.Pauses, since_ms: float) -> tuple[float, float]:
    """Its length and the CPU time that the server's loop used in it, in milliseconds."""
    during = [(end - start, cpu_ms) for start, end, cpu_ms, _ in pauses() if end > since_ms]
    return max(during, default=(0, 0))


async def _measure(server: rig.Running, pauses: rig.Pauses, runs: int, moves: int) -> None:
    @asynccontextmanager
    async def step(name: str) -> AsyncIterator[None]:
        await asyncio.sleep(0.5)  # The server drops a room that nobody is in.
        began, cpu_before = time.time(), server.cpu_seconds()
        yield
        seconds, cpu = time.time() - began, server.cpu_seconds() - cpu_before
        await asyncio.sleep(0.2)
        longest, its_cpu = _longest_pause(pauses, began * 1000)
        print(f"{name:24} {seconds:8.2f} {cpu:8.2f} {longest:18.0f} {its_cpu:8.0f}")

    async with AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(Client(server.url)) for _ in range(runs)]
        for client in clients:
            await client.become_guest()
        host = clients[0]
        room = await host.create_room(grade="random", time_limit=limits.MAX_TIME_LIMIT_S)

        async with AsyncExitStack() as sockets:
            seats = [await sockets.enter_async_context(each.join(room.code)) for each in clients]
            await seats[0].start()
            await asyncio.gather(*(seat.phase("racing") for seat in seats))
            async with step("Play"):
                await asyncio.gather(*(seat.play(*"d" * moves) for seat in seats))
            await asyncio.gather(*(seat.finish() for seat in seats[1:]))

        async with step("Open it in the race"), host.watch(room.watch_code):
            pass
        async with host.join(room.code) as seat, step("Close the round"):
            await seat.finish()
            record = (await seat.phase("results")).record
        async with step("Open it afterwards"), host.watch(room.watch_code):
            pass
        async with step("Read the record"):
            await host.request("GET", f"/api/records/{record}")
        async with step("Delete a player"):
            await clients[-1].request("DELETE", "/api/players/me")
            await asyncio.to_thread(server.settle)


if __name__ == "__main__":
    main()
