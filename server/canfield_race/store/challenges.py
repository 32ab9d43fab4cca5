"""Runs offered to be beaten, and the attempts at them."""

from collections.abc import Sequence

from canfield_race.store import keys
from canfield_race.store.client import RedisClient
from canfield_race.wire.http import Attempt, NewChallenge, RoomCodes

ROOM_NOTE_LIFETIME_S = 7 * keys.ROOM_LIFETIME_S
"""Longer than a room's own lifetime, which begins again with each visit."""


class Challenges:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    async def save(self, challenge_id: str, run: NewChallenge) -> None:
        await self._client.call("SET", keys.challenge(challenge_id), run.model_dump_json())

    async def get(self, challenge_id: str) -> NewChallenge | None:
        stored = await self._client.call("GET", keys.challenge(challenge_id))
        return NewChallenge.model_validate_json(stored) if stored else None

    async def add_attempt(self, challenge_id: str, attempt: Attempt) -> None:
        """Only a player's first is kept: after it, they know the deal."""
        key = keys.attempts(challenge_id)
        await self._client.call("HSETNX", key, attempt.player, attempt.model_dump_json())

    async def attempts(self, challenge_id: str) -> list[Attempt]:
        stored = await self._client.call("HVALS", keys.attempts(challenge_id))
        return [Attempt.model_validate_json(attempt) for attempt in stored]

    async def room(self, challenge_id: str, player_id: str) -> RoomCodes | None:
        """The room of the player's latest attempt."""
        stored = await self._client.call("GET", keys.attempt_room(challenge_id, player_id))
        return RoomCodes.model_validate_json(stored) if stored else None

    async def replace_room(
        self, challenge_id: str, player_id: str, old: RoomCodes | None, new: RoomCodes
    ) -> RoomCodes:
        """Returns the room to use: ``new``, unless another request has just replaced ``old``."""
        key = keys.attempt_room(challenge_id, player_id)
        if old:
            await self._client.rewrite(
                key, lambda now: None if now == old.model_dump_json() else now
            )
        await self._client.call("SET", key, new.model_dump_json(), "NX", "EX", ROOM_NOTE_LIFETIME_S)
        return await self.room(challenge_id, player_id) or new

    async def list_for(self, player_id: str, challenge_id: str, now: int) -> None:
        await self._client.call("ZADD", keys.challenges_of(player_id), "GT", now, challenge_id)

    async def any_listed_for(self, player_id: str, challenge_ids: Sequence[str]) -> bool:
        times = await self._client.call("ZMSCORE", keys.challenges_of(player_id), *challenge_ids)
        return any(time is not None for time in times)

    async def unlist_for(self, player_id: str, challenge_id: str) -> None:
        await self._client.call("ZREM", keys.challenges_of(player_id), challenge_id)

    async def latest(self, player_id: str) -> list[str]:
        return list(await self._client.call("ZRANGE", keys.challenges_of(player_id), 0, -1, "REV"))

    async def remove_attempt(self, challenge_id: str, player_id: str) -> None:
        await self._client.call("HDEL", keys.attempts(challenge_id), player_id)
        await self._client.call("DEL", keys.attempt_room(challenge_id, player_id))

    async def delete(self, challenge_id: str) -> None:
        await self._client.call("DEL", keys.challenge(challenge_id), keys.attempts(challenge_id))
