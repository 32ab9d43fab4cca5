"""Finds the next move of a winning line, or the undos that lead back to a winnable board."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise

from canfield_race.engine.board import Board, play
from canfield_race.engine.deals import Deck
from canfield_race.engine.game import Game, Rules
from canfield_race.engine.moves import DRAW, UNDO, Move
from canfield_race.engine.variants import VARIANTS
from canfield_race.solver.search import Solution, Solver, solve


def hint(board: Board, seconds: float) -> Solution:
    """Returns any turns of the stock, followed by the next card to play.

    Hints can't go round in circles. Where columns can be split, a move between them leaves the
    solver's position as it was, so the next search picks the same step. Elsewhere the next search
    might take such a move back, so the hint goes on until a card comes into play or goes up.
    """
    verdict, line = solve(board, seconds)
    splits = VARIANTS[board.variant].splits_columns
    for index, (before, after) in enumerate(pairwise(accumulate(line, play, initial=board))):
        if line[index] != DRAW and (splits or _counts(before) != _counts(after)):
            return Solution(verdict, line[: index + 1])
    return Solution(verdict)


def _counts(board: Board) -> tuple[int, int, int]:
    return board.cards, len(board.reserve), len(board.waste)


def way_back(deck: Deck, rules: Rules, moves: Sequence[Move], seconds: float) -> tuple[Move, ...]:
    """The undos that lead from a lost game to the last board that is not proved lost.

    There are none if the deal was lost from the start. Every board after a lost one is lost too,
    so a bisection finds the place, and its searches share the time.
    """
    game, _ = Game.deal(deck, rules).replay(moves)
    earlier: list[Board] = []
    while game.past:
        game = game.play(UNDO)
        earlier.append(game.board)
    solver = Solver(game.board)

    def has_hope(board: Board) -> bool:
        return solver.solve(board, seconds / len(earlier).bit_length()).verdict != "unwinnable"

    lost = bisect_left(earlier, True, key=has_hope)
    return (UNDO,) * (lost + 1) if lost < len(earlier) else ()
