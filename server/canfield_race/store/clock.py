"""Redis's clock, which all processes share."""

import asyncio
import time
from contextlib import suppress

from canfield_race.store.client import RedisClient
from canfield_race.store.pipeline import Unavailable

_SYNC_EVERY_S = 5
_SLOWEST_READING_S = 0.05


class Clock:
    def __init__(self, client: RedisClient) -> None:
        self._client = client
        self._offset_s: float | None = None

    def now(self) -> int:
        """Milliseconds since the epoch."""
        assert self._offset_s is not None
        return int((time.monotonic() + self._offset_s) * 1000)

    async def sync(self) -> None:
        asked = time.monotonic()
        reading = await self._client.time()
        answered = time.monotonic()
        offset = reading - (asked + answered) / 2
        # A slow reply gives the time only roughly, so it is used only if it proves our clock wrong.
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
