"""Records and their reviews as Redis holds them.

A stored record has people's ids and not their names, which are looked up when it is read. The
stored classes are separate from the API's models, so that the API can change without a migration.
They are stored as arrays, so a new field goes last and needs a default.
"""

import asyncio
import zlib
from collections.abc import AsyncIterator, Container, Sequence
from datetime import date
from itertools import accumulate, pairwise

from msgspec import Struct, convert, json
from msgspec.structs import asdict

from canfield_race.engine.deals import Deck
from canfield_race.engine.game import Rules
from canfield_race.engine.moves import Move
from canfield_race.features.players.store import Person, PlayerStore
from canfield_race.features.records.rules import StoredStanding, is_open, person_behind
from canfield_race.live.store import ROUNDS
from canfield_race.room.policy import POLICIES
from canfield_race.room.room import GHOST
from canfield_race.storage import DAY_S, Key, Store
from canfield_race.storage.codec import decode, encode
from canfield_race.wire.errors import Refusal
from canfield_race.wire.records import Record, RecordedRun, Review

PRACTICE_LIFETIME_S = 30 * DAY_S

RECORD = Key(
    "record:<record>",
    "A closed round, compressed. One of practice lasts 30 days, unless it is made a challenge.",
)
REVIEWS = Key("reviews:<record>", "The solver's reviews of a record's runs.", 7 * DAY_S)

_BATCH_RECORDS = 100

_BATCH_BYTES = 32 * 1024


class NoSuchRecord(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "no_such_record", "There is no such round, or it hasn't closed yet.", case="unknown"
        )


class StillSecret(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "still_secret",
            "That deal is secret until its last run has ended.",
            case="deal",
        )


class StoredBot(Struct, array_like=True):
    strength: str
    pace: str


class StoredRun(Struct, array_like=True):
    player: str
    name: str | None
    """Only where there is no account to ask: a bot, or a guest who expired before format 3."""
    kind: str
    bot: StoredBot | None
    program: bool
    too_quick: bool
    inherited: int
    moves: str
    """They are separated by spaces."""
    gaps_ms: list[int]
    """The time from each move to the next, which takes less room than the times themselves."""


class StoredRecord(Struct, array_like=True):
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
    seed: str | None
    deck: Deck
    salt: str
    proof: tuple[Move, ...] | None
    standings: tuple[StoredStanding, ...]
    runs: tuple[StoredRun, ...]
    deal: str | None = None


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


class RecordStore(Store):
    async def save(self, record: Record) -> int:
        """Returns how many bytes it stored, which is 0 if the record was there already."""
        expiry = () if POLICIES[record.kind].counts else ("EX", PRACTICE_LIFETIME_S)
        packed = pack(record)
        new = await self._redis.call("SET", RECORD(record.id), packed, "NX", *expiry)
        return len(packed) if new else 0

    async def persist(self, record_id: str) -> None:
        await self._redis.call("PERSIST", RECORD(record_id))

    async def get(self, record_id: str) -> Record:
        record = await self.even_if_secret(record_id)
        if not is_open(record, self._db.clock.now()):
            raise StillSecret
        return record

    async def even_if_secret(self, record_id: str) -> Record:
        stored = await self._existing(record_id)
        return _record(stored, await PlayerStore(self._db).look_up(_people(stored)))

    async def as_stored(self, record_id: str) -> Record:
        """The record without looking up names, so everybody who has an account is Anonymous."""
        return _record(await self._existing(record_id), {})

    async def deck(self, record_id: str) -> Deck | None:
        stored = await self._read(record_id)
        return stored.deck if stored else None

    async def day(self, record_id: str) -> date | None:
        stored = await self._read(record_id)
        return stored.day if stored else None

    async def standings(self, record_id: str) -> tuple[StoredStanding, ...]:
        """There are none if the record has expired or been pruned."""
        stored = await self._read(record_id)
        return stored.standings if stored else ()

    async def reassign(self, record_id: str, player_id: str, new_id: str) -> list[str]:
        """Give the runs of a player and their ghost to an id, whose name they will then show.

        Returns the record's people.
        """
        people: list[str] = []
        new_ids = {player_id: new_id, GHOST + player_id: GHOST + new_id}

        def reassigned(packed: str) -> str:
            stored = _unpack(packed)
            for run in stored.runs:
                if run.player in new_ids:
                    run.player, run.name = new_ids[run.player], None
            for place in stored.standings:
                place.player = new_ids.get(place.player, place.player)
            people[:] = _people(stored)
            return _compress(stored).decode(errors="surrogateescape")

        await self._redis.update(RECORD(record_id), lambda old: old and reassigned(old))
        return people

    async def open_from(self, record_id: str, at: int) -> None:
        """End the secrecy of a record whose deal nobody else will play."""

        def opened(packed: str) -> str:
            stored = _unpack(packed)
            stored.opens_at = at
            return _compress(stored).decode(errors="surrogateescape")

        await self._redis.update(RECORD(record_id), lambda old: old and opened(old))

    async def in_batches(self, record_ids: Sequence[str]) -> AsyncIterator[list[str]]:
        """Split the ids into batches whose records can be read without holding up other work."""
        for start in range(0, len(record_ids), _BATCH_RECORDS):
            ids = record_ids[start : start + _BATCH_RECORDS]
            sizes = await asyncio.gather(*(self._redis.call("STRLEN", RECORD(i)) for i in ids))
            batch: list[str] = []
            total = 0
            for record_id, size in zip(ids, sizes, strict=True):
                if batch and total + size > _BATCH_BYTES:
                    yield batch
                    batch, total = [], 0
                batch.append(record_id)
                total += size
            yield batch

    async def file(self, code: str, record: Record) -> None:
        """List the record under its room. This is the last step of recording a round."""
        await asyncio.gather(
            self._redis.call("HSET", ROUNDS(code), record.round, record.id),
            self._redis.call("EXPIRE", ROUNDS(code), ROUNDS.lifetime_s),
        )

    async def filed(self, code: str, round: int) -> str | None:
        record_id: str | None = await self._redis.call("HGET", ROUNDS(code), round)
        return record_id

    async def review(self, record_id: str, run: int) -> Review | None:
        """A run goes by its place in the record, so that no review holds a player's id."""
        stored = await self._redis.call("HGET", REVIEWS(record_id), run)
        return decode(stored, StoredReview, Review) if stored else None

    async def save_review(self, record_id: str, run: int, review: Review) -> None:
        await asyncio.gather(
            self._redis.call("HSET", REVIEWS(record_id), run, encode(review, StoredReview)),
            self._redis.call("EXPIRE", REVIEWS(record_id), REVIEWS.lifetime_s),
        )

    async def _read(self, record_id: str) -> StoredRecord | None:
        packed = await self._redis.call("GET", RECORD(record_id))
        return _unpack(packed) if packed else None

    async def _existing(self, record_id: str) -> StoredRecord:
        if stored := await self._read(record_id):
            return stored
        raise NoSuchRecord


