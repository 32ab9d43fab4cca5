"""Copying everything to a file, while servers go on writing."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from canfield_race.maintenance.backup_file import writing
from canfield_race.store import keys, kinds
from canfield_race.store.keyspace import BATCH, Piece
from canfield_race.store.store import Store

# Keys are copied at different moments, so whatever points to a key is copied before that key.
_FIRST = ((kinds.DAILY_ROOMS,), (kinds.LOGS,), (keys.DUE,))
_LAST = ((kinds.MATCHES,), (kinds.RECORDS,), (kinds.PLAYERS,))
_ORDER = (*_FIRST, tuple(kind for kind in kinds.ALL if (kind,) not in _FIRST + _LAST), *_LAST)


async def back_up(store: Store, path: Path) -> int:
    """Returns how many keys the backup holds."""
    with writing(path, store.clock.now()) as add:
        return sum([await _copy(store, patterns, add) for patterns in _ORDER])


async def _copy(store: Store, patterns: tuple[str, ...], add: Callable[[Piece], None]) -> int:
    names = sorted({key async for key in store.keyspace.names(*patterns)})
    copied = 0
    for start in range(0, len(names), BATCH):
        for pieces in await asyncio.gather(*map(store.keyspace.read, names[start : start + BATCH])):
            copied += bool(pieces)
            for piece in pieces:
                add(piece)
    return copied
