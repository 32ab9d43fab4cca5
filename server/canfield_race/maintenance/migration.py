"""Bringing stored data up to date, one step after another.

The format is stamped before anything else changes, so an older release refuses the data from then
on. Every process finishes the steps that are left before it uses the data, and any number may work
on them at once. A restore takes a backup through the same steps.

To change how something is stored, add a step to ``STEPS``. A step that was interrupted is run
again, so doing it twice must give the same result as doing it once.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from itertools import chain
from typing import NamedTuple

from canfield_race.features.challenges.store import CHALLENGES_OF
from canfield_race.features.deals.store import ATTEMPTS
from canfield_race.features.profiles.store import MENTIONS, PRACTICE_RESULTS, RESULTS
from canfield_race.features.records.store import RECORD
from canfield_race.live.store import LOG, PUBLIC
from canfield_race.maintenance import format_1, format_2
from canfield_race.storage import Database, Key, Unavailable, in_batches
from canfield_race.storage.client import RedisClient
from canfield_race.storage.format import Format
from canfield_race.storage.jobs import DUE
from canfield_race.storage.keyspace import BATCH, Piece
from canfield_race.storage.preflight import CannotStart

log = logging.getLogger(__name__)


class Convert(NamedTuple):
    """A step that changes every key of one kind, knowing nothing but that key."""

    kind: Key
    into: Callable[[Piece], Iterable[Piece]]
    """Gives what a piece becomes, or raises ``ValueError`` if it is damaged.

    Pieces of the same key replace it, and with none it is deleted. Pieces of other keys are added
    to those keys.
    """


class Fill(NamedTuple):
    """A step that is run for every key of one kind, and may read and write anything.

    It uses today's stores, so it comes after every ``Convert``.
    """

    kind: Key
    run: Callable[[Database, str], Awaitable[object]]


STEPS: tuple[Convert | Fill, ...] = (
    # From format 1 to format 2.
    Convert(LOG, format_1.convert_log),
    Convert(PUBLIC, lambda _: []),  # A room lists itself again when its players reconnect.
    # From format 2 to format 3.
    Convert(RECORD, format_2.convert_record),
    Convert(RESULTS, format_2.convert_results),
    Convert(PRACTICE_RESULTS, format_2.convert_results),
    *(Convert(kind, lambda _: []) for kind in format_2.RETIRED),
    Convert(DUE, format_2.convert_jobs),
    Convert(format_2.FAILING_JOBS, lambda _: []),
    Convert(format_2.DAILY_ROOMS, format_2.convert_daily_rooms),
    Convert(format_2.CHALLENGE_ROOM, format_2.convert_challenge_room),
    Convert(format_2.CHALLENGE_ATTEMPTS, format_2.convert_attempts),
    Fill(ATTEMPTS, format_2.list_attempts),
    Fill(CHALLENGES_OF, format_2.note_made_challenges),
    Fill(MENTIONS, format_2.settle_mentions),
)


async def migrate(url: str) -> None:
    client = await RedisClient.open(url)
    try:
        await finish(Database(client))
    except Unavailable as failure:
        raise CannotStart(
            "Redis failed while the data was being brought up to date, and nothing is lost. "
            f"{failure.fault} Then run this again."
        ) from None
    finally:
        await client.close()


async def finish(db: Database) -> None:
    """Take the stored data through the steps that it has not had."""
    format = Format(db.redis)
    await format.stamp(len(STEPS))
    while (done := await format.steps_done()) < len(STEPS):
        log.info("Migrating", extra={"step": done + 1, "steps": len(STEPS)})
        await format.ask_for_a_rewrite()
        await db.clock.sync()
        step = STEPS[done]
        left = await _names(db, step)
        while left and await format.steps_done() == done:
            if isinstance(step, Fill):
                await _fill(db, step, left[-BATCH:])
                del left[-BATCH:]
            else:
                left[-BATCH:] = await _convert(db, step, left[-BATCH:], done)
        await format.note_done(done + 1)
    if done > len(STEPS):
        raise CannotStart("This data is from a newer release. Upgrade canfield-race.")


def converted(piece: Piece, steps_done: int) -> list[Piece]:
    """What a piece of a backup becomes, through the conversions that the backup has not had."""
    pieces = [piece]
    for step in STEPS[steps_done:]:
        if isinstance(step, Convert) and any(step.kind.matches(each.key) for each in pieces):
            pieces = _through(step, pieces)
    return pieces


async def fill(db: Database, steps_done: int) -> None:
    """Run the other steps that a backup has not had, once its converted pieces are stored."""
    for step in STEPS[steps_done:]:
        if isinstance(step, Fill):
            await _fill(db, step, await _names(db, step))


async def _names(db: Database, step: Convert | Fill) -> list[str]:
    return list({key async for key in db.keyspace.names(step.kind)})


async def _fill(db: Database, step: Fill, names: list[str]) -> None:
    async def run(name: str) -> None:
        try:
            await step.run(db, name)
        except ValueError:
            _log_damage(step)

    await in_batches(run, names, BATCH)


async def _convert(db: Database, step: Convert, names: list[str], done: int) -> list[str]:
    """Returns the keys that changed after they were read, and must be tried again."""
    checksums = await asyncio.gather(*map(db.keyspace.checksum, names))
    contents = await asyncio.gather(*map(db.keyspace.read, names))
    # Another process may have finished the step, and then have written what was just read.
    if await Format(db.redis).steps_done() > done:
        return []

    async def convert(name: str, old: list[Piece], checksum: str) -> bool:
        new = _through(step, old)
        # The key itself changes last, so that a second try finds what the others are made from.
        others = (piece for piece in new if piece.key != name)
        await asyncio.gather(*(db.keyspace.write(piece, replace=False) for piece in others))
        own = [piece for piece in new if piece.key == name]
        rows = [row for piece in own for row in piece.rows]
        return own == old or await db.keyspace.swap(name, (own or old)[0].type, rows, checksum)

    swapped = await asyncio.gather(*map(convert, names, contents, checksums))
    return [name for name, ok in zip(names, swapped, strict=True) if not ok]


def _through(step: Convert, pieces: list[Piece]) -> list[Piece]:
    try:
        into = (step.into(each) if step.kind.matches(each.key) else [each] for each in pieces)
        return list(chain.from_iterable(into))
    except ValueError:
        _log_damage(step)
        return pieces


def _log_damage(step: Convert | Fill) -> None:
    """One damaged key must not keep the server from starting, or a backup from being restored."""
    log.warning("A damaged key was not migrated", extra={"kind": step.kind.template})
