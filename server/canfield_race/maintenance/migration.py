"""Bringing stored data up to date, one step after another.

The format is stamped before anything else changes, so an older release refuses the data from then
on. Every process finishes the steps that are left before it uses the data, and any number may work
on them at once. To change how something is stored, add a step to the end of ``STEPS``.
"""

import asyncio
import logging
from collections.abc import Callable
from typing import NamedTuple

from canfield_race.maintenance import format_1
from canfield_race.storage import keys, kinds
from canfield_race.storage.client import RedisClient
from canfield_race.storage.format import Format
from canfield_race.storage.keyspace import BATCH, Keyspace, Piece, Rows
from canfield_race.storage.pipeline import Unavailable
from canfield_race.storage.preflight import CannotStart

log = logging.getLogger(__name__)


class Step(NamedTuple):
    """A change to every key of one kind."""

    kind: str
    convert: Callable[[Piece], Rows]
    """Returns the piece's new rows, or none to drop it. Raises ``ValueError`` if it is damaged.

    An interrupted step is run again, so this must leave alone what it has already converted.
    """


STEPS = (
    Step(kinds.LOGS, format_1.convert_log),
    Step(keys.PUBLIC, lambda _: []),  # A room lists itself again when its players reconnect.
)


def migrated(piece: Piece, steps_done: int) -> Piece:
    """A piece of a backup, after the steps that had not been done when the backup was taken."""
    for step in STEPS[steps_done:]:
        if piece.rows and kinds.among(piece.key, step.kind):
            piece = piece.model_copy(update={"rows": step.convert(piece)})
    return piece


async def migrate(url: str) -> None:
    client = await RedisClient.open(url)
    try:
        await Migration(client).finish()
    except Unavailable as failure:
        raise CannotStart(
            "Redis failed while the data was being brought up to date, and nothing is lost. "
            f"{failure.fault} Then run this again."
        ) from None
    finally:
        await client.close()


class Migration:
    def __init__(self, client: RedisClient) -> None:
        self._format, self._keyspace = Format(client), Keyspace(client)

    async def finish(self) -> None:
        await self._format.stamp(len(STEPS))
        while (done := await self._format.steps_done()) < len(STEPS):
            log.info("Migrating", extra={"step": done + 1, "steps": len(STEPS)})
            if done == 0:
                await self._format.ask_for_a_rewrite()
            left = list({key async for key in self._keyspace.names(STEPS[done].kind)})
            while left:
                left[:BATCH] = await self._convert(left[:BATCH], done)
            await self._format.note_done(done + 1)
        if done > len(STEPS):
            raise CannotStart("This data is from a newer release. Upgrade canfield-race.")

    async def _convert(self, names: list[str], step: int) -> list[str]:
        """Returns the keys that changed after they were read, and must be tried again."""
        checksums = await asyncio.gather(*map(self._keyspace.checksum, names))
        contents = await asyncio.gather(*map(self._keyspace.read, names))
        # Another process may have finished the step, and then have written what was just read.
        if await self._format.steps_done() > step:
            return []
        swaps = {
            name: self._keyspace.swap(name, pieces[0].type, _rows(STEPS[step], pieces), checksum)
            for name, pieces, checksum in zip(names, contents, checksums, strict=True)
            if pieces
        }
        swapped = await asyncio.gather(*swaps.values())
        return [name for name, done in zip(swaps, swapped, strict=True) if not done]


def _rows(step: Step, pieces: list[Piece]) -> Rows:
    try:
        return [row for piece in pieces for row in step.convert(piece)]
    except ValueError:  # One damaged room must not keep the server from starting.
        log.warning("A damaged key was not migrated", extra={"kind": step.kind})
        return [row for piece in pieces for row in piece.rows]
