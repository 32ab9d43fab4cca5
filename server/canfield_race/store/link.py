"""The connection to Redis. Every command goes through it, and shares a pipeline with others."""

import asyncio
import hashlib
from typing import Any

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisError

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


class Link:
    def __init__(self, url: str) -> None:
        # Left to itself, redis-py would send a write again, and raise when its pool is busy.
        self.pool = BlockingConnectionPool.from_url(
            url,
            retry=Retry(NoBackoff(), 0),
            socket_timeout=TIMEOUT_S,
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
            return await pipeline.execute(raise_on_error=False)
        except (RedisError, OSError) as error:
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
