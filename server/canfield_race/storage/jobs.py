"""The job queue: one sorted set of job names, scored by the time at which each is due.

Claiming a job doesn't remove it. It makes the job due again when its lease runs out, so another
process takes it over after a crash.

A name ends with the time at which its job was first due. Finishing a job therefore never removes a
later job for the same round or player.
"""

from typing import NamedTuple

from canfield_race.storage import keys
from canfield_race.storage.client import Lua, RedisClient

_CLAIM = Lua("""
local names = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, ARGV[3])
for _, name in ipairs(names) do redis.call('ZADD', KEYS[1], ARGV[2], name) end
return names
""")


class Deadline(NamedTuple):
    """Look at this round at this time."""

    code: str
    round: int
    at: int

    def __str__(self) -> str:
        return f"{self.code}:{self.round}:{self.at}"


class MatchEnd(NamedTuple):
    """Store the match that this room's host has ended, in case no process did so at the time."""

    code: str
    at: int

    def __str__(self) -> str:
        return f"match-end:{self.code}:{self.at}"


class FollowUp(NamedTuple):
    """Add a stored record to its players' histories, the leaderboards and its challenge."""

    code: str
    record: str
    challenge: str | None
    at: int

    def __str__(self) -> str:
        return f"follow-up:{self.code}:{self.record}:{self.challenge or ''}:{self.at}"


class Erasure(NamedTuple):
    """Remove a deleted player from everything that names them."""

    player: str
    at: int

    def __str__(self) -> str:
        return f"erasure:{self.player}:{self.at}"


class Enrolment(NamedTuple):
    """Tell a group's room who the members are, and their ratings."""

    group: str
    at: int

    def __str__(self) -> str:
        return f"enrolment:{self.group}:{self.at}"


Job = Deadline | MatchEnd | FollowUp | Erasure | Enrolment


def parse(name: str) -> Job:
    match name.split(":"):
        case ["match-end", code, at]:
            return MatchEnd(code, int(at))
        case ["follow-up", code, record, challenge, at]:
            return FollowUp(code, record, challenge or None, int(at))
        case ["erasure", player, at]:
            return Erasure(player, int(at))
        case ["enrolment", group, at]:
            return Enrolment(group, int(at))
        case [code, round, at]:
            return Deadline(code, int(round), int(at))
    raise ValueError("This is not the name of a job.")


class Jobs:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    async def add(self, job: Job, leased_until: int | None = None) -> None:
        """A caller that will run the job itself takes the lease as it adds the job."""
        await self._client.call("ZADD", keys.DUE, leased_until or job.at, str(job))

    async def claim(self, due_by: int, leased_until: int, most: int) -> list[str]:
        """Lease the jobs that have been due the longest, and return their names."""
        return list(await self._client.run(_CLAIM, keys.DUE, due_by, leased_until, most))

    async def postpone(self, name: str, until: int) -> None:
        await self._client.call("ZADD", keys.DUE, "XX", until, name)

    async def remove(self, name: str) -> None:
        await self._client.call("ZREM", keys.DUE, name)

    async def mark_failing(self, name: str) -> bool:
        """Returns True only to the first caller, of any process."""
        return bool(await self._client.call("SADD", keys.FAILING_JOBS, name))

    async def unmark_failing(self, name: str) -> bool:
        """Returns whether the job had been failing."""
        return bool(await self._client.call("SREM", keys.FAILING_JOBS, name))

    async def count_failing(self) -> int:
        return int(await self._client.call("SCARD", keys.FAILING_JOBS))
