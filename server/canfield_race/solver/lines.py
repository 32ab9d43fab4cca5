"""Turns a path of the solver's positions into the engine's moves.

A click or a move between columns is made only when the next step can't do without it, so a line
has no idle turns of the stock and no shuffling back and forth.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from canfield_race.engine.board import Board, Pile, play
from canfield_race.engine.cards import Card, builds_on
from canfield_race.engine.moves import COLUMNS, DRAW, FOUNDATION, RESERVE, WASTE, Move, Transfer
from canfield_race.solver.positions import Layout, SearchPosition


class _Step(NamedTuple):
    card: Card
    goes_up: bool
    makes_room: Card | None
    """The head of the column that joins another, to leave the card a gap."""


def moves_along(layout: Layout, board: Board, path: Sequence[SearchPosition]) -> list[Move]:
    """Play a path that starts at this board's position. The engine checks every move."""
    moves = []
    for before, after in pairwise(path):
        step = _step_between(layout, before, after)
        done = False
        while not done:
            move, done = _next_move(board, step)
            board = play(board, move)
            moves.append(move)
    return moves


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


def without_loops(board: Board, moves: Sequence[Move]) -> tuple[Move, ...]:
    """A win without the stretches that lead back to a board. The engine checks every move."""
    boards = list(accumulate(moves, play, initial=board))
    assert boards[-1].won
    last_seen = {board: index for index, board in enumerate(boards)}
    line, index = [], 0
    while (index := last_seen[boards[index]]) < len(moves):
        line.append(moves[index])
        index += 1
    return tuple(line)


def _step_between(layout: Layout, before: SearchPosition, after: SearchPosition) -> _Step:
    card = layout.played(before, after)
    goes_up = not card & after.tableau
    joined = before.heads & ~after.heads if after.reserve and not goes_up else 0
    return _Step(layout.names[card], goes_up, layout.names.get(joined))


def _next_move(board: Board, step: _Step) -> tuple[Move, bool]:
    """The move that the step needs now, and whether it completes the step."""
    for source, column in zip(COLUMNS, board.columns, strict=True):
        if column and column[0] == step.makes_room:
            return _clear(board, source, column), False
        if step.card in column:
            if cover := column[column.index(step.card) + 1 :]:
                return _clear(board, source, cover), False
            return source + FOUNDATION, True

    source = RESERVE if step.card == board.reserve_top else WASTE
    target = FOUNDATION if step.goes_up else _place_for(board, step.card, source)
    if not target:
        return _make_gap(board), False
    if source == WASTE and board.waste[-1:] != (step.card,):
        return DRAW, False
    return source + target, True


def _place_for(board: Board, card: Card, source: str) -> str | None:
    """A reserve card fills a gap if it can. Any other card takes a gap only as a last resort."""
    gap = COLUMNS[board.columns.index(())] if () in board.columns else None
    if source == RESERVE and gap:
        return gap
    for target, column in zip(COLUMNS, board.columns, strict=True):
        if column and target != source and builds_on(card, column[-1]):
            return target
    return None if board.reserve else gap


def _move_away(board: Board, source: str, tail: Pile) -> Move | None:
    target = _place_for(board, tail[0], source)
    return target and str(Transfer(source, target, len(tail)))


def _make_gap(board: Board) -> Move:
    for source, column in zip(COLUMNS, board.columns, strict=True):
        if join := _move_away(board, source, column):
            return join
    longest = max(board.columns, key=len)
    return _split_circle(board, COLUMNS[board.columns.index(longest)], longest)


def _clear(board: Board, source: str, tail: Pile) -> Move:
    """Move a tail, or work towards a place for it."""
    if move := _move_away(board, source, tail):
        return move
    if builds_on(tail[0], tail[-1]):
        return _split_circle(board, source, tail)
    return _make_gap(board)


def _split_circle(board: Board, source: str, tail: Pile) -> Move:
    """Free a tail of 26 cards whose only parent is its own last card.

    It holds every rank in both colours, so a part of it fits on any other column. That takes the
    parent along, and the rest can follow.
    """
    parts = (_move_away(board, source, tail[cut:]) for cut in range(1, len(tail)))
    return next(filter(None, parts))
