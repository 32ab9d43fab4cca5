"""The Redis client. Every command goes through it, and on a cluster touches one hash slot only."""

import asyncio
import hashlib
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any, Self

from redis.asyncio import Redis, RedisCluster
from redis.exceptions import NoScriptError, RedisClusterException, RedisError

from canfield_race.storage import connections
from canfield_race.storage.faults import Unavailable
from canfield_race.storage.pipeline import Pipeline

_KEYS_TO_TRY = 1000
"""The search for a key on each master must end, because a master may have no slots."""

_TIME_KEY = "format"
"""In a cluster, every process asks the master that has this key for the time."""


class Lua:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()

    @classmethod
    def beside(cls, module: str, name: str) -> Self:
        return cls(Path(module).with_name(name).read_text())


# An empty argument stands for None.
_SWAP = Lua("""
local key, old, new, lifetime, field = KEYS[1], unpack(ARGV)
if field then
  if (redis.call('HGET', key, field) or '') ~= old then return 0 end
  if new == '' then redis.call('HDEL', key, field) else redis.call('HSET', key, field, new) end
else
  if (redis.call('GET', key) or '') ~= old then return 0 end
  if new == '' then redis.call('DEL', key) else redis.call('SET', key, new, 'KEEPTTL') end
end
if lifetime ~= '' then redis.call('EXPIRE', key, lifetime) end
return 1
""")


class RedisClient:
    def __init__(self, url: str, redis: Redis | RedisCluster) -> None:
        self._url, self._redis = url, redis
        self.clustered = isinstance(redis, RedisCluster)
        # Each master has its own pipeline, so that a frozen one stalls only its own rooms.
        self._pipelines: dict[str, Pipeline] = defaultdict(lambda: Pipeline(redis))

    @classmethod
    async def open(cls, url: str) -> Self:
        try:
            async with asyncio.timeout(3 * connections.TIMEOUT_S):
                return cls(url, await connections.connect(url))
        except (RedisError, RedisClusterException, OSError) as error:
            raise Unavailable from error

    def call(self, name: str, key: str, *args: Any) -> asyncio.Future[Any]:
        """Queue a command at once. Awaiting it gives the reply, or raises ``Unavailable``."""
        return self._pipeline(key).call(name, key, *args)

    async def run(self, script: Lua, key: str, *args: Any) -> Any:
        return await self.run_on(script, [key], *args)

    async def run_on(self, script: Lua, keys: list[str], *args: Any) -> Any:
        try:
            return await self._pipeline(keys[0]).call(
                "EVALSHA", script.sha, len(keys), *keys, *args
            )
        except Unavailable as failure:
            if not isinstance(failure.__cause__, NoScriptError):
                raise
        return await self._pipeline(keys[0]).call("EVAL", script.source, len(keys), *keys, *args)

    async def update(
        self,
        key: str,
        change: Callable[[str | None], str | None],
        *,
        field: str | None = None,
        lifetime_s: int | None = None,
    ) -> str | None:
        """Change a string, or a hash's field, without losing anybody else's change.

        ``change`` is given what is stored, and is called again if that has changed before its
        result is written. None stands for no value, both ways. Returns the new value.
        """
        fields = () if field is None else (field,)
        while True:
            old = await self.call("HGET" if fields else "GET", key, *fields)
            new = change(old)
            swap = (old or "", new or "", lifetime_s or "", *fields)
            if new == old or await self.run(_SWAP, key, *swap):
                return new

    async def time(self) -> float:
        """Seconds since the epoch."""
        pipeline, options = self._pipeline(_TIME_KEY), {}
        if isinstance(self._redis, RedisCluster):
            options = {"target_nodes": self._redis.get_node_from_key(_TIME_KEY)}
        seconds, microseconds = await pipeline.call("TIME", **options)
        return float(seconds + microseconds / 1e6)

    async def scan(self, pattern: str) -> AsyncIterator[str]:
        try:
            async for key in self._redis.scan_iter(pattern, count=1000):
                yield key
        except (RedisError, RedisClusterException) as error:
            raise Unavailable from error

    async def subscribers(self, channel: str) -> int:
        """How many connections to the master that is written to follow this channel."""
        [(_, count)] = await self._pipeline(channel).call("PUBSUB NUMSUB", channel)
        return int(count)

    def subscriber(self) -> Redis:
        """A separate client for pub/sub.

        Any master will do, since a cluster passes each message to all of them.
        """
        return connections.single(self.master_urls()[0])

    def master_urls(self) -> list[str]:
        return connections.master_urls(self._url, self._redis)

    async def close(self) -> None:
        for pipeline in list(self._pipelines.values()):
            await pipeline.drain()
        await self._redis.aclose()

    def master_of(self, key: str) -> str:
        """The name of the master that has this key. It is empty if there is only one."""
        if isinstance(self._redis, Redis):
            return ""
        try:
            node = self._redis.get_node_from_key(key)
        except RedisClusterException:  # The slot has no master that we know of, yet.
            node = None
        return node.name if node else ""

    def key_on_each_master(self, numbered: Callable[[int], str]) -> list[str]:
        masters = 1 if isinstance(self._redis, Redis) else len(self._redis.get_primaries())
        found: dict[str, str] = {}
        for key in map(numbered, range(_KEYS_TO_TRY)):
            found.setdefault(self.master_of(key), key)
            if len(found) >= masters:
                break
        return list(found.values())

    @property
    def outages(self) -> int:
        """A count that rises whenever a command meets an outage."""
        return sum(pipeline.outages for pipeline in self._pipelines.values())

    def _pipeline(self, key: str) -> Pipeline:
        return self._pipelines[self.master_of(key)]
