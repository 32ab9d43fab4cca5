"""A clock that a test can turn, for a ``Server`` that is given its ``dial``.

Turning the dial makes time pass. Stepping it only sets Redis's clock, as NTP would.
"""

import time
from datetime import datetime

from canfield_race.storage.client import RedisClient
from canfield_race.storage.clock import SharedClock

_AGE_KEYS = """
for _, key in ipairs(redis.call('KEYS', '*')) do
  local left = redis.call('PTTL', key)
  if left >= 0 then redis.call('PEXPIRE', key, left - ARGV[1]) end
end
"""


def turn(dial, moment):
    """From this moment, the clock runs on as usual."""
    _write(dial, round((datetime.fromisoformat(moment).timestamp() - time.time()) * 1000))


def step(dial, ahead_s):
    """From now on, Redis's clock is this far ahead of the machine's."""
    _write(dial.with_suffix(".step"), ahead_s)


def age_keys(redis, seconds):
    """Redis's keys expire as if this long had passed."""
    redis.eval(_AGE_KEYS, 0, seconds * 1000)


def _write(path, number):
    path.with_suffix(".new").write_text(str(number))
    path.with_suffix(".new").replace(path)


def _read(path):
    return int(path.read_text()) if path.exists() else 0


def follow(dial):
    """Make the server in this process take its time from the dial."""
    real_now, real_time = SharedClock.now, RedisClient.time

    async def stepped_time(client):
        return await real_time(client) + _read(dial.with_suffix(".step"))

    RedisClient.time = stepped_time
    if dial.exists():
        SharedClock.now = lambda clock: real_now(clock) + int(dial.read_text())
