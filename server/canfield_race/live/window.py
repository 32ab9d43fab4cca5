"""The beat on which replicas take up their moves.

Deciding many rooms' moves in one burst keeps the processor's caches warm, and their appends then
share one call to Redis and one sync to disk.
"""

import asyncio
from collections.abc import Callable

WINDOW_S = 0.025


class Window:
    def __init__(self) -> None:
        self._waiting: list[Callable[[], None]] = []
        self._next_at = 0.0

    def call(self, wake: Callable[[], None]) -> None:
        """On the next beat, which is at once if the server has been quiet."""
        if not self._waiting:
            asyncio.get_running_loop().call_at(self._next_at, self._open)
        self._waiting.append(wake)

    def _open(self) -> None:
        self._next_at = asyncio.get_running_loop().time() + WINDOW_S
        waiting, self._waiting = self._waiting, []
        for wake in waiting:
            wake()
