"""A short log of the players and groups whose rows on the leaderboards have changed.

Pub/sub only says that the log has grown. A process then reads the log from where it left off, so a
lost message delays a change but never hides it.
"""

from collections.abc import Collection
from typing import NamedTuple

from canfield_race.store import keys
from canfield_race.store.client import Lua, RedisClient
from canfield_race.store.codes import random_id

LOG_LENGTH = 1000
EVERYTHING = "*"

# A restore can turn the counter back, so entries with later numbers are removed first.
_ANNOUNCE = Lua("""
local number = redis.call('INCR', KEYS[1])
redis.call('ZREMRANGEBYSCORE', KEYS[2], number, '+inf')
redis.call('ZADD', KEYS[2], number, ARGV[1])
redis.call('ZREMRANGEBYRANK', KEYS[2], 0, -1 - ARGV[2])
redis.call('EXPIRE', KEYS[2], ARGV[3])
redis.call('PUBLISH', KEYS[1], number)
""")

# Returns the entries from the given one onwards, or only the last if the log doesn't have it.
_READ = Lua("return redis.call('ZRANGE', KEYS[1], redis.call('ZRANK', KEYS[1], ARGV[1]) or -1, -1)")


class Changes(NamedTuple):
    cursor: str
    """Where the next read starts."""
    subjects: set[str]
    """The ids of players and groups, or ``EVERYTHING``."""
    public: bool
    """Whether any of the changes can show on a public board."""

    def affect(self, ids: Collection[str]) -> bool:
        return EVERYTHING in self.subjects or not self.subjects.isdisjoint(ids)


class BoardChanges:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    async def announce(self, subject: str = EVERYTHING, *, public: bool = True) -> None:
        """Say that the rows of this player or group have changed.

        ``EVERYTHING`` replaces all earlier entries, which also removes a deleted player's id.
        """
        await self._client.run_on(
            _ANNOUNCE,
            [keys.LEADERBOARD_CHANGES, keys.LEADERBOARD_LOG],
            f"{random_id()}:{subject}:{int(public)}",
            1 if subject == EVERYTHING else LOG_LENGTH,
            keys.LEADERBOARD_LOG_LIFETIME_S,
        )

    async def since(self, cursor: str) -> Changes:
        """A first read starts from the empty cursor."""
        first, *later = await self._client.run(_READ, keys.LEADERBOARD_LOG, cursor) or [""]
        if first != cursor:
            return Changes(first, {EVERYTHING}, public=True)
        return Changes(
            cursor=later[-1] if later else first,
            subjects={entry.split(":")[1] for entry in later},
            public=any(entry.endswith(":1") for entry in later),
        )
