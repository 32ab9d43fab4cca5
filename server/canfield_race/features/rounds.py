"""What all features do with a closed round: record it, credit its players, and prune it."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from canfield_race.features.deals import service as deals
from canfield_race.features.duties import ClosedRound, Credit, Cutoff
from canfield_race.features.players.service import check_still_here
from canfield_race.features.players.store import PlayerStore, is_alias
from canfield_race.features.profiles.rules import as_repeat, results_of
from canfield_race.features.records.rules import people_named
from canfield_race.features.records.service import size_of
from canfield_race.features.records.store import NoSuchRecord, RecordStore
from canfield_race.features.registry import FEATURES
from canfield_race.live.room_log import Deadline
from canfield_race.live.rooms import Rooms
from canfield_race.live.store import LogStore, NoSuchRoom
from canfield_race.room.room import Room
from canfield_race.storage import Database, Job, Unavailable, finish_all
from canfield_race.wire.records import Record

ROUND_EXPECTED_MS = 60_000
"""How long a deadline keeps looking for a round that is not yet in its room's log."""

CHECK_EVERY_S = 10

_CHECKS_AN_HOUR = 3600 // CHECK_EVERY_S

log = logging.getLogger(__name__)


class FollowUp(Job, frozen=True, tag="follow-up"):
    """Credit a stored round to its players, in every feature."""

    code: str
    record: str
    challenge: str | None


async def close_round(db: Database, rooms: Rooms, deadline: Deadline) -> int | None:
    """Looking at a room closes its overdue round. Returns when to look again, if at all."""
    filed = await RecordStore(db).filed(deadline.code, deadline.round)
    if filed and not await LogStore(db).is_persistent(deadline.code):
        return None
    try:
        # A look also lets the log expire, if a crash came between the record and that.
        room = await rooms.look(deadline.code)
    except NoSuchRoom:
        log.warning("A room was gone before its round was recorded")
        return None
    if filed:
        return None
    round, now = room.round, db.clock.steady()
    if round is None or round.number != deadline.round:
        return now if 0 <= now - deadline.at < ROUND_EXPECTED_MS else None
    if not round.closed:
        return round.closes_by and round.closes_by - room.skew
    # The replica may have failed to record the round. The room may have been made public since
    # it closed, so the round is recorded as a private one.
    await rooms.on_closed(replace(room, settings=replace(room.settings, public=False)))
    return None


async def record_round(db: Database, room: Room, record: Record) -> bool:
    """Store the record and what needs the room, then queue the follow-up and try that once.

    Returns True if the record was new. Any process may call this, any number of times. It raises
    only if one of the three could not be stored. A follow-up that fails is retried from the queue.
    """
    filed = new = False
    with suppress(Unavailable):
        filed = await RecordStore(db).filed(room.code, record.round) == record.id
    if not filed:
        await db.journal.note_close(room, record.id)
    if not filed and (stored_bytes := await RecordStore(db).save(record)):
        new = True
        with suppress(Unavailable):
            await db.quotas.charge_room(room.code, size_of(record, stored_bytes))
    # These duties come before the follow-up, because once that is done nothing retries them.
    closed = ClosedRound(room, record, new)
    await finish_all(each.round_closed(db, closed) for each in FEATURES.values())
    if not filed:
        job = FollowUp(room.code, record.id, room.challenge)
        await db.jobs.run_now(job, lambda: follow_up(db, job))
    return new


async def follow_up(db: Database, job: FollowUp) -> None:
    """Every step is idempotent, because a job can run more than once."""
    try:
        record = await RecordStore(db).as_stored(job.record)
    except NoSuchRecord:  # It has expired or been pruned.
        return
    try:
        await _credit_everyone(db, record, job)
    finally:
        # The round is listed under its room even after a failure,
        # so that its replay can be opened meanwhile.
        await RecordStore(db).file(job.code, record)


async def _credit_everyone(db: Database, record: Record, job: FollowUp) -> None:
    people = [player for player in people_named(record) if not is_alias(player)]
    results = dict(results_of(record))

    async def credit(player: str) -> None:
        result, knew_deal = results.get(player), await deals.meet(db, player, record)
        if result and job.challenge and knew_deal:
            result = as_repeat(result)
        for feature in FEATURES.values():
            await feature.credit(db, Credit(record, player, result, job.challenge))

    await finish_all(map(credit, people))
    # A player may have gone meanwhile. One who goes after this check has the round in their
    # history, where their erasure or merge finds it.
    await check_still_here(db, job.code, *people)


async def keep_pruning(
    db: Database, days: int, timezone: ZoneInfo, today: Callable[[], date]
) -> None:
    """What is pruned can't be brought back, and the clock may be fast for a while.

    So a pass goes by the earliest date of the last hour, and never by a single reading.
    """
    dates = deque([today()], maxlen=_CHECKS_AN_HOUR)
    while True:
        await asyncio.sleep(CHECK_EVERY_S)
        dates.append(today())
        first_day = min(dates) - timedelta(days)
        with suppress(Unavailable):
            if await db.keyspace.claim_pruning(str(first_day)):
                removed = await prune(db, Cutoff(first_day, timezone))
                log.info("Pruned", extra={"before": str(first_day), **removed})


async def prune(db: Database, cutoff: Cutoff) -> dict[str, int]:
    """Remove older rounds and all that follows from them. Returns the features' counts."""
    removed = {name: await feature.prune(db, cutoff) for name, feature in FEATURES.items()}
    async for player_id in PlayerStore(db).everyone():
        await PlayerStore(db).update_expiry(player_id)
    return {name: count for name, count in removed.items() if count is not None}
