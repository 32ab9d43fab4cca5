"""Running one job from the queue: holding its lease, and retrying it if it fails."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from canfield_race.storage.database import Database
from canfield_race.storage.jobs import Job
from canfield_race.storage.pipeline import Unavailable, is_outage

LEASE_MS = 5_000

RENEW_EVERY_S = 2

TIMEOUT_S = 120

SHORTEST_RETRY_MS = 1_000

LONGEST_RETRY_MS = 30_000

log = logging.getLogger(__name__)

Work = Callable[[], Awaitable[int | None]]
"""Does a job. It returns None when it is done, or the time at which it must run again."""


async def add_leased(db: Database, job: Job) -> None:
    """Queue a job that the caller is about to run. Other processes wait for its lease to end."""
    await db.jobs.add(job, leased_until=db.clock.now() + LEASE_MS)


async def run(db: Database, name: str, work: Work) -> None:
    """Run a leased job once. A failure leaves the job in the queue, and the first is logged."""
    renewing = asyncio.create_task(_renew_lease(db, name))
    failure = None
    try:
        async with asyncio.timeout(TIMEOUT_S):
            again_at = await work()
    except Exception as error:
        failure, again_at = error, _retry_at(name, db.clock.now())
    finally:
        renewing.cancel()
    with suppress(Unavailable):  # The lease then runs out, and the job is repeated.
        await _report(db, name, failure)
        await (db.jobs.postpone(name, again_at) if again_at else db.jobs.remove(name))


async def finish_all(steps: Iterable[Awaitable[None]]) -> None:
    """Run the steps together. If one fails, the others finish before its error is raised."""
    for outcome in await asyncio.gather(*steps, return_exceptions=True):
        if outcome:
            raise outcome


async def _renew_lease(db: Database, name: str) -> None:
    while True:
        await asyncio.sleep(RENEW_EVERY_S)
        with suppress(Unavailable):
            await db.jobs.postpone(name, db.clock.now() + LEASE_MS)


def _retry_at(name: str, now: int) -> int:
    """Wait as long as the job is already overdue, which doubles the pause after each failure."""
    first_due = name.rpartition(":")[2]
    overdue = now - int(first_due) if first_due.isdecimal() else LONGEST_RETRY_MS
    return now + min(max(overdue, SHORTEST_RETRY_MS), LONGEST_RETRY_MS)


async def _report(db: Database, name: str, failure: Exception | None) -> None:
    """The log gets no job's name, because a room's code lets its reader take a seat."""
    kinds = "follow-up", "erasure", "enrolment"
    kind = next((kind for kind in kinds if name.startswith(kind)), "deadline")
    if failure is None:
        if await db.jobs.unmark_failing(name):
            log.info("A failing job has succeeded", extra={"job": kind})
    elif not is_outage(failure) and await db.jobs.mark_failing(name):
        if isinstance(failure, Unavailable):
            log.warning("A job will be retried", extra={"job": kind, **failure.fault._asdict()})
        else:
            facts = {
                "job": kind,
                "cause": f"It raised {type(failure).__name__}, from a bug or from damaged data.",
                "remedy": "Unless it soon succeeds, report this line. The job is kept meanwhile.",
            }
            log.error("A job failed, and will be retried", extra=facts, exc_info=failure)
