"""Records, reviews and public listings as Redis holds them.

These classes are separate from the API's models, so that the API can change without a migration.
A new field here needs a default, and any other change needs a step in the migration.
"""
# JOINED: Closed rounds, and the reviews of their runs.

import asyncio
from collections.abc import Callable
from datetime import date

from msgspec import Struct, json

from canfield_race.engine.deals import Deck
from canfield_race.engine.game import Rules
from canfield_race.engine.moves import Move
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.records.rules import people_named, renamed
from canfield_race.room.policy import POLICIES
from canfield_race.room.visibility import is_open
from canfield_race.storage import keys
from canfield_race.storage.codec import decode, encode
from canfield_race.storage.database import Store
from canfield_race.wire.errors import Refusal
from canfield_race.wire.records import Record, Review


class StoredBot(Struct):
    strength: str
    pace: str


class StoredRun(Struct, omit_defaults=True):
    player: str
    name: str
    kind: str
    bot: StoredBot | None
    moves: tuple[Move, ...]
    times_ms: tuple[int, ...]
    program: bool = False
    too_quick: bool = False
    inherited: int = 0


class StoredStanding(Struct, omit_defaults=True):
    player: str
    name: str
    rank: int
    cards: int
    time_ms: int
    reserve_count: int
    state: str
    kind: str
    program: bool = False
    mark: int = 0
    started: bool = True
    for_fun: bool = False
    handicap: int = 0


class StoredRecord(Struct):
    id: str
    kind: str
    round: int
    started_at: int
    closed_at: int
    time_limit: int | None
    rules: Rules
    grade: str | None
    known: bool
    day: date | None
    opens_at: int | None
    deck_hash: str
    standings: tuple[StoredStanding, ...]
    runs: tuple[StoredRun, ...]
    seed: str | None
    deck: Deck
    salt: str
    proof: tuple[Move, ...] | None


class StoredReason(Struct):
    kind: str
    cards: tuple[str, ...]
    at: int


class StoredReview(Struct):
    deal: str
    finding: str
    last_winnable: int | None
    exact: bool
    line: tuple[Move, ...]
    reason: StoredReason | None = None


class NoSuchRecord(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "no_such_record", "There is no such round, or it hasn't closed yet.", case="unknown"
        )


class _Cards(Struct):
    deck: Deck


class RecordStore(Store):
    async def save(self, record: Record) -> bool:
        """Returns False if the record was already stored."""
        expiry = () if POLICIES[record.kind].counts else ("EX", keys.PRACTICE_LIFETIME_S)
        key, stored = keys.record(record.id), encode(record, StoredRecord)
        return bool(await self._redis.call("SET", key, stored, "NX", *expiry))

    async def persist(self, record_id: str) -> None:
        await self._redis.call("PERSIST", keys.record(record_id))

    async def get(self, record_id: str) -> Record:
        record = await self.even_if_secret(record_id)
        if not is_open(record, self._db.clock.now()):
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
        for player, name in zip(people, await PlayerStore(self._db).names(people), strict=True):
            if name:
                record = renamed(record, player, player, name)
        return record

    async def as_stored(self, record_id: str) -> Record:
        stored = await self._redis.call("GET", keys.record(record_id))
        if stored is None:
            raise NoSuchRecord
        return decode(stored, StoredRecord, Record)

    async def deck(self, record_id: str) -> Deck | None:
        """This is much cheaper than reading the whole record."""
        stored = await self._redis.call("GET", keys.record(record_id))
        return json.decode(stored, type=_Cards).deck if stored else None

    async def rewrite(self, record_id: str, change: Callable[[Record], Record]) -> None:
        def rewritten(stored: str) -> str:
            return encode(change(decode(stored, StoredRecord, Record)), StoredRecord)

        await self._redis.rewrite(keys.record(record_id), rewritten)

    async def file(self, code: str, record: Record) -> None:
        """List the record under its room. This is the last step of recording a round."""
        await asyncio.gather(
            self._redis.call("HSET", keys.rounds(code), record.round, record.id),
            self._redis.call("EXPIRE", keys.rounds(code), keys.ROOM_LIFETIME_S),
        )

    async def filed(self, code: str, round: int) -> str | None:
        record_id: str | None = await self._redis.call("HGET", keys.rounds(code), round)
        return record_id

    async def review(self, record_id: str, player: str) -> Review | None:
        stored = await self._redis.call("GET", keys.review(record_id, player))
        return decode(stored, StoredReview, Review) if stored else None

    async def save_review(self, record_id: str, player: str, review: Review) -> None:
        key, lifetime = keys.review(record_id, player), keys.REVIEW_LIFETIME_S
        await self._redis.call("SET", key, encode(review, StoredReview), "EX", lifetime)
