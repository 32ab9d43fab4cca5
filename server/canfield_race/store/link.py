"""The connection to Redis. Every command goes through it, and shares a pipeline with others."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Callable
from typing import Any

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError

from canfield_race.wire.errors import Refusal

WINDOW_S = 0.002
TIMEOUT_S = 2


class Unavailable(Refusal):
    """Redis failed or didn't answer. A write may or may not have happened."""

    def __init__(self) -> None:
        super().__init__("unavailable", "The server can't reach its storage. Try again shortly.")


class Lua:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


_SWAP = Lua("""
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
if ARGV[2] == '' then return redis.call('DEL', KEYS[1]) end
redis.call('SET', KEYS[1], ARGV[2], 'KEEPTTL')
return 1
""")


class Link:
    def __init__(self, url: str) -> None:
        # Left to itself, redis-py would send a write again, and raise when its pool is busy. Its
        # own timeout can swallow a cancellation on Python 3.11, so we keep the time ourselves.
        self.pool = BlockingConnectionPool.from_url(
            url,
            retry=Retry(NoBackoff(), 0),
            socket_timeout=None,
            socket_connect_timeout=TIMEOUT_S,
            decode_responses=True,
        )
        self.redis = Redis.from_pool(self.pool)
        self._waiting: list[tuple[tuple[Any, ...], asyncio.Future[Any]]] = []
        self._sender: asyncio.Task[None] | None = None

    def call(self, *command: Any) -> asyncio.Future[Any]:
        """Queue a command. Those queued together are sent in order, in one round trip."""
        reply = asyncio.get_running_loop().create_future()
        self._waiting.append((command, reply))
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._send())
        return reply

    async def run(self, script: Lua, key: str, *args: Any) -> Any:
        try:
            return await self.call("EVALSHA", script.sha, 1, key, *args)
        except Unavailable as failure:
            if not isinstance(failure.__cause__, NoScriptError):
                raise
        return await self.call("EVAL", script.source, 1, key, *args)

    async def rewrite(self, key: str, change: Callable[[str], str | None]) -> None:
        """Change a string, if there is one, without losing another's change. None deletes it."""
        while (stored := await self.call("GET", key)) is not None:
            if await self.run(_SWAP, key, stored, change(stored) or ""):
                return

    async def scan(self, pattern: str) -> AsyncIterator[str]:
        async for key in self.redis.scan_iter(pattern, count=1000):
            yield key

    async def close(self) -> None:
        if self._sender:
            await self._sender
        await self.redis.aclose()

    async def _send(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            window_ends = loop.time() + WINDOW_S
            results = await self._execute([command for command, _ in batch])
            for (_, reply), result in zip(batch, results, strict=True):
                _settle(reply, result)
            await asyncio.sleep(window_ends - loop.time())

    async def _execute(self, commands: list[tuple[Any, ...]]) -> list[Any]:
        pipeline = self.redis.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        try:
            async with asyncio.timeout(TIMEOUT_S):
                return await pipeline.execute(raise_on_error=False)
        except Exception as error:  # Whatever it is, every caller must get an answer.
            return [error] * len(commands)


def _settle(reply: asyncio.Future[Any], result: Any) -> None:
    if reply.cancelled():
        return
    if isinstance(result, Exception):
        failure = Unavailable()
        failure.__cause__ = result
        reply.set_exception(failure)
    else:
        reply.set_result(result)
