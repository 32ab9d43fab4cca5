"""Runs offered to be beaten, and the attempts at them."""

from canfield_race.store import keys
from canfield_race.store.link import Link
from canfield_race.wire.http import Attempt, NewChallenge


class Challenges:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def save(self, challenge_id: str, run: NewChallenge) -> None:
        await self._link.call("SET", keys.challenge(challenge_id), run.model_dump_json())

    async def get(self, challenge_id: str) -> NewChallenge | None:
        stored = await self._link.call("GET", keys.challenge(challenge_id))
        return NewChallenge.model_validate_json(stored) if stored else None

    async def add_attempt(self, challenge_id: str, attempt: Attempt) -> None:
        """Only a player's first is kept: after it, they know the deal."""
        key = keys.attempts(challenge_id)
        await self._link.call("HSETNX", key, attempt.player, attempt.model_dump_json())

    async def attempts(self, challenge_id: str) -> list[Attempt]:
        stored = await self._link.call("HVALS", keys.attempts(challenge_id))
        return [Attempt.model_validate_json(attempt) for attempt in stored]

    async def list_for(self, player_id: str, challenge_id: str, now: int) -> None:
        await self._link.call("ZADD", keys.challenges_of(player_id), "GT", now, challenge_id)

    async def unlist_for(self, player_id: str, challenge_id: str) -> None:
        await self._link.call("ZREM", keys.challenges_of(player_id), challenge_id)

    async def latest(self, player_id: str) -> list[str]:
        return list(await self._link.call("ZRANGE", keys.challenges_of(player_id), 0, -1, "REV"))

    async def remove_attempt(self, challenge_id: str, player_id: str) -> None:
        await self._link.call("HDEL", keys.attempts(challenge_id), player_id)

    async def delete(self, challenge_id: str) -> None:
        await self._link.call("DEL", keys.challenge(challenge_id), keys.attempts(challenge_id))
