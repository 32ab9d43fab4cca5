"""Closes and records the rounds that nobody is connected to. Every process runs one."""

import asyncio
from contextlib import suppress

from canfield_race.live.rooms import Rooms
from canfield_race.store.deadlines import Deadline
from canfield_race.store.logs import NoSuchRoom
from canfield_race.store.pipeline import Unavailable
from canfield_race.store.store import Store

SWEEP_EVERY_S = 0.5
BATCH = 100
LATE_MS = 500
"""A room with people in it keeps its own time. It gets this long to do so."""
GRACE_MS = 60_000
"""A deadline is written before its round, which may yet be on its way."""
RETRY_MS = 5_000


async def sweep(rooms: Rooms, store: Store) -> None:
    while True:
        await asyncio.sleep(SWEEP_EVERY_S)
        with suppress(Unavailable):
            due = await store.deadlines.before(store.clock.now() - LATE_MS, BATCH)
            await asyncio.gather(*(_keep(deadline, rooms, store) for deadline in due))


async def _keep(deadline: Deadline, rooms: Rooms, store: Store) -> None:
    try:
        again_at = await _look(deadline, rooms, store)
    except NoSuchRoom:
        again_at = None
    except Unavailable:  # To the back of the queue, so that a broken room holds up no other.
        again_at = store.clock.now() + RETRY_MS
    if again_at != deadline.at:
        if again_at:
            await store.deadlines.add(deadline._replace(at=again_at))
        await store.deadlines.remove(deadline)


async def _look(deadline: Deadline, rooms: Rooms, store: Store) -> int | None:
    """Returns when the round must be looked at again, if at all."""
    code, number, at = deadline
    if await store.records.filed(code, number):
        return None
    round = (await rooms.look(code)).round
    if round is None or round.number < number:
        return at if store.clock.now() < at + GRACE_MS else None
    return round.closes_by if round.number == number and not round.closed else None
