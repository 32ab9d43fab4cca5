"""Putting a backup in the place of what is stored, while servers may be running on it."""

import asyncio
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import islice
from typing import NamedTuple

from canfield_race.community import results
from canfield_race.maintenance.backup import BATCH
from canfield_race.maintenance.backup_file import Backup, BadBackup
from canfield_race.race import codec, events
from canfield_race.race.apply import apply
from canfield_race.race.records import record_of
from canfield_race.race.restoring import restored
from canfield_race.race.room import Room
from canfield_race.store import keys, kinds
from canfield_race.store.codes import random_id
from canfield_race.store.keyspace import Piece
from canfield_race.store.store import Store


class Plan(NamedTuple):
    backup: Backup
    keys: set[str]
    open_rounds: int


def plan(backup: Backup) -> Plan:
    """Read all of it before anything is touched."""
    names, open_rounds = set(), 0
    for piece in _worth_restoring(backup):
        names.add(piece.key)
        if piece.type == "stream":
            open_rounds += _fold(piece).phase == "racing"
    return Plan(backup, names, open_rounds)


async def is_in_use(store: Store) -> bool:
    """A server that nobody has visited has only dealt the daily."""
    async for _ in store.keyspace.names(kinds.PLAYERS, kinds.RECORDS, kinds.LOGS):
        return True
    return False


async def restore(store: Store, plan: Plan) -> None:
    """If it is interrupted, it can be run again."""
    backup, keyspace = plan.backup, store.keyspace
    present = {key async for key in keyspace.names(*kinds.ALL)}
    surplus = present - plan.keys - {keys.CODES}
    # Rooms go first, so that no round is running, to close and write, while the rest changes.
    await _delete(store, (key for key in surplus if kinds.among(key, kinds.LOGS)))
    closed: dict[str, tuple[int, str]] = {}
    await _write(store, _restored_logs(backup, closed))
    await _write(store, (piece for piece in _worth_restoring(backup) if piece.type != "stream"))
    await _delete(store, surplus)
    for log in _logs(backup):
        code = kinds.tag_of(log.key)
        number, record_id = closed.get(code, (0, None))
        if await store.records.filed(code, number) != record_id:
            room = _room(log, backup)
            record = record_of(room)
            await results.keep(store, room, record)
            await store.records.file(code, record)
    await store.leaderboards.announce_change()


def _worth_restoring(backup: Backup) -> Iterator[Piece]:
    return (piece for piece in backup.pieces() if not kinds.among(piece.key, *kinds.FLEETING))


def _logs(backup: Backup) -> Iterator[Piece]:
    return (piece for piece in backup.pieces() if piece.type == "stream")


def _restored_logs(backup: Backup, closed: dict[str, tuple[int, str]]) -> Iterator[Piece]:
    """Notes in ``closed`` the number and the record of each room's last round."""
    for log in _logs(backup):
        room = _room(log, backup)
        if room.round:
            closed[room.code] = room.round.number, room.round.deal.id
        yield _one_snapshot(log, room)


def _room(log: Piece, backup: Backup) -> Room:
    return restored(_fold(log), backup.taken_at, random_id())


def _fold(log: Piece) -> Room:
    try:
        history = [event for *_, stored in log.rows for event in codec.decode(stored)]
        start = max(i for i, event in enumerate(history) if isinstance(event, events.Snapshot))
    except ValueError:
        raise BadBackup("A room in this backup can't be read.") from None
    snapshot = history[start]
    assert isinstance(snapshot, events.Snapshot)
    return reduce(apply, history[start + 1 :], snapshot.room)


def _one_snapshot(log: Piece, room: Room) -> Piece:
    """Under a token that no replica knows, so that each drops what it has and folds this."""
    stored = codec.encode([events.Snapshot(room.at, room)]).decode()
    return log.model_copy(update={"rows": [["1-0", "token", random_id(), "events", stored]]})


async def _write(store: Store, pieces: Iterator[Piece]) -> None:
    begun = {keys.CODES}  # Codes issued since the backup are still never issued again.
    while batch := list(islice(pieces, BATCH)):
        firsts: list[Piece] = []
        others: list[Piece] = []
        for piece in batch:
            (others if piece.key in begun else firsts).append(piece)
            begun.add(piece.key)
        await asyncio.gather(*(store.keyspace.write(piece, replace=True) for piece in firsts))
        await asyncio.gather(*(store.keyspace.write(piece, replace=False) for piece in others))


async def _delete(store: Store, names: Iterable[str]) -> None:
    remaining = iter(names)
    while batch := list(islice(remaining, BATCH)):
        await asyncio.gather(*map(store.keyspace.delete, batch))
