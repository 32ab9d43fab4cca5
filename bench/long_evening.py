"""CPU for each move in a room's hundredth round, beside its first. The countdowns take minutes."""

import asyncio
from contextlib import AsyncExitStack

import click
import rig
from racers import ack_times, seat_racers

from canfield_client import Seat

ROOMS = 20
SECONDS, MOVES_A_SECOND = 5, 8


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--rounds", type=click.IntRange(2, 200), default=100)
def main(rounds: int) -> None:
    with rig.ours() as server:
        asyncio.run(_measure(server, rounds))


async def _measure(server: rig.Running, rounds: int) -> None:
    async with AsyncExitStack() as stack:

        def new_rooms() -> asyncio.Future[list[list[Seat]]]:
            return asyncio.gather(*(seat_racers(stack, server.url, 4) for _ in range(ROOMS)))

        old = await new_rooms()
        await asyncio.gather(*(_play_until(room, rounds) for room in old))
        ages = {"round 1": await new_rooms(), f"round {rounds}": old}
        spent = dict.fromkeys(ages, 0.0)
        for age, rooms in list(ages.items()) * 3:  # In turn, so that both meet the same noise.
            before = server.cpu_seconds()
            await ack_times([seat for room in rooms for seat in room], SECONDS, MOVES_A_SECOND)
            spent[age] += server.cpu_seconds() - before
        for age, seconds in spent.items():
            moves = 3 * ROOMS * 4 * SECONDS * MOVES_A_SECOND
            print(f"{age}: {seconds / moves * 1e6:.0f} µs for each of {moves} moves")


async def _play_until(room: list[Seat], last: int) -> None:
    for number in range(2, last + 1):
        for seat in room:
            await seat.play(*"d" * 20)
            await seat.finish()
        await room[0].phase("results")
        await room[0].start()
        for seat in room:
            await seat.until(lambda: (seat.room.round, seat.room.phase) == (number, "racing"))  # noqa: B023


if __name__ == "__main__":
    main()
