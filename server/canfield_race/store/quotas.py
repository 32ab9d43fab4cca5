"""How often an address may do something, counted across all processes."""

import asyncio

from limits import RateLimitItem
from limits.aio.storage import RedisStorage
from limits.aio.strategies import FixedWindowRateLimiter
from limits.errors import StorageError

from canfield_race.store import keys
from canfield_race.store.link import TIMEOUT_S, Link, Unavailable


class Quotas:
    def __init__(self, link: Link) -> None:
        storage = RedisStorage(
            "async+redis://",
            wrap_exceptions=True,
            implementation="redispy",
            key_prefix=keys.LIMITS,
            connection_pool=link.pool,  # type: ignore[arg-type]
        )
        self._limiter = FixedWindowRateLimiter(storage)

    async def allows(self, quota: RateLimitItem, action: str, address: str, *, spend: bool) -> bool:
        ask = self._limiter.hit if spend else self._limiter.test
        try:
            async with asyncio.timeout(TIMEOUT_S):
                return await ask(quota, action, address)
        except (StorageError, TimeoutError) as error:
            raise Unavailable from error
