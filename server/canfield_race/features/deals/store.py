"""Shared deals, the attempts at them and their rooms, and the deals that each player knows."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from datetime import date
from typing import Self

from msgspec import Struct, convert, json
from msgspec.structs import asdict

from canfield_race.engine.deals import Deck, deck_hash
from canfield_race.room.round import Deal
from canfield_race.room.scoring import Score
from canfield_race.storage import DAY_S, Key, Store
from canfield_race.storage.keyspace import BATCH
from canfield_race.wire.lobby import RoomCodes

ROOM_CODES_LIFETIME_S = 7 * DAY_S
"""This is longer than a room's lifetime, because each visit renews the room."""

ATTEMPT_ROOM = Key(
    "deal:{<deal>}:room:<player>",
    "The room of a player's latest attempt at a daily, a challenge or a group's deal.",
    ROOM_CODES_LIFETIME_S,
)

ATTEMPTED = Key(
    "player:{<player>}:attempted",
    "The deals for which a player has such a room, by time.",
    ROOM_CODES_LIFETIME_S,
)

ATTEMPTS = Key("deal:{<deal>}:attempts", "Each player's attempt at a challenge or a group's deal.")

LISTED = Key("deal:{<deal>}:listed", "The players whose ranked attempts count, by time.")

WINNERS = Key("deal:{<deal>}:winners", "Those among them who won.")

KNOWN_DEALS = Key(
    "player:{<player>}:deals", "The record through which a player knows each deck.", 90 * DAY_S
)

_COMPLETE = "complete"


class StoredDeal(Struct):
    id: str
    deck: tuple[str, ...]
    salt: str
    seed: str | None
    grade: str | None
    known: bool
    proof: tuple[str, ...] | None = None
    daily: tuple[date, int, int] | None = None

    @classmethod
    def of(cls, deal: Deal) -> Self:
        return convert(deal, cls, from_attributes=True)

    def as_deal(self) -> Deal:
        return convert(asdict(self), Deal)


class StoredAttempt(Struct, omit_defaults=True):
    record: str
    at: int
    cards: int
    time_ms: int
    outcome: str
    """How it went against a challenge's ghost. It is empty in a group's deal."""
    program: bool = False

    @property
    def order(self) -> int:
        return Score(self.cards, self.time_ms).order


