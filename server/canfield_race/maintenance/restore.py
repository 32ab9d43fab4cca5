"""Replacing the stored data with a backup. Servers may be running meanwhile."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from canfield_race.features import rounds
from canfield_race.features.daily.store import BoardChanges
from canfield_race.features.duties import Erasure
from canfield_race.features.players.merge_store import MERGES
from canfield_race.features.players.store import DELETED, PLAYER
from canfield_race.features.records.rules import record_of
from canfield_race.features.records.store import RECORD
from canfield_race.live.store import CODES, LOG, ROOM_LIFETIME_S
from canfield_race.maintenance.backup_file import Backup, BadBackup
from canfield_race.maintenance.migration import converted, fill
from canfield_race.maintenance.replaced import Access, Replaced, set_aside
from canfield_race.maintenance.room_logs import history, restored
from canfield_race.maintenance.rooms import open_rooms
from canfield_race.room import codec
from canfield_race.room.events import Snapshot
from canfield_race.room.room import Room
from canfield_race.storage import Database, in_batches, journal, random_id
from canfield_race.storage.clock import CLOCK
from canfield_race.storage.compaction import ERASURES
from canfield_race.storage.format import FORMAT, MIGRATION_STEPS, RESTORING
from canfield_race.storage.jobs import DUE
from canfield_race.storage.keys import DECLARED, kind_of
from canfield_race.storage.keyspace import BATCH, Piece, Rows

_THE_STORES_OWN = {FORMAT(), MIGRATION_STEPS(), ERASURES(), CLOCK(), RESTORING()}
"""These describe the store itself, so they stay. Pieces are migrated on their way in."""

_ADDED_TO = {CODES(), DELETED(), MERGES(), DUE()}
"""No code is issued twice, no deletion or merge is forgotten, and the migration may queue jobs."""


class Plan:
    """The constructor reads the whole backup, so that a bad one is refused before any change."""

    def __init__(self, backup: Backup) -> None:
        self.backup, self.access = backup, Access()
        self.jobs: list[Piece] = []
        self.closes: dict[str, list[Room]] = defaultdict(list)
        """By its log's key, each room at the closes that came while the backup was taken."""
        noted: Rows = []
        try:
            for piece in _pieces(backup, logs=False):
                self.access.read(piece)
                if piece.key == DUE():
                    self.jobs.append(piece)
                elif piece.key == journal.JOURNAL():
                    noted += piece.rows
            self.erasures = journal.erasures_in(noted)
            for room in journal.closes_in(noted):
                self.closes[LOG(room.code)].append(room)
            phases = {log.key: rooms[-1].phase for log, rooms in self.histories()}
        except ValueError:
            raise BadBackup("Something in this backup can't be read.") from None
        self.logs, self.open_rounds = phases.keys(), list(phases.values()).count("racing")

    def histories(self) -> Iterator[tuple[Piece, list[Room]]]:
        for log in _pieces(self.backup, logs=True):
            yield log, history(log, self.closes.get(log.key, []))

    def restored(self, room: Room) -> Room:
        return restored(room, self.backup.taken_at, random_id())

    def data(self) -> Iterator[Piece]:
        """All but the logs and the jobs. Older backups hold keys that are no longer backed up."""
        for piece in _pieces(self.backup, logs=False):
            kind = kind_of(piece.key)
            if kind and kind.backed_up and piece.key not in (DUE(), *_THE_STORES_OWN):
                yield piece

    def rooms_to_record(self) -> Iterator[Room]:
        for _, (*closes, latest) in self.histories():
            yield from (*closes, self.restored(latest))
        # A room that was made during the backup has no log in it. It is gone, but its rounds count.
        for key in self.closes.keys() - self.logs:
            yield from self.closes[key]


async def is_in_use(db: Database) -> bool:
    """A server that nobody has visited has stored only deals, which don't count."""
    async for _ in db.keyspace.names(PLAYER, RECORD, LOG):
        return True
    return False


async def restore(db: Database, plan: Plan) -> int:
    """Returns how many keys it wrote. Until it has run to its end, nothing else uses the data."""
    replaced = Replaced(await set_aside(db), plan.access, plan.backup)
    present = {key async for key in db.keyspace.names(*DECLARED)} - _THE_STORES_OWN - _ADDED_TO
    # Rooms are replaced first, so that no round can close and write while the rest changes.
    await _delete(db, filter(LOG.matches, present - plan.logs))
    rooms = ((log, plan.restored(states[-1])) for log, states in plan.histories())
    written = await _write(db, (_one_snapshot(log, room, db.clock.skew) for log, room in rooms))
    await db.keyspace.delete(DUE())
    written |= await _write(db, replaced.amend(plan.data()))
    await _delete(db, present - written)
    await fill(db, plan.backup.steps_done)
    # Jobs come last, or a running server could finish one before its data was back.
    written |= await _write(db, iter(plan.jobs))
    await db.jobs.make_all_due()
    for room in plan.rooms_to_record():
        if room.round:
            await rounds.record_round(db, room, record_of(room))
    for player in plan.erasures:
        await db.jobs.add(Erasure(player))
    with open_rooms(db) as opened:
        await replaced.apply_again(db, opened)
    await BoardChanges(db).announce()
    await db.keyspace.delete(RESTORING())
    return len(written)


def _pieces(backup: Backup, *, logs: bool) -> Iterator[Piece]:
    """The rooms' logs, or else all the other pieces, in today's format."""
    for piece in backup.pieces():
        if LOG.matches(piece.key) == logs:
            yield from converted(piece, backup.steps_done)


def _one_snapshot(log: Piece, room: Room, skew: int) -> Piece:
    """The entry has a new token, so every replica of the room drops its state and reads this.

    The room takes this store's skew, or it would mistake the difference for a step of the clock.
    """
    stored = codec.encode([Snapshot(room.at, replace(room, skew=skew))]).decode()
    rows = [["1-0", "token", random_id(), "events", stored]]
    ttl_ms = log.ttl_ms or ROOM_LIFETIME_S * 1000  # A log has none while its round is open.
    return log.model_copy(update={"rows": rows, "ttl_ms": ttl_ms})


async def _write(db: Database, pieces: Iterator[Piece]) -> set[str]:
    """Returns the keys that it wrote."""
    begun: set[str] = set()
    while batch := list(islice(pieces, BATCH)):
        firsts: list[Piece] = []
        others: list[Piece] = []
        for piece in batch:
            (others if piece.key in begun or piece.key in _ADDED_TO else firsts).append(piece)
            begun.add(piece.key)
        await asyncio.gather(*(db.keyspace.write(piece, replace=True) for piece in firsts))
        await asyncio.gather(*(db.keyspace.write(piece, replace=False) for piece in others))
    return begun


async def _delete(db: Database, names: Iterable[str]) -> None:
    await in_batches(db.keyspace.delete, list(names), BATCH)
