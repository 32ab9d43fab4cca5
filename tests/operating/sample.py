"""The samples of each stored format, and ways to look into them."""

import asyncio
import json
import zlib
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from canfield_race.features.records.store import RECORD
from canfield_race.maintenance.backup_file import reading
from canfield_race.maintenance.restore import Plan, restore
from canfield_race.storage import keys
from canfield_race.storage.database import open_database

FIXTURES = Path(__file__).parent.parent / "fixtures"


def read(path):
    with path.open("rb") as file, reading(file) as backup:
        return backup.taken_at, list(backup.pieces())


def text_of(path):
    """All that a backup holds, with its records unzipped, to be searched."""
    lines = []
    for piece in read(path)[1]:
        values = [value for row in piece.rows for value in row]
        if RECORD.matches(piece.key):
            values = [zlib.decompress(values[0].encode(errors="surrogateescape")).decode()]
        lines.append(" ".join([piece.key, *values]))
    return "\n".join(lines)


async def restore_from(path, db):
    with path.open("rb") as file, reading(file) as backup:
        await restore(db, Plan(backup))


class Sample:
    def __init__(self, format):
        self.format, self.path = format, FIXTURES / f"format-{format}.jsonl"

    @cached_property
    def facts(self):
        return json.loads(self.path.with_suffix(".facts.json").read_bytes())

    @cached_property
    def pieces(self):
        return read(self.path)[1]

    @cached_property
    def moment(self):
        return datetime.fromtimestamp(read(self.path)[0] / 1000, UTC)


FORMAT_1, FORMAT_2, FORMAT_3 = Sample(1), Sample(2), Sample(3)
SAMPLE, FACTS, PIECES, MOMENT = FORMAT_1.path, FORMAT_1.facts, FORMAT_1.pieces, FORMAT_1.moment


async def load_as_it_was(url, pieces=PIECES):
    """Unlike a restore, this changes nothing: it is the Redis that an upgrade finds."""
    async with open_database(url) as db:
        await asyncio.gather(*(db.keyspace.write(piece, replace=True) for piece in pieces))


def kinds_of_key(pieces):
    return {keys.kind_of(piece.key) for piece in pieces}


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
