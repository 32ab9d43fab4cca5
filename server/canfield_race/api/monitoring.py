"""What a process tells its operator, in the log and the metrics."""

import asyncio
import logging
import time

from canfield_race.api import metrics
from canfield_race.community import results
from canfield_race.live.rooms import Rooms
from canfield_race.race.records import record_of
from canfield_race.race.room import Room
from canfield_race.store.pipeline import Unavailable
from canfield_race.store.store import Store

CHECK_EVERY_S = 0.5

log = logging.getLogger(__name__)


async def record_and_report(store: Store, room: Room) -> None:
    """Several processes may record one round. Only the first logs and counts it."""
    record = record_of(room)
    if await results.record_round(store, room, record):
        metrics.ROUNDS.labels(record.kind).inc()
        facts = {
            "record": record.id,
            "kind": record.kind,
            "runs": len(record.runs),
            "moves": sum(len(run.moves) for run in record.runs),
            "seconds": round((record.closed_at - record.started_at) / 1000),
        }
        log.info("Round closed", extra=facts)


async def watch(store: Store, rooms: Rooms) -> None:
    lost_at = None
    while True:
        due = time.monotonic() + CHECK_EVERY_S
        await asyncio.sleep(CHECK_EVERY_S)
        woke = time.monotonic()
        metrics.LOOP_LAG.observe(max(woke - due, 0))
        metrics.REPLICAS.set(rooms.held)
        try:
            await store.ping()
        except Unavailable as failure:
            if lost_at is None:
                lost_at = woke
                log.error("Redis lost", extra={"cause": type(failure.__cause__).__name__})
        else:
            metrics.REDIS_TIME.observe(time.monotonic() - woke)
            if lost_at is not None:
                log.info("Redis back", extra={"seconds": round(woke - lost_at, 1)})
                lost_at = None
        metrics.REDIS_LOST.set(lost_at is not None)
