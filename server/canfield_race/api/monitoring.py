"""What a process tells its operator, in the log and the metrics."""

import asyncio
import logging
import time
from contextlib import suppress

from canfield_race.api import metrics
from canfield_race.features import rounds
from canfield_race.features.records.rules import record_of
from canfield_race.live.rooms import Rooms
from canfield_race.room.room import Room
from canfield_race.storage.database import Database
from canfield_race.storage.faults import Fault
from canfield_race.storage.pipeline import Unavailable

CHECK_EVERY_S = 0.5

log = logging.getLogger(__name__)


async def record_and_report(db: Database, room: Room) -> None:
    """Several processes may record one round. Only the first logs and counts it."""
    record = record_of(room)
    if await rounds.record_round(db, room, record):
        metrics.ROUNDS.labels(record.kind).inc()
        facts = {
            "record": record.id,
            "kind": record.kind,
            "runs": len(record.runs),
            "moves": sum(len(run.moves) for run in record.runs),
            "seconds": round((record.closed_at - record.started_at) / 1000),
        }
        log.info("Round closed", extra=facts)


async def watch(db: Database, rooms: Rooms) -> None:
    """Log each cause of an outage once, and then its end."""
    lost_at: float | None = None
    told: set[Fault] = set()
    while True:
        due = time.monotonic() + CHECK_EVERY_S
        await asyncio.sleep(CHECK_EVERY_S)
        woke = time.monotonic()
        metrics.LOOP_LAG.observe(max(woke - due, 0))
        metrics.REPLICAS.set(rooms.held)
        if fault := await db.health.check():
            lost_at = lost_at or woke
            if fault not in told:
                told.add(fault)
                log.error("Redis lost", extra=fault._asdict())
        else:
            metrics.REDIS_TIME.observe(time.monotonic() - woke)
            if lost_at is not None:
                log.info("Redis back", extra={"seconds": round(woke - lost_at, 1)})
            lost_at, told = None, set()
            with suppress(Unavailable):
                metrics.FAILING_JOBS.set(await db.jobs.count_failing())
        metrics.REDIS_LOST.set(lost_at is not None)
