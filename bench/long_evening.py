"""CPU for each move in a room's hundredth round, beside its first. The countdowns take minutes."""

import asyncio
from contextlib import AsyncExitStack

import click
import rig
from racers import ack_times, seat_racers

from canfield_client import Seat

MOVES_A_SECOND = 8


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--rounds", type=click.IntRange(2, 200), default=100)
@click.option("--rooms", "count", type=click.IntRange(1, 200), default=20, help="Of each age.")
@click.option("--seconds", type=click.IntRange(1, 60), default=5, help="For each measurement.")
def main(rounds: int, count: int, seconds: int) -> None:
    with rig.ours() as server:
        asyncio.run(_measure(server, rounds, count, seconds))


async def _measure(server: rig.Running, rounds: int, count: int, seconds: int) -> None:
    async with AsyncExitStack() as stack:

        def new_rooms() -> asyncio.Future[list[list[Seat]]]:
            return asyncio.gather(*(seat_racers(stack, server.url, 4) for _ in range(count)))

        old = await new_rooms()
        await asyncio.gather(*(_play_until(room, rounds) for room in old))
        ages = {"round 1": await new_rooms(), f"round {rounds}": old}
        spent = dict.fromkeys(ages, 0.0)
        for age, rooms in list(ages.items()) * 3:  # In turn, so that both meet the same noise.
            before = server.cpu_seconds()
            await ack_times([seat for room in rooms for seat in room], seconds, MOVES_A_SECOND)
            spent[age] += server.cpu_seconds() - before
        for age, cpu_s in spent.items():
            moves = 3 * count * 4 * seconds * MOVES_A_SECOND
            print(f"{age}: {cpu_s / moves * 1e6:.0f} µs for each of {moves} moves")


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
