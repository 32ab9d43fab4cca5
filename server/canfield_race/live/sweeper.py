"""Closes and records the rounds that nobody is connected to. Every process runs one."""

import asyncio
from contextlib import suppress

from canfield_race.live.replica import NoSuchRoom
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


async def sweep(rooms: Rooms, store: Store) -> None:
    while True:
        await asyncio.sleep(SWEEP_EVERY_S)
        with suppress(Unavailable):
            for appointment in await store.due.before(store.clock.now() - LATE_MS, BATCH):
                await _keep(appointment, rooms, store)


async def _keep(appointment: Appointment, rooms: Rooms, store: Store) -> None:
    code, number, at = appointment
    if not await store.records.filed(code, number):
        with suppress(NoSuchRoom):
            round = (await rooms.look(code)).round
            if round is None or round.number < number:
                if store.clock.now() < at + GRACE_MS:
                    return
            elif round.number == number and not round.closed and round.closes_by:
                if round.closes_by == at:
                    return
                await store.due.add(Appointment(code, number, round.closes_by))
    await store.due.remove(appointment)
