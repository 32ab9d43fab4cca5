"""Closed rounds, and the reviews of their runs."""

import asyncio
from collections.abc import Callable

from msgspec import Struct, json

from canfield_race.engine.deals import Deck
from canfield_race.race.policy import POLICIES
from canfield_race.race.records import people_named, renamed
from canfield_race.race.visibility import is_open
from canfield_race.store import keys
from canfield_race.store.client import RedisClient
from canfield_race.store.clock import Clock
from canfield_race.store.models import StoredRecord, StoredReview, decode, encode
from canfield_race.store.players import Players
from canfield_race.wire.errors import Refusal
from canfield_race.wire.records import Record, Review


class NoSuchRecord(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "no_such_record", "There is no such round, or it hasn't closed yet.", case="unknown"
        )


class _Cards(Struct):
    deck: Deck


class Records:
    def __init__(self, client: RedisClient, clock: Clock, players: Players) -> None:
        self._client, self._clock, self._players = client, clock, players

    async def save(self, record: Record) -> bool:
        """Returns False if the record was already stored."""
        expiry = () if POLICIES[record.kind].counts else ("EX", keys.PRACTICE_LIFETIME_S)
        key, stored = keys.record(record.id), encode(record, StoredRecord)
        return bool(await self._client.call("SET", key, stored, "NX", *expiry))

    async def persist(self, record_id: str) -> None:
        await self._client.call("PERSIST", keys.record(record_id))

    async def get(self, record_id: str) -> Record:
        record = await self.even_if_secret(record_id)
        if not is_open(record, self._clock.now()):
            raise Refusal(
                "still_secret",
                "This daily is secret until its day's last run has ended.",
                case="record",
            )
        return record

    async def even_if_secret(self, record_id: str) -> Record:
        """The record with its players' current names, so that a rename need not rewrite it."""
        record = await self.as_stored(record_id)
        people = people_named(record)
        for player, name in zip(people, await self._players.names(people), strict=True):
            if name:
                record = renamed(record, player, player, name)
        return record

    async def as_stored(self, record_id: str) -> Record:
        stored = await self._client.call("GET", keys.record(record_id))
        if stored is None:
            raise NoSuchRecord
        return decode(stored, StoredRecord, Record)

    async def deck(self, record_id: str) -> Deck | None:
        """This is much cheaper than reading the whole record."""
        stored = await self._client.call("GET", keys.record(record_id))
        return json.decode(stored, type=_Cards).deck if stored else None

    async def rewrite(self, record_id: str, change: Callable[[Record], Record]) -> None:
        def rewritten(stored: str) -> str:
            return encode(change(decode(stored, StoredRecord, Record)), StoredRecord)

        await self._client.rewrite(keys.record(record_id), rewritten)

    async def file(self, code: str, record: Record) -> None:
        """List the record under its room. This is the last step of recording a round."""
        await asyncio.gather(
            self._client.call("HSET", keys.rounds(code), record.round, record.id),
            self._client.call("EXPIRE", keys.rounds(code), keys.ROOM_LIFETIME_S),
        )

    async def filed(self, code: str, round: int) -> str | None:
        record_id: str | None = await self._client.call("HGET", keys.rounds(code), round)
        return record_id

    async def review(self, record_id: str, player: str) -> Review | None:
        stored = await self._client.call("GET", keys.review(record_id, player))
        return decode(stored, StoredReview, Review) if stored else None

    async def save_review(self, record_id: str, player: str, review: Review) -> None:
        key, lifetime = keys.review(record_id, player), keys.REVIEW_LIFETIME_S
        await self._client.call("SET", key, encode(review, StoredReview), "EX", lifetime)
