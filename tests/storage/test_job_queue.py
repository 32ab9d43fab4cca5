"""The job queue: leases, equal jobs, retries, and what the log says of them."""

import asyncio
from types import SimpleNamespace

import pytest

from canfield_race.storage.database import open_database
from canfield_race.storage.faults import Unavailable
from canfield_race.storage.jobs import DUE, LATE_MS, LEASE_MS, Job, Jobs


class Chore(Job, frozen=True, tag="chore"):
    number: int


@pytest.fixture
async def db(outside):
    async with open_database(outside.url) as db:
        yield db


@pytest.fixture
def clock():
    clock = SimpleNamespace(now=1_000_000)
    clock.steady = lambda: clock.now
    return clock


@pytest.fixture
def jobs(db, clock):
    return Jobs(db.redis, clock)


async def run_due(jobs, handler, most=99):
    await asyncio.gather(*await jobs.start_due({Chore: handler}, most))


async def poisoned(*_):
    raise KeyError("poison")


async def test_a_job_is_claimed_once_until_its_lease_ends(db, jobs, clock):
    runs = []

    async def handler(job):
        runs.append(job.number)
        if job.number and runs.count(job.number) == 1:
            raise asyncio.CancelledError  # As if its process had died.

    await asyncio.gather(*(jobs.add(Chore(n, at=100 + n)) for n in range(10)))
    await jobs.add(Chore(10, at=2 * clock.now))
    for most in (3, 3, 3, 3, 3):
        await asyncio.gather(*await jobs.start_due({Chore: handler}, most), return_exceptions=True)
    clock.now += LEASE_MS + LATE_MS - 1
    await run_due(jobs, handler)
    assert runs == list(range(10))
    clock.now += 1
    await run_due(jobs, handler)
    assert sorted(runs[10:]) == list(range(1, 10))
    assert await db.redis.call("ZCARD", DUE()) == 1


async def test_equal_jobs_share_a_run_unless_one_is_added_during_it(jobs, clock, outside):
    runs = []

    async def handler(job):
        runs.append(job)
        if len(runs) == 1:
            await jobs.add(job)

    await asyncio.gather(*(jobs.add(Chore(1)) for _ in range(100)))
    for expected in (1, 2, 2):
        clock.now += LATE_MS
        await run_due(jobs, handler)
        assert runs == [Chore(1)] * expected
    assert outside.client.keys("*due*") == []


async def test_a_job_that_keeps_failing_waits_longer_each_time(jobs, clock, outside):
    pauses = []
    await jobs.add(Chore(1))
    for _ in range(8):
        clock.now += LATE_MS
        await run_due(jobs, poisoned)
        [(_, due)] = outside.client.zrange(DUE(), 0, -1, withscores=True)
        pauses.append(due - clock.now)
        clock.now = int(due)
    assert pauses == [1000, 1000, 2000, 4000, 8000, 16_000, 30_000, 30_000]


async def test_a_failing_job_is_logged_once_under_its_kind_and_an_outage_is_not(
    db, jobs, clock, caplog
):
    async def cut_off():
        raise Unavailable.because(TimeoutError())

    caplog.set_level("INFO", "canfield_race")
    await jobs.run_now(Chore(1), cut_off)
    assert (caplog.messages, await jobs.count_failing()) == ([], 0)
    for process in (jobs, Jobs(db.redis, clock)) * 3:
        await process.run_now(Chore(1), poisoned)
    assert await jobs.count_failing() == 1
    await jobs.run_now(Chore(1), lambda: asyncio.sleep(0))
    assert caplog.messages == ["A job failed, and will be retried", "A failing job has succeeded"]
    assert [each.job for each in caplog.records] == ["chore", "chore"]
    assert "KeyError" in caplog.records[0].cause
    assert "report" in caplog.records[0].remedy
    assert await jobs.count_failing() == 0
