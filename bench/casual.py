"""A casual player, to check the grades with. It shares only the engine with the grader.

It takes the first card that fits, never splits a column, and overlooks one play in ten. It learns
what fits by trying moves on the engine, in a fixed order that is its habit.
"""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from canfield_race.engine.board import Board, play
from canfield_race.engine.moves import COLUMNS, DRAW, FOUNDATION, IllegalMove, Move, Transfer

OVERSIGHT = 0.1
IDLE_PASSES = 2
"""It gives up after this many whole passes through the stock without a play."""
CLICK_S = 0.8
PLAY_S = 2.2


def _each(sources: str, targets: str) -> list[tuple[str, str]]:
    return [(source, target) for source in sources for target in targets]


HABITS = {
    "foundations first": _each("rw0123", "f") + _each("r0123w", "0123"),
    "reserve first": _each("r", "f0123") + _each("0123w", "f") + _each("w0123", "0123"),
    "waste first": _each("wr3210", "f3210"),
    "columns first": _each("0123", "f") + _each("0123", "3210") + _each("rw", "f3210"),
}


def casual_run(
    board: Board, habit: str, slowness: float, rng: Random
) -> Iterator[tuple[Move, float]]:
    """Each move, with the seconds since the deal."""
    turnovers, seconds = 0, 0.0
    while not board.won:
        noticed = (move for move in _plays(board, habit) if rng.random() >= OVERSIGHT)
        move = next(noticed, DRAW)
        turnovers = turnovers + (not board.stock) if move == DRAW else 0
        if turnovers > IDLE_PASSES:
            return
        try:
            board = play(board, move)
        except IllegalMove:  # There is nothing left to draw, so it looks at the table again.
            continue
        seconds += slowness * (CLICK_S if move == DRAW else PLAY_S) * rng.uniform(0.5, 1.5)
        yield move, seconds


def _plays(board: Board, habit: str) -> Iterator[Move]:
    """The first place that fits each card on show, or each whole column."""
    placed = set()
    for source, target in HABITS[habit]:
        whole_column = source in COLUMNS and target != FOUNDATION
        if source in placed or (whole_column and not board.columns[int(target)]):
            continue
        cards = len(board.columns[int(source)]) if whole_column else 1
        with suppress(IllegalMove):
            play(board, move := str(Transfer(source, target, cards)))
            placed.add(source)
            yield move
