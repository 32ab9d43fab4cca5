"""Waking a replica for its room's next deadline."""

import asyncio
from collections.abc import Callable


class Alarm:
    """It is only ever brought forward, since ringing too early does no harm."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        self._due: int | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def is_set(self) -> bool:
        return self._due is not None

    def ring_by(self, due: int | None, now: int) -> None:
        if due is not None and (self._due is None or due < self._due):
            self.cancel()
            self._due = due
            self._timer = asyncio.get_running_loop().call_later((due - now + 1) / 1000, self._ring)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._due = self._timer = None

    def _ring(self) -> None:
        self.cancel()
        self._wake()
