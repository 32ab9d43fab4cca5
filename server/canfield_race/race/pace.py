"""A run as counts on the clock. A pace says nothing of which cards were played, or how."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from canfield_race.engine.game import Game
from canfield_race.race.run import Script
from canfield_race.race.scoring import score

T = TypeVar("T")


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