def pack(record: Record, with_names: Container[str] = ()) -> bytes:
    """Bots keep their names, and so do the runs whose ids are in ``with_names``."""
    runs = tuple(_stored_run(run, run.player in with_names) for run in record.runs)
    standings = convert(record.standings, tuple[StoredStanding, ...], from_attributes=True)
    fields = {name: getattr(record, name) for name in StoredRecord.__struct_fields__}
    fields |= {"standings": standings, "runs": runs}
    return _compress(StoredRecord(**fields))


def opens_at(packed: str) -> int:
    """The time from which a stored record's deal is no secret."""
    return _unpack(packed).opens_at or 0


def _stored_run(run: RecordedRun, with_name: bool) -> StoredRun:
    return StoredRun(
        player=run.player,
        name=run.name if with_name or not person_behind(run.player) else None,
        kind=run.kind,
        bot=StoredBot(run.bot.strength, run.bot.pace) if run.bot else None,
        program=run.program,
        too_quick=run.too_quick,
        inherited=run.inherited,
        moves=" ".join(run.moves),
        gaps_ms=[later - earlier for earlier, later in pairwise((0, *run.times_ms))],
    )


def _record(stored: StoredRecord, people: dict[str, Person]) -> Record:
    who = {run.player: people.get(run.player.removeprefix(GHOST), Person()) for run in stored.runs}
    shown = {run.player: run.name or who[run.player].name for run in stored.runs}
    standings = [
        asdict(place) | {"name": shown[place.player], "emoji": who[place.player].emoji}
        for place in stored.standings
    ]
    runs = [
        {
            "player": run.player,
            "name": shown[run.player],
            "kind": run.kind,
            "bot": asdict(run.bot) if run.bot else None,
            "program": run.program,
            "too_quick": run.too_quick,
            "inherited": run.inherited,
            "moves": run.moves.split(),
            "times_ms": list(accumulate(run.gaps_ms)),
        }
        for run in stored.runs
    ]
    return Record.model_validate(asdict(stored) | {"standings": standings, "runs": runs})


def _people(stored: StoredRecord) -> list[str]:
    return [person for run in stored.runs if (person := person_behind(run.player))]


def _compress(stored: StoredRecord) -> bytes:
    return zlib.compress(json.encode(stored))


def _unpack(packed: str) -> StoredRecord:
    """The Redis client gives bytes that are not text as a string with surrogates."""
    try:
        text = zlib.decompress(packed.encode(errors="surrogateescape"))
    except zlib.error as error:
        raise ValueError("A record is damaged.") from error
    return json.decode(text, type=StoredRecord)
