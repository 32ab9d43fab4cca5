"""Replacing the stored data with a backup. Servers may be running meanwhile."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import chain, islice
from typing import NamedTuple

from msgspec.structs import replace

from canfield_race.features import rounds
from canfield_race.features.daily.store import BoardChanges
from canfield_race.features.duties import Erasure
from canfield_race.features.records.rules import record_of
from canfield_race.maintenance.backup_file import Backup, BadBackup
from canfield_race.maintenance.migration import converted, fill
from canfield_race.maintenance.replaced import Access, Replaced, set_aside
from canfield_race.maintenance.restoring import (
    closed_since,
    from_last_snapshot,
    restored,
    unrecorded,
)
from canfield_race.room import codec
from canfield_race.room.apply import apply
from canfield_race.room.events import Snapshot
from canfield_race.room.room import Room
from canfield_race.storage import journal, keys, kinds
from canfield_race.storage.database import Database
from canfield_race.storage.ids import random_id
from canfield_race.storage.keyspace import BATCH, Piece, Rows

_THE_STORES_OWN = (keys.FORMAT, keys.MIGRATION_STEPS, keys.ERASURES, keys.CLOCK, keys.RESTORING)
"""These describe the store itself, so they stay. Pieces are migrated on their way in."""

_ADDED_TO = (keys.CODES, keys.DELETED, keys.DUE)
"""No code is ever issued twice, and no deletion is ever forgotten."""


class Plan(NamedTuple):
    backup: Backup
    logs: set[str]
    access: Access
    open_rounds: int
    closes: dict[str, list[Room]]
    """By its log's key, each room at the closes that came while the backup was being taken."""
    erasures: list[str]
    """The players whose deletion began meanwhile."""


def plan(backup: Backup) -> Plan:
    """Read the whole backup, so that a bad one is refused before anything is changed."""
    try:
        logs, access, open_rounds = set(), Access(), 0
        for piece in _all_but_logs(backup):
            access.read(piece)
        noted, closes = _journal(backup), defaultdict(list)
        erasures = journal.erasures_in(noted)
        for room in journal.closes_in(noted):
            closes[keys.log(room.code)].append(room)
        for log in _logs(backup):
            logs.add(log.key)
            open_rounds += _history(log, backup, closes)[-1].phase == "racing"
    except ValueError:
        raise BadBackup("Something in this backup can't be read.") from None
    return Plan(backup, logs, access, open_rounds, dict(closes), erasures)


async def is_in_use(db: Database) -> bool:
    """A server that nobody has visited has stored only deals, which don't count."""
    async for _ in db.keyspace.names(kinds.PLAYERS, kinds.RECORDS, kinds.LOGS):
        return True
    return False


async def restore(db: Database, plan: Plan) -> int:
    """Returns how many keys it wrote. Until it has run to its end, nothing else uses the data."""
    backup, keyspace = plan.backup, db.keyspace
    replaced = Replaced(await set_aside(db), plan.access, backup)
    present = {key async for key in keyspace.names("*")} - {*_THE_STORES_OWN, *_ADDED_TO}
    # Rooms are replaced first, so that no round can close and write while the rest changes.
    await _delete(db, (key for key in present - plan.logs if kinds.among(key, kinds.LOGS)))
    written = await _write(
        db,
        (_one_snapshot(log, _rooms(log, plan)[-1], db.clock.skew) for log in _logs(backup)),
    )
    await keyspace.delete(keys.DUE)
    written |= await _write(
        db, replaced.amend(p for p in _all_but_logs(backup) if p.key != keys.DUE)
    )
    await _delete(db, present - written)
    await fill(db, backup.steps_done)
    # Jobs come last, or a running server could finish one before its data was back.
    written |= await _write(db, (p for p in _all_but_logs(backup) if p.key == keys.DUE))
    await db.jobs.make_all_due()
    # A room that was made during the backup has no log in it. It is gone, but its rounds count.
    logged = (_rooms(log, plan) for log in _logs(backup))
    unlogged = (rooms for key, rooms in plan.closes.items() if key not in plan.logs)
    for room in chain.from_iterable(chain(logged, unlogged)):
        if room.round:
            await rounds.record_round(db, room, record_of(room))
    for player in plan.erasures:
        await db.jobs.add(Erasure(player))
    await replaced.apply_again(db)
    await BoardChanges(db).announce()
    await keyspace.delete(keys.RESTORING)
    return len(written)


def _ours(backup: Backup) -> Iterator[Piece]:
    """Release 0.1.0 also copied another program's keys, if their names looked like ours."""
    return (piece for piece in backup.pieces() if keys.kind_of(piece.key))


def _all_but_logs(backup: Backup) -> Iterator[Piece]:
    others = (piece for piece in _ours(backup) if not kinds.among(piece.key, kinds.LOGS))
    pieces = (new for piece in others for new in converted(piece, backup.steps_done))
    # Older backups also hold keys that are no longer backed up.
    wanted = (piece for piece in pieces if (kind := keys.kind_of(piece.key)) and kind.backed_up)
    return (piece for piece in wanted if piece.key not in _THE_STORES_OWN)


def _logs(backup: Backup) -> Iterator[Piece]:
    return (piece for piece in _ours(backup) if kinds.among(piece.key, kinds.LOGS))


def _journal(backup: Backup) -> Rows:
    pieces = (piece for piece in backup.pieces() if piece.key == keys.JOURNAL)
    return [
        row for piece in pieces for new in converted(piece, backup.steps_done) for row in new.rows
    ]


def _history(log: Piece, backup: Backup, closes: dict[str, list[Room]]) -> list[Room]:
    """The room at each close that may not have been recorded, and lastly its latest state."""
    [log] = converted(log, backup.steps_done)
    entries = [codec.decode(stored) for *_, stored in log.rows]
    snapshot, after = from_last_snapshot(entries)
    logged = reduce(apply, after, snapshot)
    later = closed_since(logged, closes.get(log.key, []))
    return [*unrecorded(entries), *later, later[-1] if later else logged]


def _rooms(log: Piece, plan: Plan) -> list[Room]:
    """The rooms whose rounds are to be recorded. The last is the restored room."""
    *closes, latest = _history(log, plan.backup, plan.closes)
    return [*closes, restored(latest, plan.backup.taken_at, random_id())]


def _one_snapshot(log: Piece, room: Room, skew: int) -> Piece:
    """The entry has a new token, so every replica of the room drops its state and reads this.

    The room takes this store's skew, or it would mistake the difference for a step of the clock.
    """
    stored = codec.encode([Snapshot(room.at, replace(room, skew=skew))]).decode()
    rows = [["1-0", "token", random_id(), "events", stored]]
    ttl_ms = log.ttl_ms or keys.ROOM_LIFETIME_S * 1000  # A log has none while its round is open.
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
    remaining = iter(names)
    while batch := list(islice(remaining, BATCH)):
        await asyncio.gather(*map(db.keyspace.delete, batch))
