"""Sends commands to one Redis master. Those that queue up during a round trip share the next."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from redis.asyncio import Redis, RedisCluster
from redis.exceptions import RedisError

from canfield_race.storage import faults
from canfield_race.storage.connections import TIMEOUT_S
from canfield_race.storage.faults import Unavailable

T = TypeVar("T")
R = TypeVar("R")


class _Call(NamedTuple):
    command: tuple[Any, ...]
    options: dict[str, Any]
    reply: asyncio.Future[Any]


class Pipeline:
    def __init__(self, redis: Redis | RedisCluster) -> None:
        self._redis = redis
        self._waiting: list[_Call] = []
        self._sender: asyncio.Task[None] | None = None
        self.outages = 0
        """How many round trips have met an outage."""

    def call(self, *command: Any, **options: Any) -> asyncio.Future[Any]:
        reply = asyncio.get_running_loop().create_future()
        self._waiting.append(_Call(command, options, reply))
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._send())
        return reply

    async def drain(self) -> None:
        if self._sender:
            await self._sender

    async def _send(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            results = await self._execute(batch)
            met = {faults.outage(each) for each in results if isinstance(each, Exception)}
            self.outages += any(met)
            for call, result in zip(batch, results, strict=True):
                _settle(call.reply, result)
            if faults.READ_ONLY in met:
                await self._hang_up()

    async def _hang_up(self) -> None:
        """After a failover, only a new connection follows the address to the new primary."""
        if isinstance(self._redis, Redis):  # A cluster's client finds the new master by itself.
            with suppress(RedisError, OSError):
                await self._redis.connection_pool.disconnect(inuse_connections=False)

    async def _execute(self, batch: list[_Call]) -> list[Any]:
        pipeline = self._redis.pipeline(transaction=False)
        try:
            for call in batch:
                pipeline.execute_command(*call.command, **call.options)
            async with asyncio.timeout(TIMEOUT_S):
                return await pipeline.execute(raise_on_error=False)
        except Exception as error:  # Whatever it is, every caller must get an answer.
            return [error] * len(batch)


async def in_batches(ask: Callable[[T], Awaitable[R]], items: Sequence[T], size: int) -> list[R]:
    """Ask about many items, a batch at a time, so that moves are served between the batches."""
    answers: list[R] = []
    for start in range(0, len(items), size):
        answers += await asyncio.gather(*map(ask, items[start : start + size]))
    return answers


def _settle(reply: asyncio.Future[Any], result: Any) -> None:
    if reply.cancelled():
        return
    if isinstance(result, Exception):
        reply.set_exception(Unavailable.because(result))
    else:
        reply.set_result(result)