class AttemptStore(Store):
    async def rooms(self, deal_id: str, player_ids: Sequence[str]) -> list[RoomCodes | None]:
        """The room of each player's latest attempt. The room itself may have expired."""
        names = [ATTEMPT_ROOM(deal_id, player) for player in player_ids]
        stored = await self._redis.call("MGET", *names) if names else []
        return [_codes(each) if each else None for each in stored]

    async def replace_room(
        self, deal_id: str, player_id: str, old: RoomCodes | None, new: RoomCodes
    ) -> RoomCodes:
        """Returns the room to use: ``new``, unless another request has just replaced ``old``."""

        def replaced(stored: str | None) -> str:
            return stored if stored and _codes(stored) != old else f"{new.code} {new.watch_code}"

        attempted, now = ATTEMPTED(player_id), self._db.clock.now()
        await self._db.keyspace.note_recent(attempted, deal_id, now, ROOM_CODES_LIFETIME_S)
        key = ATTEMPT_ROOM(deal_id, player_id)
        stored = await self._redis.update(key, replaced, lifetime_s=ROOM_CODES_LIFETIME_S)
        assert stored
        return _codes(stored)

    async def forget_rooms(self, player_id: str) -> None:
        for deal_id in await self._redis.call("ZRANGE", ATTEMPTED(player_id), 0, -1):
            await self._redis.call("DEL", ATTEMPT_ROOM(deal_id, player_id))
        await self._redis.call("DEL", ATTEMPTED(player_id))

    async def add(self, deal_id: str, player_id: str, attempt: StoredAttempt) -> None:
        """A player's first ranked attempt is their only one."""
        await self._redis.call("HSETNX", ATTEMPTS(deal_id), player_id, json.encode(attempt))

    async def get(self, deal_id: str, player_ids: Sequence[str]) -> dict[str, StoredAttempt]:
        """The ranked attempts of those who have one, whether it is listed or not."""
        key = ATTEMPTS(deal_id)
        stored = await self._redis.call("HMGET", key, *player_ids) if player_ids else []
        return {
            player: json.decode(each, type=StoredAttempt)
            for player, each in zip(player_ids, stored, strict=True)
            if each
        }

    async def put(self, deal_id: str, player_id: str, attempt: StoredAttempt) -> None:
        await self._redis.call("HSET", ATTEMPTS(deal_id), player_id, json.encode(attempt))

    async def every(self, deal_id: str) -> dict[str, StoredAttempt]:
        """All the ranked attempts at once, which suits only a deal with few players."""
        return await self.get(deal_id, sorted(await self._redis.call("HKEYS", ATTEMPTS(deal_id))))

    async def listed(self, deal_id: str) -> dict[str, StoredAttempt]:
        """All the listed attempts at once."""
        return await self.page(deal_id, 0, -1)

    async def set_listed(self, deal_id: str, player_id: str, attempt: StoredAttempt | None) -> None:
        """List the player with this attempt, or with None take them off the list."""
        call, listed, winners = self._redis.call, LISTED(deal_id), WINNERS(deal_id)
        await asyncio.gather(
            call("ZADD", listed, attempt.at, player_id)
            if attempt
            else call("ZREM", listed, player_id),
            call("SADD" if attempt and attempt.outcome == "won" else "SREM", winners, player_id),
        )

    async def listed_by(self, deal_id: str, player_id: str) -> dict[str, StoredAttempt]:
        """This one player's attempt, if it is listed."""
        at = await self._redis.call("ZSCORE", LISTED(deal_id), player_id)
        return await self.get(deal_id, [] if at is None else [player_id])

    async def totals(self, deal_id: str) -> tuple[int, int]:
        """How many attempts are listed, and how many of them won."""
        return await asyncio.gather(
            self._redis.call("ZCARD", LISTED(deal_id)), self._redis.call("SCARD", WINNERS(deal_id))
        )

    async def page(self, deal_id: str, offset: int, limit: int) -> dict[str, StoredAttempt]:
        """Listed attempts, newest first."""
        span = ("+inf", "-inf", "BYSCORE", "REV", "LIMIT", offset, limit)
        return await self.get(deal_id, await self._redis.call("ZRANGE", LISTED(deal_id), *span))

    async def all_listed(self, deal_id: str) -> AsyncIterator[dict[str, StoredAttempt]]:
        """Yield batches, newest first."""
        players = await self._redis.call("ZRANGE", LISTED(deal_id), 0, -1, "REV")
        for start in range(0, len(players), BATCH):
            yield await self.get(deal_id, players[start : start + BATCH])

    async def remove(self, deal_id: str, player_id: str) -> None:
        await self._redis.call("HDEL", ATTEMPTS(deal_id), player_id)
        await self.set_listed(deal_id, player_id, None)

    async def remove_all(self, deal_id: str) -> None:
        await self._redis.call("UNLINK", ATTEMPTS(deal_id), LISTED(deal_id), WINNERS(deal_id))


class KnownDealStore(Store):
    async def note(self, player_id: str, deck: Deck, record_id: str) -> None:
        """Note the round through which the player knows this deck, unless one is noted already."""
        await self._note(player_id, _field_of(deck), record_id)

    async def first_met(self, player_id: str, deck: Deck) -> str | None:
        """The id of the record that is noted for this deck."""
        noted: str | None = await self._redis.call("HGET", KNOWN_DEALS(player_id), _field_of(deck))
        return noted

    async def is_complete(self, player_id: str) -> bool:
        """Whether every deal in the player's history has been noted."""
        return bool(await self._redis.call("HEXISTS", KNOWN_DEALS(player_id), _COMPLETE))

    async def mark_complete(self, player_id: str) -> None:
        await self._note(player_id, _COMPLETE, "1")

    async def copy(self, old: str, into: str) -> None:
        """The two histories are one now, so the next reader notes whatever is missing."""
        for field, record_id in await self._db.keyspace.rows(KNOWN_DEALS(old)):
            await self._note(into, field, record_id)
        await self._redis.call("HDEL", KNOWN_DEALS(into), _COMPLETE)

    async def delete(self, player_id: str) -> None:
        await self._redis.call("UNLINK", KNOWN_DEALS(player_id))

    async def _note(self, player_id: str, field: str, value: str) -> None:
        await asyncio.gather(
            self._redis.call("HSETNX", KNOWN_DEALS(player_id), field, value),
            self._redis.call("EXPIRE", KNOWN_DEALS(player_id), KNOWN_DEALS.lifetime_s),
        )


def _codes(stored: str) -> RoomCodes:
    code, watch_code = stored.split()
    return RoomCodes(code=code, watch_code=watch_code)


def _field_of(deck: Deck) -> str:
    return deck_hash(deck, "")[:16]
