"""The stored sample of format 1, and ways to look into any format's sample."""

import asyncio
import json
from datetime import UTC, datetime
from pathlib import Path

from canfield_race.maintenance.backup_file import Backup
from canfield_race.storage import kinds
from canfield_race.storage.database import open_database

FIXTURES = Path(__file__).parent.parent / "fixtures"
SAMPLE = FIXTURES / "format-1.jsonl"
FACTS = json.loads(SAMPLE.with_suffix(".facts.json").read_bytes())


def read(path):
    with path.open(encoding="utf-8") as file:
        backup = Backup(file)
        return backup.taken_at, list(backup.pieces())


_taken_at, PIECES = read(SAMPLE)
MOMENT = datetime.fromtimestamp(_taken_at / 1000, UTC)


async def load_as_it_was(url, pieces=PIECES):
    """Unlike a restore, this changes nothing: it is the Redis that an upgrade finds."""
    async with open_database(url) as db:
        await asyncio.gather(*(db.keyspace.write(piece, replace=True) for piece in pieces))


def kinds_of_key(pieces):
    return {kind for kind in kinds.ALL for piece in pieces if kinds.among(piece.key, kind)}


def entries_in(pieces):
    return [row[-1] for piece in pieces if piece.type == "stream" for row in piece.rows]


def event_types(pieces):
    return {event["type"] for entry in entries_in(pieces) for event in json.loads(entry)}


def cut_to(shape, answer):
    """The answer without the fields that have been added since."""
    if isinstance(shape, dict) and isinstance(answer, dict):
        return {name: cut_to(value, answer[name]) for name, value in shape.items()}
    if isinstance(shape, list):
        return [cut_to(*pair) for pair in zip(shape, answer, strict=True)]
    return answer
