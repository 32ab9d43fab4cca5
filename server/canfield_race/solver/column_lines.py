"""Turns a path of positions with real columns into the engine's moves.

The search wanders, so its path has moves between columns that turn out to serve nothing. Short cuts
are taken first, and then each such move is left out if the rest of the line still wins without it.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from canfield_race.engine.board import Board, play
from canfield_race.engine.cards import Card, builds_on
from canfield_race.engine.moves import (
    COLUMNS,
    DRAW,
    FOUNDATION,
    RESERVE,
    WASTE,
    IllegalMove,
    Move,
    Transfer,
)
from canfield_race.solver.columns import ColumnLayout
from canfield_race.solver.positions import SearchPosition


class _ColumnStep(NamedTuple):
    card: Card
    """The card that moves. Any cards that lie on it go with it."""
    goes_up: bool = False
    parent: Card | None = None
    """A card that neither goes up nor has a parent goes into a gap."""
    rearranges: bool = False


def moves_along(layout: ColumnLayout, board: Board, path: Sequence[SearchPosition]) -> list[Move]:
    """Play a path that starts at this board's position. The engine checks every move."""
    steps = [
        _step_between(layout, before, after) for before, after in pairwise(_shortened(layout, path))
    ]
    moves: list[Move] = []
    for index, step in enumerate(steps):
        if not (step.rearranges and _wins(board, steps[index + 1 :])):
            board = _make(board, step, moves)
    return moves


def _shortened(layout: ColumnLayout, path: Sequence[SearchPosition]) -> Iterator[SearchPosition]:
    """From each position, go to the furthest one on the path that is a single step away."""
    places = {position: place for place, position in enumerate(path)}
    place = 0
    while place < len(path):
        yield (here := path[place])
        steps = layout.steps(here, layout.in_reach(here.talon, here.waste, here.passes))
        place = max([place + 1, *(places.get(step, 0) for step in steps)])


def _step_between(
    layout: ColumnLayout, before: SearchPosition, after: SearchPosition
) -> _ColumnStep:
    if gone := layout.cards_left(before) ^ layout.cards_left(after):
        return _ColumnStep(layout.names[gone], goes_up=True)
    was, now = _parents(layout, before), _parents(layout, after)
    # A card that filled a gap by itself is new as well, so a card that changed parents comes first.
    card = min(
        (card for card in now if card not in was or was[card] != now[card]),
        key=lambda card: card not in was,
    )
    return _ColumnStep(card, parent=now[card], rearranges=was.keys() == now.keys())


def _parents(layout: ColumnLayout, position: SearchPosition) -> dict[Card, Card | None]:
    columns = map(layout.cards_in, position.columns)
    return {
        card: under for cards in columns for under, card in zip([None, *cards], cards, strict=False)
    }


def _wins(board: Board, steps: Sequence[_ColumnStep]) -> bool:
    try:
        for step in steps:
            board = _make(board, step, [])
    except IllegalMove:
        return False
    return True


def _make(board: Board, step: _ColumnStep, moves: list[Move]) -> Board:
    """Add the moves of one step to the list. Raises ``IllegalMove`` if it can't be made."""
    source, count = RESERVE if step.card in board.reserve else WASTE, 1
    for name, column in zip(COLUMNS, board.columns, strict=True):
        if step.card in column:
            source, count = name, len(column) - column.index(step.card)
            under = column[-count - 1] if count < len(column) else None
            if step.rearranges and under == step.parent:
                return board
    while source == WASTE and board.waste[-1:] != (step.card,):
        board = play(board, DRAW)
        moves.append(DRAW)
    moves.append(str(Transfer(source, _target(board, step, source), count)))
    return play(board, moves[-1])


def _target(board: Board, step: _ColumnStep, source: str) -> str:
    """The pile that the step names, or else any other that its card fits on."""
    if step.goes_up:
        return FOUNDATION

    def unsuitability(name: str) -> tuple[bool, bool, bool]:
        column = board.columns[int(name)]
        end = column[-1] if column else None
        return end != step.parent, not (end and builds_on(step.card, end)), bool(end)

    return min(COLUMNS.replace(source, ""), key=unsuitability)
