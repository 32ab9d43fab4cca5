"""The job queue, which finishes what a crash or an outage has interrupted.

A job stays in the queue until it is done. A process that runs it holds a lease, which only makes
the job due again a little later, so another process takes it over after a crash. A job may
therefore run more than once, and even twice at the same time.

All times here are steady, so setting the clock moves no job.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial, reduce
from operator import or_
from typing import Any, NamedTuple

from msgspec import DecodeError, Struct, json

from canfield_race.storage.client import Lua, RedisClient
from canfield_race.storage.clock import SharedClock
from canfield_race.storage.faults import Unavailable, is_outage
from canfield_race.storage.ids import random_id
from canfield_race.storage.keys import Key

DUE = Key("due", "The queued jobs, by the time at which each is due.")
ADDITIONS = Key("{due}:additions", "An id for each job's latest addition.", backed_up=False)
FAILURES = Key("{due}:failures", "How often each failing job has failed.", backed_up=False)

POLL_S = 0.25
AT_ONCE = 50
LATE_MS = 1_000
"""Jobs are claimed this long after they are due, so a room with players closes its own round."""
LEASE_MS = 5_000
RENEW_EVERY_S = 2
TIMEOUT_S = 120
SHORTEST_RETRY_MS, LONGEST_RETRY_MS = 1_000, 30_000

_ADD = Lua("""
local name, addition, rule, due = unpack(ARGV)
redis.call('ZADD', KEYS[1], rule, due, name)
redis.call('HSET', KEYS[2], name, addition)
""")

_CLAIM = Lua("""
local due_by, leased_until, most = unpack(ARGV)
local leases = {}
for i, name in ipairs(redis.call('ZRANGE', KEYS[1], '-inf', due_by, 'BYSCORE', 'LIMIT', 0, most)) do
  redis.call('ZADD', KEYS[1], leased_until, name)
  leases[i] = {name, redis.call('HGET', KEYS[2], name) or ''}
end
return leases
""")

# A job that was added again while it ran stays, since that run may have missed the reason.
_SUCCEED = Lua("""
local name, addition, now, again_at = unpack(ARGV)
if (redis.call('HGET', KEYS[2], name) or '') ~= addition then
  redis.call('ZADD', KEYS[1], 'XX', now, name)
elseif again_at ~= '' then
  redis.call('ZADD', KEYS[1], 'XX', again_at, name)
else
  redis.call('ZREM', KEYS[1], name)
  redis.call('HDEL', KEYS[2], name)
