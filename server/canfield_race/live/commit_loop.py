"""The loop that stores the commands of all the rooms on one Redis master.

On each turn, every room that has commands decides them, and all the rooms' events go to Redis in
one call. They then share one sync to disk. A turn begins as soon as the one before it has been
answered, unless the process is short of CPU.
"""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import TypeAlias, TypeVar

from canfield_race.live.store import Append, LogStore, Missed
from canfield_race.storage import Unavailable

OTHERS_PER_TURN = 12
"""Every room with a move gets the next turn, but only this many others do. Loading, starting or
closing costs ten times what a move does, so a crowd of those would hold up the racers."""

LONGEST_TURN_S = 0.025
EASY_LOAD, FULL_LOAD = 0.6, 0.8
"""Between these shares of a core, the time between turns grows from nothing to the longest."""
LOAD_SPAN_S = 0.25
"""The load is averaged over about this long."""

PATIENCE_S = 5
RETRY_PAUSE_S = 0.1

T = TypeVar("T")

Turn: TypeAlias = "asyncio.Future[CommitLoop]"


class CommitLoop:
    def __init__(self, logs: LogStore) -> None:
        self._logs = logs
        self._urgent: list[Turn] = []
        self._others: deque[Turn] = deque()
        self._appends: list[tuple[Append, asyncio.Future[Missed | None]]] = []
        self._task: asyncio.Task[None] | None = None
        self._pace = Pace()

    def give_turn(self, turn: Turn, urgent: bool) -> None:
        """Resolve the future on a coming turn. An append made right then is part of that turn.

        A future that is waiting may be given again, to make it urgent.
        """
        (self._urgent if urgent else self._others).append(turn)
        self._wake()

    async def turn(self) -> None:
        """Wait for a turn that is not urgent."""
        turn: Turn = asyncio.get_running_loop().create_future()
        self.give_turn(turn, urgent=False)
        await turn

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
        while self._urgent or self._others or self._appends:
            next_turn = self._pace.next_turn()
            turns, self._urgent = self._urgent, []
            for _ in range(min(len(self._others), OTHERS_PER_TURN)):
                turns.append(self._others.popleft())
            keeping_up = not self._others
            for turn in turns:
                if not turn.done():
                    turn.set_result(self)
            await asyncio.sleep(0)  # This lets those rooms decide and append.
            batch, self._appends = self._appends, []
            if batch:
                await self._send(batch)
            if keeping_up and len(batch) > 1 and (early := next_turn - time.monotonic()) > 0:
                await asyncio.sleep(early)

    async def _send(self, batch: list[tuple[Append, asyncio.Future[Missed | None]]]) -> None:
        replies = await self._logs.append_all([append for append, _ in batch])
        for (_, future), reply in zip(batch, replies, strict=True):
            if future.cancelled():
                continue
            if isinstance(reply, Unavailable):
                future.set_exception(reply)
            else:
                future.set_result(reply)


class Pace:
    """Spaces the turns of a busy process. A turn has a fixed cost, which more moves then share."""

    def __init__(self) -> None:
        self._load = 0.0
        self._measured_at, self._cpu_s = time.monotonic(), time.thread_time()

    def next_turn(self) -> float:
        """When the turn after one that begins now may begin."""
        now, cpu_s = time.monotonic(), time.thread_time()
        span_s, used_s = now - self._measured_at, cpu_s - self._cpu_s
        self._load = (self._load * LOAD_SPAN_S + used_s) / (LOAD_SPAN_S + span_s)
        self._measured_at, self._cpu_s = now, cpu_s
        shortage = (self._load - EASY_LOAD) / (FULL_LOAD - EASY_LOAD)
        return now + LONGEST_TURN_S * min(1, max(0, shortage))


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
