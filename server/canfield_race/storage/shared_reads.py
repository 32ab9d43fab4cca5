"""A cache in which everyone who asks for the same key shares one read."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Hashable, Iterable
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)

Value = TypeVar("Value")

_STARTED_AT_ONCE = 100


class SharedReads(Generic[Key, Value]):
    """The whole cache is emptied every ``lifetime_s``, which also bounds its size."""

    def __init__(self, read: Callable[[Key], Coroutine[None, None, Value]], lifetime_s: float):
        self._read, self._lifetime_s = read, lifetime_s
        self._reads: dict[Key, asyncio.Task[Value]] = {}
        self._expires_at = 0.0

    async def get(self, keys: Iterable[Key]) -> dict[Key, Value]:
        if time.monotonic() >= self._expires_at:
            self._reads.clear()
            self._expires_at = time.monotonic() + self._lifetime_s
        reads: dict[Key, asyncio.Task[Value]] = {}
        pending = []
        for key in keys:
            read = reads[key] = self._reads.get(key) or self._start(key)
            if not read.done():
                pending.append(read)
            if len(pending) == _STARTED_AT_ONCE:
                await asyncio.wait(pending)
                pending = []
        if pending:
            # Unlike gather, wait doesn't cancel the shared reads if this caller is cancelled.
            await asyncio.wait(pending)
        return {key: read.result() for key, read in reads.items()}

    def forget(self, is_stale: Callable[[Key], bool]) -> None:
        self._reads = {key: read for key, read in self._reads.items() if not is_stale(key)}

    def _start(self, key: Key) -> asyncio.Task[Value]:
        def forget_failure(read: asyncio.Task[Value]) -> None:
            if (read.cancelled() or read.exception()) and self._reads.get(key) is read:
                del self._reads[key]

        read = self._reads[key] = asyncio.create_task(self._read(key))
        read.add_done_callback(forget_failure)
        return read
