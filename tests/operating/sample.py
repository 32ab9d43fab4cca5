"""The stored sample of format 1."""

import asyncio
import json
from datetime import UTC, datetime
from pathlib import Path

from canfield_race.maintenance.backup_file import Backup
from canfield_race.store.store import open_store

SAMPLE = Path(__file__).parent.parent / "fixtures" / "format-1.jsonl"
FACTS = json.loads(SAMPLE.with_suffix(".facts.json").read_bytes())


def read(path):
    with path.open(encoding="utf-8") as file:
        backup = Backup(file)
        return backup.taken_at, list(backup.pieces())


_taken_at, PIECES = read(SAMPLE)
MOMENT = datetime.fromtimestamp(_taken_at / 1000, UTC)


async def load_as_it_was(url):
    """Unlike a restore, this changes nothing: it is the Redis that an upgrade finds."""
    async with open_store(url) as store:
        await asyncio.gather(*(store.keyspace.write(piece, replace=True) for piece in PIECES))
