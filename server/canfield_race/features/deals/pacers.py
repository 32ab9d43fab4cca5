"""Who runs beside a player at a shared deal: others who have finished it, or else a bot.

Pacers have no seat in the room. The page asks for them apart, so no deal or move waits for them.
"""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from async_lru import alru_cache

from canfield_race.engine.deals import Deck
from canfield_race.engine.game import Game
from canfield_race.engine.moves import Script
from canfield_race.features.records.store import NoSuchRecord, RecordStore
from canfield_race.room.room import BOT
from canfield_race.room.round import Deal
from canfield_race.room.scoring import score
from canfield_race.search.pool import Pool
from canfield_race.solver.bots import bot_run
from canfield_race.storage import Database
from canfield_race.wire.daily import Pacer
from canfield_race.wire.room import Bot

MOST_PACERS = 20

MOVES_AT_ONCE = 500

T = TypeVar("T")


class Finisher(NamedTuple):
    """A player whose attempt counts. Finishers sort from the best to the worst."""

    order: int
    player: str
    name: str
    record: str
    program: bool


class Pacers:
    def __init__(self, db: Database, pool: Pool) -> None:
        """The pool must not be the dealer's, or a deal could wait for a bot's pace."""
        self._db, self._pool = db, pool
        self._recorded_pace = alru_cache(maxsize=1024)(self._replay_record)
        self._bots_pace = alru_cache(maxsize=8)(self._play_bot)

    async def ghosts(self, finishers: Iterable[Finisher]) -> tuple[Pacer, ...]:
        pacers = []
        for _, player, name, record_id, program in spread(sorted(finishers), MOST_PACERS):
            with suppress(NoSuchRecord):  # A retention may be removing it.
                pace = await self._recorded_pace(record_id)
                pacers.append(
                    Pacer(player=player, name=name, kind="ghost", program=program, gains_ms=pace)
                )
        return tuple(pacers)

    async def bot(self, deal: Deal) -> Pacer:
        pace = await self._bots_pace(deal.deck, deal.salt)
        return Pacer(player=f"{BOT}pace", name="Pacer", kind="bot", program=False, gains_ms=pace)

    async def _replay_record(self, record_id: str) -> tuple[int, ...]:
        record = await RecordStore(self._db).as_stored(record_id)
        [run] = record.runs
        return await _pace(Game.deal(record.deck, record.rules), Script(run.moves, run.times_ms))

    async def _play_bot(self, deck: Deck, salt: str) -> tuple[int, ...]:
        """The salt is as secret as the deal, and gives every process the same run."""
        run = await self._pool.run(bot_run, deck, Bot(), salt)
        return await _pace(Game.deal(deck), run)


async def _pace(game: Game, run: Script) -> tuple[int, ...]:
    """A run can have 10,000 moves, so other work gets a turn while it is replayed."""
    times = []
    for played, at_ms in enumerate(gains(game, run), start=1):
        if at_ms is not None:
            times.append(at_ms)
        if played % MOVES_AT_ONCE == 0:
            await asyncio.sleep(0)
    return tuple(times)


def gains(game: Game, run: Script) -> Iterator[int | None]:
    """For each move, the time at which it raised the score by a card, or None if it didn't."""
    for move, at_ms in zip(run.moves, run.times_ms, strict=True):
        before, game = game.best, game.play(move)
        yield score(game.best, at_ms).time_ms if game.best > before else None


def spread(ranked: Sequence[T], most: int) -> list[T]:
    """At most this many, evenly spaced from the first to the last."""
    if len(ranked) <= most:
        return list(ranked)
    return [ranked[n * (len(ranked) - 1) // (most - 1)] for n in range(most)]
