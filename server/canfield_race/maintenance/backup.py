"""Copying everything to a file, while servers go on writing."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from canfield_race.features.challenges.store import CHALLENGES_OF
from canfield_race.features.deals.store import ATTEMPT_ROOM
from canfield_race.maintenance.backup_file import writing
from canfield_race.maintenance.replaced import note_of_backups
from canfield_race.storage import journal, keys, kinds
from canfield_race.storage.database import Database
from canfield_race.storage.keyspace import BATCH, Piece

# Keys are copied at different moments. So a key that points to another, or says that another has
# been written, is copied before it.
_FIRST = (ATTEMPT_ROOM.pattern, kinds.LOGS, keys.rounds("*"), keys.DUE, CHALLENGES_OF.pattern)
_LAST = (kinds.MATCHES, kinds.RECORDS, keys.visits("*"), kinds.PLAYERS)
_BACKED_UP = {kind.pattern for kind in keys.DECLARED if kind.backed_up}
_OTHERS = tuple(_BACKED_UP - {*_FIRST, *_LAST})
_ORDER = (*((kind,) for kind in _FIRST), _OTHERS, *((kind,) for kind in _LAST))

Add = Callable[[Piece], None]


class Inconsistent(Exception):
    """Its message says why the backup could not have been restored faithfully."""


async def back_up(db: Database, path: Path) -> int:
    """Returns how many keys the backup holds."""
    if await db.health.check():
        return await _back_up_without_writing(db, path)
    async with db.journal.held() as holder:
        taken_at = db.clock.now()
        with writing(path, taken_at) as add:
            await db.keyspace.write(note_of_backups([taken_at]), replace=False)
            copied = await _copy_all(db, add)
            await _copy_journal(db, holder, add)
    return copied


async def _back_up_without_writing(db: Database, path: Path) -> int:
    """A Redis that takes no writes can keep no journal, so no round may close meanwhile."""
    with writing(path, db.clock.now()) as add:
        before = await _names(db, kinds.RECORDS)
        copied = await _copy_all(db, add)
        if await _names(db, kinds.RECORDS) - before:
            raise Inconsistent(
                "A round closed meanwhile, and this Redis takes no writes, so it could not be "
                "noted. If this is a replica, back up its primary. Otherwise try again."
            )
    return copied


async def _copy_all(db: Database, add: Add) -> int:
    return sum([await _copy(db, patterns, add) for patterns in _ORDER])


async def _copy(db: Database, patterns: tuple[str, ...], add: Add) -> int:
    names = sorted(await _names(db, *patterns))
    copied = 0
    for start in range(0, len(names), BATCH):
        for pieces in await asyncio.gather(*map(db.keyspace.read, names[start : start + BATCH])):
            copied += bool(pieces)
            for piece in pieces:
                add(piece)
    return copied


async def _copy_journal(db: Database, holder: str, add: Add) -> None:
    pieces, own = await db.keyspace.read(keys.JOURNAL), [journal.HOLDER, holder]
    if not any(own in piece.rows for piece in pieces):
        raise Inconsistent("The backup was interrupted, and may have missed a round. Try again.")
    for piece in pieces:
        if rows := [row for row in piece.rows if row != own]:
            add(piece.model_copy(update={"rows": rows}))


async def _names(db: Database, *patterns: str) -> set[str]:
    found = db.keyspace.names(*patterns)
    return {key async for key in found if (kind := keys.kind_of(key)) and kind.backed_up}
