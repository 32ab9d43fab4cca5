"""Redis's clock, which all processes share."""

import asyncio
import time
from contextlib import suppress

from canfield_race.store.lane import Unavailable
from canfield_race.store.link import Link

_SYNC_EVERY_S = 5
_SLOWEST_READING_S = 0.05


class Clock:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._offset_s: float | None = None

    def now(self) -> int:
        """Milliseconds since the epoch."""
        assert self._offset_s is not None
        return int((time.monotonic() + self._offset_s) * 1000)

    async def sync(self) -> None:
        asked = time.monotonic()
        reading = await self._link.time()
        answered = time.monotonic()
        offset = reading - (asked + answered) / 2
        # A slow reading is a vague one. It is worth taking only if it proves ours wrong.
        vagueness = answered - asked
        if (
            self._offset_s is None
            or vagueness < _SLOWEST_READING_S
            or abs(offset - self._offset_s) > vagueness
        ):
            self._offset_s = offset

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_SYNC_EVERY_S)
            with suppress(Unavailable):
                await self.sync()
