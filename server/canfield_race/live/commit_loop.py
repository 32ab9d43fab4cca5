"""The loop that stores the commands of all the rooms on one Redis master.

On each turn, every room that has commands decides them, and all the rooms' events go to Redis in
one call. They then share one sync to disk.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from canfield_race.live.store import Append, LogStore, Missed
from canfield_race.storage import Unavailable

BUSY_TURN_S = 0.025
"""While several rooms are busy, turns are this far apart, so that more of them share a call."""
PATIENCE_S = 5
RETRY_PAUSE_S = 0.1

T = TypeVar("T")


class CommitLoop:
    def __init__(self, logs: LogStore) -> None:
        self._logs = logs
        self._waiting: list[asyncio.Future[CommitLoop]] = []
        self._appends: list[tuple[Append, asyncio.Future[Missed | None]]] = []
        self._task: asyncio.Task[None] | None = None

    def give_turn(self, turn: "asyncio.Future[CommitLoop]") -> None:
        """Resolve the future on the next turn. An append made right then is part of that turn."""
        self._waiting.append(turn)
        self._wake()

    def append(self, append: Append) -> asyncio.Future[Missed | None]:
        """Gives None if the log's head was the expected one. It may raise ``Unavailable``."""
        reply: asyncio.Future[Missed | None] = asyncio.get_running_loop().create_future()
        self._appends.append((append, reply))
        self._wake()
        return reply

    def _wake(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting or self._appends:
            next_turn = loop.time() + BUSY_TURN_S
            waiting, self._waiting = self._waiting, []
            for turn in waiting:
                if not turn.cancelled():
                    turn.set_result(self)
            await asyncio.sleep(0)  # This lets those rooms decide and append.
            batch, self._appends = self._appends, []
            if batch:
                await self._send(batch)
            if len(batch) > 1:
                await asyncio.sleep(next_turn - loop.time())

    async def _send(self, batch: list[tuple[Append, asyncio.Future[Missed | None]]]) -> None:
        replies = await self._logs.append_all([append for append, _ in batch])
        for (_, future), reply in zip(batch, replies, strict=True):
            if future.cancelled():
                continue
            if isinstance(reply, Unavailable):
                future.set_exception(reply)
            else:
                future.set_result(reply)


async def retry(call: Callable[..., Awaitable[T]], *arguments: object) -> T:
    """Ride out a short failure of Redis. The call must be safe to repeat."""
    began = time.monotonic()
    while True:
        try:
            return await call(*arguments)
        except Unavailable:
            if time.monotonic() > began + PATIENCE_S:
                raise
        await asyncio.sleep(RETRY_PAUSE_S)
