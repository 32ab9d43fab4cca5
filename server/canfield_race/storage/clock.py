"""Redis's clock, which all processes share, and the steps by which it has been set.

The sum of those steps is the skew. The time less the skew is steady: it never jumps or runs back,
so it is what measures how long anything took.
"""

import asyncio
import logging
import time
from contextlib import suppress
from math import inf

from canfield_race.storage.client import Lua, RedisClient
from canfield_race.storage.faults import Unavailable
from canfield_race.storage.keys import Key

CLOCK = Key("{due}:clock", "The clock's skew, and the latest steady time.", backed_up=False)

# If the skew is not the expected one, another process has just noted the same step.
_NOTE = Lua("""
local skew, step, seen = unpack(ARGV)
if tonumber(redis.call('HGET', KEYS[1], 'skew') or 0) ~= tonumber(skew) then return 0 end
redis.call('HSET', KEYS[1], 'seen', seen)
redis.call('HINCRBY', KEYS[1], 'skew', step)
return 1
""")

SYNC_EVERY_S = 1

OUTAGE_MS = 2_500
"""A process that hasn't reached Redis for this long has been unable to serve anybody."""

SEEN_EVERY_MS = 5_000
"""While in use, the steady time is stored this often, in case a restart finds the clock earlier."""

SMALLEST_STEP_MS = 500
"""Anything less is taken for drift, and is followed."""

_VAGUENESS_MS = 2
"""One reading must give the time to within this much, two to within twice as much, and so on."""

_READINGS, _READING_MS = 4, 1_000
"""After this many readings and this long, the time is taken however vague it is."""

log = logging.getLogger(__name__)


def _ticks_ms() -> float:
    """Nobody can set this timer, and unlike ``time.monotonic`` it runs while the machine sleeps."""
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)) * 1000


class SharedClock:
    def __init__(self, client: RedisClient) -> None:
        self._client = client
        self.skew = 0
        self._offset_ms: float | None = None
        """What must be added to this machine's timer to give the steady time."""
        self._synced_at = -inf
        self._serving_since = 0
        self._used = False

    def now(self) -> int:
        """Milliseconds since the epoch."""
        assert self._offset_ms is not None
        return int(_ticks_ms() + self._offset_ms) + self.skew

    def steady(self) -> int:
        return self.now() - self.skew

    def serving_since(self) -> int:
        """The steady time since which this process has been awake and in touch with Redis."""
        return self.steady() if _ticks_ms() - self._synced_at > OUTAGE_MS else self._serving_since

    def note_use(self) -> None:
        """Say that stored data depends on the present time. An idle server writes nothing."""
        self._used = True

    async def run(self) -> None:
        while True:
            await asyncio.sleep(SYNC_EVERY_S)
            with suppress(Unavailable):
                await self.sync()

    async def sync(self) -> None:
        least, most, skew, seen = await self._read()
        ticks, vagueness = _ticks_ms(), most - least
        shown = ticks + (least + most) / 2
        # A slow reply gives the time only roughly, so it must be further off to prove anything.
        doubt = SMALLEST_STEP_MS + vagueness
        own = None if self._offset_ms is None else ticks + self._offset_ms
        if own is None or own < seen - doubt:
            # This process is new, or its machine's timer stood still while others served. It can
            # only know that the time is later than was last stored.
            own = shown if shown > seen - doubt else seen + SEEN_EVERY_MS
            self._offset_ms, self.skew = own - ticks, skew
        step = round(shown - own) if abs(shown - own) > doubt else 0
        if step and vagueness > SMALLEST_STEP_MS:
            return
        self.skew = skew + step
        if not step:  # The time moves only as far as it must, so a slow reading spoils nothing.
            self._offset_ms = min(max(own - ticks, least), most)
        # A Redis that takes no writes still tells the time, but nobody can be served from it.
        with suppress(Unavailable):
            if step or (self._used and own - seen >= SEEN_EVERY_MS):
                await self._note(skew, step, int(own))
                self._used = False
            if ticks - self._synced_at > OUTAGE_MS:
                self._serving_since = self.steady()
            self._synced_at = max(self._synced_at, ticks)

    async def _read(self) -> tuple[float, float, int, int]:
        """The least and the most that the offset can be, and then the stored skew and steady time.

        Redis looks at its clock between a question and its answer. Any error would pass into the
        times of a round, so on a busy machine several readings narrow that moment down.
        """
        began, readings, least, most = _ticks_ms(), 0, -inf, inf
        while True:
            asked, readings = _ticks_ms(), readings + 1
            seconds, stored = await asyncio.gather(
                self._client.time(), self._client.call("HMGET", CLOCK(), "skew", "seen")
            )
            answered = _ticks_ms()
            low, high = seconds * 1000 - answered, seconds * 1000 - asked
            least, most = max(least, low), min(most, high)
            if least > most:  # The clock was set between two readings.
                least, most = low, high
            gives_up = readings >= _READINGS and answered - began > _READING_MS
            if most - least < readings * _VAGUENESS_MS or gives_up:
                skew, seen = (int(each or 0) for each in stored)
                return least - skew, most - skew, skew, seen

    async def _note(self, skew: int, step: int, steady: int) -> None:
        first = await self._client.run(_NOTE, CLOCK(), skew, step, steady)
        if step and first:
            log.warning("The clock was set", extra={"seconds": round(step / 1000, 1)})
