"""The players whose sockets every process must close, because their account has changed."""

from canfield_race.store import keys
from canfield_race.store.client import RedisClient


class Revocations:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    async def add(self, player_id: str, now: int) -> None:
        """Ask every process to close the sockets that this player opened by this steady time."""
        await self._client.call("ZADD", keys.REVOCATIONS, now, player_id)
        await self._client.call(
            "ZREMRANGEBYSCORE", keys.REVOCATIONS, 0, now - keys.REVOCATION_LIFETIME_S * 1000
        )
        await self._client.call("EXPIRE", keys.REVOCATIONS, keys.REVOCATION_LIFETIME_S)

    async def latest(self) -> dict[str, int]:
        pairs = await self._client.call("ZRANGE", keys.REVOCATIONS, 0, -1, "WITHSCORES")
        return {player_id: int(at) for player_id, at in pairs}
