"""Racers' acknowledgements in one room with a crowd of spectators, some of whom never read.

The racers follow a winning line at different speeds, so the fair view holds the faster boards.
"""

import asyncio
import json
import multiprocessing
import random
from collections.abc import Iterator
from contextlib import AsyncExitStack
from itertools import cycle
from multiprocessing.connection import Connection

import click
import rig
from racers import ack_times, seat_racers
from websockets.asyncio.client import connect

from canfield_client import Client
from canfield_race.api.transport.connection_limits import allow_more_open_files
from canfield_race.engine.moves import RESERVE, START_OVER, UNDO, Move
from canfield_race.solver.grading import find_deal

STALLED = 10


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--spectators", type=click.IntRange(1, 5000), default=1000)
@click.option("--racers", type=click.IntRange(1, 32), default=8)
@click.option("--seconds", type=click.IntRange(1, 120), default=30)
def main(spectators: int, racers: int, seconds: int) -> None:
    allow_more_open_files()
    with rig.ours() as server:
        asyncio.run(_measure(server.url, spectators, racers, seconds))


async def _measure(url: str, spectators: int, racers: int, seconds: int) -> None:
    seed, winning_line = find_deal("easy", "watch")
    lines = [_with_detours(winning_line, racer / racers) for racer in range(racers)]
    async with AsyncExitStack() as stack:
        seats = await seat_racers(stack, url, racers, seed=seed, watch="fair", second_chances=True)
        print(f"Nobody watching:   {await ack_times(seats, seconds / 3, 2, lines)}")

        # The crowd has its own process, so that reading its frames doesn't delay the timing.
        ours, theirs = multiprocessing.Pipe()
        link = f"ws{url.removeprefix('http')}/ws/watch/{seats[0].room.watch_code}"
        crowd = multiprocessing.get_context("spawn").Process(
            target=_crowd, args=(link, spectators, theirs), daemon=True
        )
        crowd.start()
        await seats[0].until(lambda: seats[0].room.lobby.watchers == spectators + STALLED)
        print(f"{spectators:>5} spectators:  {await ack_times(seats, seconds, 2, lines)}")
        await asyncio.sleep(2)
        client = await stack.enter_async_context(Client(url))
        async with client.watch(seats[0].room.watch_code) as newcomer:
            shown = {run.player: len(run.moves) for run in newcomer.room.boards}
            print(f"Boards held at the end: {len(newcomer.room.hold.boards)} of {racers}")
        ours.send(shown)
        print(f"Spectators who were sent every fair move: {await asyncio.to_thread(ours.recv)}")


def _with_detours(winning_line: tuple[Move, ...], share: float) -> Iterator[Move]:
    """Takes back that share of its moves and plays them again, and restarts rather than win."""
    dice = random.Random(share)
    for move in cycle((*winning_line[:-1], START_OVER)):
        yield move
        if move != START_OVER and move[0] != RESERVE and dice.random() < share:
            yield from (UNDO, move)


def _crowd(link: str, count: int, pipe: Connection) -> None:
    async def follow(socket, seen: dict[str, int]) -> None:
        async for frame in socket:
            for run in json.loads(frame).get("boards") or ():
                assert run["seq"] == seen.get(run["player"], 0)
                seen[run["player"]] = run["seq"] + len(run["moves"])

    async def gather() -> None:
        stalled = [await connect(link, ping_interval=None) for _ in range(STALLED)]
        for socket in stalled:
            socket.transport.pause_reading()
        seen = [{} for _ in range(count)]
        tasks = [asyncio.create_task(follow(await connect(link), each)) for each in seen]
        pipe.send(seen.count(await asyncio.to_thread(pipe.recv)))
        for task in tasks:
            task.cancel()

    asyncio.run(gather())


if __name__ == "__main__":
    main()
