"""Looking at the job queue in tests."""

from redis.asyncio import Redis

from canfield_race.storage.jobs import DUE
from tests.sockets import eventually


async def pending_jobs(redis_url):
    """The names of queued jobs that are done at once. Deadlines and the like are left out."""
    async with Redis.from_url(redis_url, decode_responses=True) as redis:
        names = await redis.zrange(DUE(), 0, -1)
    return [
        name
        for name in names
        if any(kind in name for kind in ('"follow-up"', '"merger"', '"erasure"', '"trim"'))
    ]


async def jobs_done(redis_url):
    async def none_pending():
        return not await pending_jobs(redis_url)

    await eventually(none_pending)
