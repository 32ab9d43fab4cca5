"""Copying everything to a file, while servers go on writing."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import AsyncExitStack
from pathlib import Path

from canfield_race.features.challenges.store import CHALLENGES_OF
from canfield_race.features.deals.store import ATTEMPT_ROOM
from canfield_race.features.matches.store import MATCH
from canfield_race.features.players.store import PLAYER
from canfield_race.features.players.visit_store import VISITS
from canfield_race.features.records.store import RECORD
from canfield_race.live.store import LOG, ROUNDS
from canfield_race.maintenance.backup_file import writing
from canfield_race.maintenance.migration import STEPS
from canfield_race.maintenance.redaction import redact
from canfield_race.maintenance.store import SERIES, BackupStore
from canfield_race.storage import Database, Key, journal
from canfield_race.storage.format import FORMAT, MIGRATION_STEPS, RESTORING, Format
from canfield_race.storage.jobs import DUE
from canfield_race.storage.keys import DECLARED
from canfield_race.storage.keyspace import BATCH, Piece

BACKUPS = Key("backups:taken", "When backups were taken of this data, or of what it came from.")

# Keys are copied at different moments. So a key that points to another, or says that another has
# been written, is copied before it.
_FIRST = (ATTEMPT_ROOM, LOG, ROUNDS, DUE, CHALLENGES_OF)
_LAST = (MATCH, RECORD, VISITS, PLAYER)

Add = Callable[[Piece], None]


class Inconsistent(Exception):
    """Its message says why the backup could not have been restored faithfully."""


async def back_up(
    db: Database, path: Path, *, spare_bytes: int = 0, redacted: Path | None = None
) -> int:
    """Returns how many keys the backup holds. A copy with no secret deals goes to ``redacted``.

    Data that has not been migrated is saved as it is, for its own release to restore.
    """
    async with AsyncExitStack() as stack:
        # A Redis that takes no writes can keep no journal, so there no round may close meanwhile.
        writable = not await db.health.check()
        holder = await stack.enter_async_context(db.journal.held()) if writable else None
        records = set() if writable else await _names(db, RECORD)
        taken_at, older = db.clock.now(), await Format(db.redis).older()
        save = stack.enter_context(writing(path, taken_at, older, spare_bytes))
        share = redacted and stack.enter_context(writing(redacted, taken_at, older, spare_bytes))

        def add(piece: Piece) -> None:
            save(piece)
            if share and (shared := redact(piece, taken_at)):
                share(shared)

        if writable:
            await BackupStore(db).series()
            await db.keyspace.write(note_of_backups([taken_at]), replace=False)
        copied = await _copy_all(db, add, older=older is not None)
        if holder:
            await _copy_journal(db, holder, add)
        elif await _names(db, RECORD) - records:
            raise Inconsistent(
                "A round closed meanwhile, and this Redis takes no writes, so it could not be "
                "noted. If this is a replica, back up its primary. Otherwise try again."
            )
        if await db.keyspace.has(RESTORING()) or await Format(db.redis).older() != older:
            raise Inconsistent("The data was being restored or migrated meanwhile. Try again.")
    return copied


async def _copy_all(db: Database, add: Add, *, older: bool) -> int:
    wanted = {kind for kind in DECLARED if kind.backed_up}
    if older:
        # Its release has kinds of key that only the migration still knows, and refuses newer ones.
        wanted |= {FORMAT, MIGRATION_STEPS, *(step.kind for step in STEPS)}
        wanted -= {BACKUPS, SERIES}
    others = [kind for kind in wanted if kind not in (*_FIRST, *_LAST)]
    copied = 0
    for kinds in (*([kind] for kind in _FIRST), others, *([kind] for kind in _LAST)):
        async for pieces in contents(db, *kinds):
            copied += 1
            for piece in pieces:
                add(piece)
    return copied


async def contents(db: Database, *kinds: Key) -> AsyncIterator[list[Piece]]:
    """Yield the pieces of each key of these kinds."""
    names = sorted(await _names(db, *kinds))
    for start in range(0, len(names), BATCH):
        for pieces in await asyncio.gather(*map(db.keyspace.read, names[start : start + BATCH])):
            if pieces:
                yield pieces


def note_of_backups(times: Iterable[int]) -> Piece:
    return Piece(key=BACKUPS(), type="set", ttl_ms=None, rows=[[str(at)] for at in times])


async def _copy_journal(db: Database, holder: str, add: Add) -> None:
    pieces, own = await db.keyspace.read(journal.JOURNAL()), [journal.HOLDER, holder]
    if not any(own in piece.rows for piece in pieces):
        raise Inconsistent("The backup was interrupted, and may have missed a round. Try again.")
    for piece in pieces:
        if rows := [row for row in piece.rows if row != own]:
            add(piece.model_copy(update={"rows": rows}))


async def _names(db: Database, *kinds: Key) -> set[str]:
    return {key async for key in db.keyspace.names(*kinds)}
