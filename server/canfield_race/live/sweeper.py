"""Closes and records the rounds that nobody is connected to. Every process runs one."""

import asyncio
from contextlib import suppress

from canfield_race.live.ledger import NoSuchRoom
from canfield_race.live.rooms import Rooms
from canfield_race.store.due import Appointment
from canfield_race.store.lane import Unavailable
from canfield_race.store.store import Store

SWEEP_EVERY_S = 0.5
BATCH = 100
LATE_MS = 500
"""A room with people in it keeps its own time. It gets this long to do so."""
GRACE_MS = 60_000
"""An appointment is written before its round, which may yet be on its way."""
RETRY_MS = 5_000


async def sweep(rooms: Rooms, store: Store) -> None:
    while True:
        await asyncio.sleep(SWEEP_EVERY_S)
        with suppress(Unavailable):
            due = await store.due.before(store.clock.now() - LATE_MS, BATCH)
            await asyncio.gather(*(_keep(appointment, rooms, store) for appointment in due))


async def _keep(appointment: Appointment, rooms: Rooms, store: Store) -> None:
    try:
        again_at = await _look(appointment, rooms, store)
    except NoSuchRoom:
        again_at = None
    except Unavailable:  # To the back of the queue, so that a broken room holds up no other.
        again_at = store.clock.now() + RETRY_MS
    if again_at != appointment.at:
        if again_at:
            await store.due.add(appointment._replace(at=again_at))
        await store.due.remove(appointment)


async def _look(appointment: Appointment, rooms: Rooms, store: Store) -> int | None:
    """Returns when the round must be looked at again, if at all."""
    code, number, at = appointment
    if await store.records.filed(code, number):
        return None
    round = (await rooms.look(code)).round
    if round is None or round.number < number:
        return at if store.clock.now() < at + GRACE_MS else None
    return round.closes_by if round.number == number and not round.closed else None
