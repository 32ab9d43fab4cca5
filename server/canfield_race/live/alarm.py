"""Waking a replica for its room's next deadline."""

import asyncio
from collections.abc import Callable


class Alarm:
    """It is only ever brought forward, since ringing too early does no harm."""

    __slots__ = ("_timer", "due")

    def __init__(self) -> None:
        self.due: int | None = None
        self._timer: asyncio.TimerHandle | None = None

    def ring_by(self, due: int | None, now: int, wake: Callable[[], None]) -> None:
        if due is not None and (self.due is None or due < self.due):
            self.cancel()
            self.due = due
            delay = (due - now + 1) / 1000
            self._timer = asyncio.get_running_loop().call_later(delay, self._ring, wake)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.due = self._timer = None

    def _ring(self, wake: Callable[[], None]) -> None:
        self.cancel()
        wake()
