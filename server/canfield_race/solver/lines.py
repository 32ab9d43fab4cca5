"""From the solver's positions to the engine's moves.

A click or a move between columns is made only when the next step can't do without it, so a line
has no idle turns of the stock and no shuffling back and forth.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from canfield_race.engine.board import Board, play
from canfield_race.engine.cards import Card, builds_on
from canfield_race.engine.moves import COLUMNS, DRAW, FOUNDATION, RESERVE, WASTE, Move, Transfer
from canfield_race.solver.positions import Layout, Position


class Unplayable(Exception):
    """A step would lay a column on itself.

    Positions don't say which column a card is in, and the head of a column of 26 cards builds on
    its own last card.
    """

    def __init__(self, position: Position) -> None:
        super().__init__(position)
        self.position = position


class _Step(NamedTuple):
    card: Card
    goes_up: bool
    makes_room: Card | None
    """The head of the column that joins another, to leave the card a gap."""


def moves_along(layout: Layout, board: Board, path: Sequence[Position]) -> Iterator[Move]:
    """Play a path that starts at this board's position. The engine checks every move."""
    for before, after in pairwise(path):
        step = _step_between(layout, before, after)
        done = False
        while not done:
            move, done = _next_move(board, step)
            if move is None:
                raise Unplayable(after)
            board = play(board, move)
            yield move


def without_stopovers(moves: Sequence[Move]) -> tuple[Move, ...]:
    """Send a card straight to where its next move would take it: ``r2 2f`` becomes ``rf``."""
    line: list[Move] = []
    for move in moves:
        last = line[-1] if line else DRAW
        if last[0] in (RESERVE, WASTE) and last[1] == move[0] and ":" not in move:
            line[-1] = last[0] + move[1]
        else:
            line.append(move)
    return tuple(line)


def _step_between(layout: Layout, before: Position, after: Position) -> _Step:
    card = layout.played(before, after)
    goes_up = not card & after.tableau
    joined = before.heads & ~after.heads if after.reserve and not goes_up else 0
    return _Step(layout.names[card], goes_up, layout.names.get(joined))


def _next_move(board: Board, step: _Step) -> tuple[Move | None, bool]:
    """The move that the step needs now, and whether it completes the step."""
    for source, column in zip(COLUMNS, board.columns, strict=True):
        if column and column[0] == step.makes_room:
            return _join(board, source), False
        if step.card in column:
            cover = column[column.index(step.card) + 1 :]
            if not cover:
                return source + FOUNDATION, True
            if target := _place_for(board, cover[0], source):
                return str(Transfer(source, target, len(cover))), False
            return None if board.reserve else _join(board), False

    source = RESERVE if step.card == board.reserve_top else WASTE
    target = FOUNDATION if step.goes_up else _place_for(board, step.card, source)
    if not target:
        return _join(board), False
    if source == WASTE and board.waste[-1:] != (step.card,):
        return DRAW, False
    return source + target, True


def _place_for(board: Board, card: Card, source: str) -> str | None:
    """A reserve card fills a gap if it can. Any other leaves gaps for last."""
    gap = COLUMNS[board.columns.index(())] if () in board.columns else None
    if source == RESERVE:
        return gap or _parent_column(board, card, source)
    return _parent_column(board, card, source) or (None if board.reserve else gap)


def _parent_column(board: Board, card: Card, source: str) -> str | None:
    for target, column in zip(COLUMNS, board.columns, strict=True):
        if column and target != source and builds_on(card, column[-1]):
            return target
    return None


def _join(board: Board, sources: str = COLUMNS) -> Move | None:
    """Make a gap by moving a whole column onto another."""
    for source in sources:
        column = board.columns[int(source)]
        if column and (target := _parent_column(board, column[0], source)):
            return str(Transfer(source, target, len(column)))
    return None