end
return redis.call('HDEL', KEYS[3], name)
""")

# Another run may have finished the job, and then it is not failing.
_FAIL = Lua("""
return redis.call('ZSCORE', KEYS[1], ARGV[1]) and redis.call('HINCRBY', KEYS[3], ARGV[1], 1) or 0
""")

log = logging.getLogger(__name__)


class Job(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="job"):
    """Each kind of job is a subclass. Its ``tag`` is stored, and names it in the log."""

    at: int = 0
    """When it is due. By default, it is due at once."""


Work = Callable[[], Awaitable[int | None]]
"""Does a job. It returns None when it is done, or the time at which it must run again."""

Handlers = Mapping[type[Job], Callable[[Any], Awaitable[int | None]]]


class Lease(NamedTuple):
    name: str
    """The job, encoded."""
    addition: str
    """An id that changes each time the job is added to the queue."""


class Jobs:
    def __init__(self, client: RedisClient, clock: SharedClock) -> None:
        self._client, self._clock = client, clock
        self._running: set[asyncio.Task[None]] = set()

    async def add(self, job: Job) -> None:
        """If an equal job is waiting, one run does for both."""
        await self._add(job, "NX", job.at or self._clock.steady())

    async def run_now(self, job: Job, work: Work, wait_s: float | None = None) -> None:
        """Queue the job and try it once here. It goes on by itself after ``wait_s``."""
        lease = await self._add(job, "GT", self._clock.steady() + LEASE_MS)
        await asyncio.wait([self._start(lease, job, work)], timeout=wait_s)

    async def work(self, handlers: Handlers) -> None:
        """Run the jobs that fall due, for ever. Every server process does this."""
        claimed: set[asyncio.Task[None]] = set()
        while True:
            await asyncio.sleep(POLL_S)
            claimed &= self._running
            with suppress(Unavailable):
                if await self._client.call("EXISTS", DUE()):
                    self._clock.note_use()
                    claimed |= await self.start_due(handlers, AT_ONCE - len(claimed))

    async def start_due(self, handlers: Handlers, most: int) -> set[asyncio.Task[None]]:
        """Claim and start the jobs that have been due the longest."""
        now, started = self._clock.steady(), set()
        for name, addition in await self._script(_CLAIM, now - LATE_MS, now + LEASE_MS, most):
            try:
                job = json.decode(name, type=reduce(or_, handlers))
                work: Work = partial(handlers[type(job)], job)
            except DecodeError as error:
                job, work = None, partial(_fail, error)
            started.add(self._start(Lease(name, addition), job, work))
        return started

    async def stop(self) -> None:
        """Give up the running jobs. Their leases run out, and other processes take them over."""
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    async def make_all_due(self) -> None:
        """Jobs from a backup were timed by another store's clock."""
        await self._client.call("ZUNIONSTORE", DUE(), 1, DUE(), "WEIGHTS", 0)

    async def count_failing(self) -> int:
        return int(await self._client.call("HLEN", FAILURES()))

    async def _add(self, job: Job, rule: str, due: int) -> Lease:
        lease = Lease(json.encode(job).decode(), random_id())
        await self._script(_ADD, *lease, rule, due)
        return lease

    def _start(self, lease: Lease, job: Job | None, work: Work) -> asyncio.Task[None]:
        # The log gets only a job's kind, because a room's code lets its reader take a seat.
        kind = str(job.__struct_config__.tag) if job else "unknown"
        task = asyncio.create_task(self._run(lease, kind, work))
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    async def _run(self, lease: Lease, kind: str, work: Work) -> None:
        with suppress(Unavailable):  # The lease then runs out, and the job is repeated.
            try:
                again_at = await self._holding(lease, work)
            except Exception as failure:
                await self._retry(lease.name, kind, failure)
            else:
                if await self._script(_SUCCEED, *lease, self._clock.steady(), again_at or ""):
                    log.info("A failing job has succeeded", extra={"job": kind})

    async def _holding(self, lease: Lease, work: Work) -> int | None:
        async def renew() -> None:
            while True:
                await asyncio.sleep(RENEW_EVERY_S)
                with suppress(Unavailable):
                    await self._postpone(lease.name, LEASE_MS)

        renewing = asyncio.create_task(renew())
        try:
            async with asyncio.timeout(TIMEOUT_S):
                return await work()
        finally:
            renewing.cancel()

    async def _retry(self, name: str, kind: str, failure: Exception) -> None:
        """Each failure doubles the pause, and only the first is logged. An outage doesn't count."""
        failures = 0 if is_outage(failure) else await self._script(_FAIL, name)
        if failures == 1:
            _log_failure(kind, failure)
        pause_ms = SHORTEST_RETRY_MS << max(failures - 2, 0)
        await self._postpone(name, min(pause_ms, LONGEST_RETRY_MS))

    async def _postpone(self, name: str, by_ms: int) -> None:
        await self._client.call("ZADD", DUE(), "XX", self._clock.steady() + by_ms, name)

    async def _script(self, script: Lua, *args: object) -> Any:
        return await self._client.run_on(script, [DUE(), ADDITIONS(), FAILURES()], *args)


async def finish_all(steps: Iterable[Awaitable[None]]) -> None:
    """Run a job's steps together. If one fails, the others finish before its error is raised."""
    for outcome in await asyncio.gather(*steps, return_exceptions=True):
        if outcome:
            raise outcome


async def _fail(error: Exception) -> None:
    raise error


def _log_failure(kind: str, failure: Exception) -> None:
    if isinstance(failure, Unavailable):
        log.warning("A job will be retried", extra={"job": kind, **failure.fault._asdict()})
    else:
        facts = {
            "job": kind,
            "cause": f"It raised {type(failure).__name__}, from a bug or from damaged data.",
            "remedy": "Unless it soon succeeds, report this line. The job is kept meanwhile.",
        }
        log.error("A job failed, and will be retried", extra=facts, exc_info=failure)
