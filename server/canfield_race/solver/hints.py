"""The next move of a win."""

from canfield_race.engine.board import Board
from canfield_race.engine.moves import DRAW
from canfield_race.solver.search import Solution, solve


def hint(board: Board, seconds: float) -> Solution:
    """Any turns of the stock, then the next card to play.

    Hints can't go round in circles. The only moves that can be taken back are those that prepare
    a step. They leave the solver's position as it was, so the next search picks the same step.
    """
    verdict, line = solve(board, seconds)
    clicks = next((index for index, move in enumerate(line) if move != DRAW), 0)
    return Solution(verdict, line[: clicks + 1])
