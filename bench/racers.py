"""Racers who keep moving, on the Python client, and time their acknowledgements."""

import asyncio
import random
import time
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack
from itertools import repeat

import rig

from canfield_client import Client, Seat
from canfield_race.engine.moves import Move
from canfield_race.wire.from_client import Moves
from canfield_race.wire.from_server import Ack


async def seat_racers(stack: AsyncExitStack, url: str, count: int, **options: object) -> list[Seat]:
    """Returns the seats of a new room, once its cards are dealt."""
    clients = [await stack.enter_async_context(Client(url)) for _ in range(count)]
    for client in clients:
        await client.become_guest()
    code = (await clients[0].create_room(time_limit=3600, **options or {"grade": "random"})).code
    seats = [await stack.enter_async_context(client.join(code)) for client in clients]
    await seats[0].start()
    for seat in seats:
        await seat.phase("racing")
    return seats


async def ack_times(
    seats: list[Seat],
    seconds: float,
    moves_a_second: float,
    lines: Sequence[Iterator[Move]] = (),
    until: asyncio.Future | None = None,
) -> str:
    """Each seat plays on along its line. Without lines, they only draw. ``until`` ends it early."""
    playing = zip(seats, lines or [repeat("d")] * len(seats), strict=True)
    times = await asyncio.gather(
        *(_play(*each, seconds, moves_a_second, until) for each in playing)
    )
    every = [ms for racer in times for ms in racer]
    p50, p99 = (rig.percentile(every, percent) for percent in (50, 99))
    return f"{len(every)} moves acknowledged: p50 {p50} ms, p99 {p99} ms"


async def _play(
    seat: Seat,
    line: Iterator[Move],
    seconds: float,
    moves_a_second: float,
    until: asyncio.Future | None,
) -> list[float]:
    """Moves on a schedule that doesn't wait for the server, and returns each ack's delay."""
    assert seat.run
    rng, sent_at, times = random.Random(seat.room.you), {}, []

    def note(message: object) -> None:
        if isinstance(message, Ack):
            times.append((time.perf_counter() - sent_at[message.seq]) * 1000)

    seat.on_message = note
    first = seat.run.stored
    for seq in range(first, first + round(seconds * moves_a_second)):
        await asyncio.sleep(rng.uniform(0.2, 1.8) / moves_a_second)
        sent_at[seq + 1] = time.perf_counter()
        await seat.send(Moves(round=seat.room.round, seq=seq, moves=(next(line),)))
        if until and until.done():
            break
    await seat.until(lambda: len(times) == len(sent_at))
    return times
