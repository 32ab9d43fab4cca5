"""Challenges, and the attempts at them."""

import asyncio
from collections.abc import AsyncIterator, Sequence

from msgspec import Struct

from canfield_race.features.deals.store import ROOM_CODES
from canfield_race.storage import keys
from canfield_race.storage.codec import Codec
from canfield_race.storage.database import Store
from canfield_race.storage.timeline import Mark, Timeline
from canfield_race.wire import http
from canfield_race.wire.http import Attempt, NewChallenge, RoomCodes


class StoredChallenge(Struct):
    record: str
    player: str


class StoredAttempt(Struct, omit_defaults=True):
    player: str
    name: str
    cards: int
    time_ms: int
    outcome: str
    at: int
    record: str | None
    program: bool = False


CHALLENGE = Codec(http.NewChallenge, StoredChallenge)

ATTEMPT = Codec(http.Attempt, StoredAttempt)

ATTEMPT_ROOM_LIFETIME_S = 7 * keys.ROOM_LIFETIME_S
"""This is longer than a room's lifetime, because each visit renews the room."""

_WINS = Mark("outcome", "^won$")


class ChallengeStore(Store):
    async def save(self, challenge_id: str, run: NewChallenge) -> None:
        await self._redis.call("SET", keys.challenge(challenge_id), CHALLENGE.encode(run))

    async def get(self, challenge_id: str) -> NewChallenge | None:
        stored = await self._redis.call("GET", keys.challenge(challenge_id))
        return CHALLENGE.decode(stored) if stored else None

    async def add_attempt(self, challenge_id: str, attempt: Attempt) -> None:
        """Only a player's first attempt is stored, because after it they know the deal."""
        await self._attempts(challenge_id).add(attempt.player, ATTEMPT.encode(attempt))

    async def totals(self, challenge_id: str) -> tuple[int, int]:
        """The number of attempts, and how many of them won."""
        attempts = self._attempts(challenge_id)
        tried, won = await asyncio.gather(attempts.count(), attempts.count_marked())
        return tried, won

    async def page(self, challenge_id: str, offset: int, limit: int) -> list[Attempt]:
        """Newest first."""
        stored = await self._attempts(challenge_id).page(offset, limit)
        return [ATTEMPT.decode(each) for each in stored]

    async def attempts(self, challenge_id: str) -> AsyncIterator[list[Attempt]]:
        """Yield batches, newest first."""
        async for stored in self._attempts(challenge_id).newest_first():
            yield [ATTEMPT.decode(each) for each in stored]

    async def attempts_by(self, challenge_id: str, player_ids: Sequence[str]) -> list[Attempt]:
        stored = await self._attempts(challenge_id).get(player_ids)
        return [ATTEMPT.decode(each) for each in stored if each]

    async def room(self, challenge_id: str, player_id: str) -> RoomCodes | None:
        """The room of the player's latest attempt."""
        stored = await self._redis.call("GET", keys.attempt_room(challenge_id, player_id))
        return ROOM_CODES.decode(stored) if stored else None

    async def replace_room(
        self, challenge_id: str, player_id: str, old: RoomCodes | None, new: RoomCodes
    ) -> RoomCodes:
        """Returns the room to use: ``new``, unless another request has just replaced ``old``."""
        stored = await self._redis.replace(
            keys.attempt_room(challenge_id, player_id),
            ROOM_CODES.encode(old) if old else None,
            ROOM_CODES.encode(new),
            ATTEMPT_ROOM_LIFETIME_S,
        )
        return ROOM_CODES.decode(stored)

    async def list_for(self, player_id: str, challenge_id: str, now: int) -> None:
        await self._redis.call("ZADD", keys.challenges_of(player_id), "GT", now, challenge_id)

    async def unlist_for(self, player_id: str, challenge_id: str) -> None:
        await self._redis.call("ZREM", keys.challenges_of(player_id), challenge_id)

    async def latest(self, player_id: str, most: int | None = None) -> list[str]:
        """The ids of the challenges that the player has made or tried, newest first."""
        key, last = keys.challenges_of(player_id), most - 1 if most else -1
        return list(await self._redis.call("ZRANGE", key, 0, last, "REV"))

    async def remove_attempt(self, challenge_id: str, player_id: str) -> None:
        await self._attempts(challenge_id).remove([player_id])
        await self._redis.call("DEL", keys.attempt_room(challenge_id, player_id))

    async def delete(self, challenge_id: str) -> None:
        await asyncio.gather(
            self._redis.call("DEL", keys.challenge(challenge_id)),
            self._attempts(challenge_id).delete(),
        )

    def _attempts(self, challenge_id: str) -> Timeline:
        return Timeline(self._redis, keys.attempts(challenge_id), _WINS)
