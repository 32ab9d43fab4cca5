"""Challenges, and each player's list of them. ``deals`` stores the attempts."""

from msgspec import Struct, json

from canfield_race.features.deals.store import AttemptStore
from canfield_race.storage import Key, Store

CHALLENGE = Key("challenge:{<challenge>}", "The record and the player whose run is to be beaten.")

CHALLENGES_OF = Key(
    "player:{<player>}:challenges",
    "The challenges that a player has made or tried, by time.",
    keeps_player=True,
)


class StoredChallenge(Struct):
    record: str
    player: str


class ChallengeStore(Store):
    async def save(self, challenge_id: str, run: StoredChallenge) -> None:
        await self._redis.call("SET", CHALLENGE(challenge_id), json.encode(run))

    async def get(self, challenge_id: str) -> StoredChallenge | None:
        return await self._load(StoredChallenge, CHALLENGE(challenge_id))

    async def delete(self, challenge_id: str) -> None:
        """The attempts go first, because they are found only through the challenge."""
        await AttemptStore(self._db).remove_all(challenge_id)
        await self._redis.call("DEL", CHALLENGE(challenge_id))

    async def list_for(self, player_id: str, challenge_id: str, now: int) -> None:
        await self._redis.call("ZADD", CHALLENGES_OF(player_id), "GT", now, challenge_id)

    async def unlist_for(self, player_id: str, challenge_id: str) -> None:
        await self._redis.call("ZREM", CHALLENGES_OF(player_id), challenge_id)

    async def latest(self, player_id: str, most: int | None = None) -> list[str]:
        """The ids of the challenges that the player has made or tried, newest first."""
        last = most - 1 if most else -1
        return list(await self._redis.call("ZRANGE", CHALLENGES_OF(player_id), 0, last, "REV"))
