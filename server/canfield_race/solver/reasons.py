"""Explains why a move lost a game, by comparing it with a line that won from the same board.

A move can lose by taking a card out of play or by covering one. It can also shift the stock's
threes, or tie a card into a column that can't be split. A reason names one cause, and is given only
if the others are ruled out. ``docs/solver.md`` says what each kind proves.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from canfield_race.engine.board import Board, Pile, play
from canfield_race.engine.cards import SUITS, Card, builds_on, rank_above
from canfield_race.engine.moves import (
    COLUMNS,
    DRAW,
    FOUNDATION,
    RESERVE,
    WASTE,
    IllegalMove,
    Move,
    Transfer,
    parse_transfer,
)
from canfield_race.engine.variants import VARIANTS
from canfield_race.solver.search import solve
from canfield_race.wire.records import Reason

_GAP = "gap"


class _NamedTransfer(NamedTuple):
    """A transfer, named by its cards so that it can be tried on another board."""

    at: int
    """How many of the line's moves come before it."""
    before: Board
    source: str
    card: Card
    onto: str
    """The parent card, ``FOUNDATION`` or ``_GAP``."""


def reason(board: Board, move: Move, line: Sequence[Move], seconds: float) -> Reason | None:
    """Why ``move`` lost. ``line`` must win from the board, and no line may win after the move."""
    steps = list(_steps(board, line))
    if move == DRAW:
        # Drawing changes nothing on the table, so any win plays the waste's card before it draws.
        first = next(step for step in steps if step.source == WASTE)
        return Reason(kind="passed_over", cards=(first.card,), at=first.at)

    [losing], after = _steps(board, [move]), play(board, move)
    found = _needed(losing, steps) if losing.onto == FOUNDATION else _covered(losing, steps)
    rules = VARIANTS[board.variant]
    shifts = losing.source == WASTE and rules.draw > 1
    if shifts and (shifted := _shifted(losing, after, steps)):
        return shifted
    ties_down = losing.source != WASTE and losing.onto != FOUNDATION and not rules.splits_columns
    if found and (shifts or ties_down):
        # Draw one reaches the whole stock and splits columns, so neither explains a loss there.
        loose = replace(after, variant="draw-one", passes_left=None)
        return found if solve(loose, seconds).verdict == "unwinnable" else None
    return found


def _steps(board: Board, line: Sequence[Move]) -> Iterator[_NamedTransfer]:
    for at, move in enumerate(line):
        if move != DRAW:
            source, target, count = parse_transfer(move)
            piles = _piles(board)
            onto = FOUNDATION if target == FOUNDATION else (_GAP, *piles[target])[-1]
            yield _NamedTransfer(at, board, source, piles[source][-count], onto)
        board = play(board, move)


def _piles(board: Board) -> dict[str, Pile]:
    columns = dict(zip(COLUMNS, board.columns, strict=True))
    return {RESERVE: board.reserve, WASTE: board.waste, **columns}


def _needed(losing: _NamedTransfer, steps: Sequence[_NamedTransfer]) -> Reason | None:
    """Why sending this card up lost: every win builds on it, or that win would still work."""
    child = next((step for step in steps if step.onto == losing.card), None)
    return child and Reason(kind="needed", cards=(losing.card, child.card), at=child.at)


def _covered(losing: _NamedTransfer, steps: Sequence[_NamedTransfer]) -> Reason | None:
    """The line's first use of the covered card, if the one on it would have nowhere to go then."""
    card, parent = losing.card, losing.onto
    if parent == _GAP:
        return None
    for step in steps:
        filled_a_gap = losing.source == RESERVE and card not in step.before.reserve
        if step.card == card or filled_a_gap:
            return None
        if step.onto == parent or (step.card, step.onto) == (parent, FOUNDATION):
            if _has_other_place(step.before, card, parent):
                return None
            if step.onto == parent:
                return Reason(kind="place_taken", cards=(card, parent, step.card), at=step.at)
            return Reason(kind="covered", cards=(card, parent), at=step.at)
    return None


def _has_other_place(board: Board, card: Card, parent: Card) -> bool:
    last_cards = [column[-1] for column in board.columns if column]
    return (
        card == rank_above(board.base, board.foundations[SUITS.index(card[1])]) + card[1]
        or any(other != parent and builds_on(card, other) for other in last_cards)
        or (len(last_cards) < len(COLUMNS) and not board.reserve)
    )


def _shifted(
    losing: _NamedTransfer, board: Board, steps: Sequence[_NamedTransfer]
) -> Reason | None:
    """The first card that the line can no longer draw, if nothing else stops it from winning."""
    missed = None
    for step in steps:
        if step.card in board.stock + board.waste:
            drawn = _drawn_to(board, step.card)
            missed = missed or (None if drawn else step)
            board = drawn or _with_on_top(board, step.card)
        if not (after := _repeated(board, step)):
            return None
        board = after
    if not (missed and board.won):
        return None
    return Reason(kind="shifted", cards=(losing.card, missed.card), at=missed.at)


def _drawn_to(board: Board, card: Card) -> Board | None:
    seen = set()
    while board.waste[-1:] != (card,):
        if board in seen:
            return None
        seen.add(board)
        board = play(board, DRAW)
    return board


def _with_on_top(board: Board, card: Card) -> Board:
    cards = board.waste + board.stock
    cut = cards.index(card) + 1
    return replace(board, waste=cards[:cut], stock=cards[cut:])


def _repeated(board: Board, step: _NamedTransfer) -> Board | None:
    """Take the step wherever its cards now are, unless its card is there already or has gone up."""
    piles = _piles(board)
    source = next((name for name, pile in piles.items() if step.card in pile), None)
    if source is None:
        return board
    index = piles[source].index(step.card)
    if source in COLUMNS and (_GAP, *piles[source])[index] == step.onto:
        return board
    targets = {(_GAP, *piles[name])[-1]: name for name in COLUMNS} | {FOUNDATION: FOUNDATION}
    if step.onto not in targets:
        return None
    try:
        return play(board, str(Transfer(source, targets[step.onto], len(piles[source]) - index)))
    except IllegalMove:
        return None
