"""When rounds must be looked at, so that they close and are recorded with nobody connected."""

from typing import NamedTuple

from canfield_race.store import keys
from canfield_race.store.client import RedisClient


class Deadline(NamedTuple):
    """Its time is part of its name, so that removing one can never remove a newer one."""

    code: str
    round: int
    at: int

    def __str__(self) -> str:
        return f"{self.code}:{self.round}:{self.at}"


class Deadlines:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    async def add(self, deadline: Deadline) -> None:
        await self._client.call("ZADD", keys.DUE, deadline.at, str(deadline))

    async def remove(self, deadline: Deadline) -> None:
        await self._client.call("ZREM", keys.DUE, str(deadline))

    async def before(self, moment: int, most: int) -> list[Deadline]:
        names = await self._client.call("ZRANGE", keys.DUE, 0, moment, "BYSCORE", "LIMIT", 0, most)
        parts = (name.split(":") for name in names)
        return [Deadline(code, int(round), int(at)) for code, round, at in parts]
