"""The beat on which all rooms' moves are stored together.

They share one call to Redis and one sync to disk, and taking each step for every room in turn
keeps the processor's caches warm.
"""

import asyncio
from typing import Protocol

from canfield_race.store.logs import Append, Logs

BEAT_S = 0.025


class Member(Protocol):
    """Neither method may raise."""

    def offer(self) -> Append | None: ...

    def settle(self, stored: bool) -> None:
        """What came of its offer. False also stands for an answer that never came."""


class Beat:
    def __init__(self, logs: Logs) -> None:
        self._logs = logs
        self._waiting: dict[Member, None] = {}
        self._task: asyncio.Task[None] | None = None

    def join(self, member: Member) -> None:
        """On the next beat, which is at once if the server has been quiet."""
        self._waiting[member] = None
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            next_at = loop.time() + BEAT_S
            members, self._waiting = self._waiting, {}
            offers = {member: append for member in members if (append := member.offer())}
            stored = await self._logs.try_all(list(offers.values()))
            for member, its_stored in zip(offers, stored, strict=True):
                member.settle(its_stored)
            await asyncio.sleep(next_at - loop.time())
