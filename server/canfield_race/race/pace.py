"""How fast a run went. A pace says nothing of which cards were played, or how."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from canfield_race.engine.game import Game
from canfield_race.engine.moves import DRAW, START_OVER, UNDO
from canfield_race.race.run import Run, Script
from canfield_race.race.scoring import score
from canfield_race.wire import limits

T = TypeVar("T")


def gains(game: Game, run: Script) -> Iterator[int | None]:
    """For each move, the time at which it raised the score by a card, or None if it didn't."""
    for move, at_ms in zip(run.moves, run.times_ms, strict=True):
        before, game = game.best, game.play(move)
        yield score(game.best, at_ms).time_ms if game.best > before else None


def judged(run: Run) -> Run:
    """The run, marked as a program's if its card moves ever outran a person's hands.

    The rate is counted from the deal. Moves that were made offline arrive together but late, so
    they can only lower it.
    """
    timed = zip(run.game.moves, run.times_ms, strict=True)
    card_moves_ms = (at_ms for move, at_ms in timed if move not in (DRAW, UNDO, START_OVER))
    too_quick = any(
        made >= limits.PROGRAM_CARD_MOVES
        and made * 1000 > at_ms * limits.PROGRAM_CARD_MOVES_PER_SECOND
        for made, at_ms in enumerate(card_moves_ms, start=1)
    )
    if too_quick and run.kind == "person" and not run.program:
        return replace(run, program=True, too_quick=True)
    return run


def spread(ranked: Sequence[T], most: int) -> list[T]:
    """At most this many, evenly spaced from the first to the last."""
    if len(ranked) <= most:
        return list(ranked)
    return [ranked[n * (len(ranked) - 1) // (most - 1)] for n in range(most)]
