"""The game as the solver sees it: fewer positions than the engine's, and no way back.

A tail can move between twin parents and back, so it doesn't matter which twin it lies on. The
columns then come down to two sets: their cards, and the *heads* at the bottom of each. Every step
takes a card from the reserve or the stock or sends one to a foundation. The clicks and column
moves that prepare it are left to ``lines``. docs/solver.md argues why no win is lost this way.
"""

from itertools import accumulate
from typing import NamedTuple

from canfield_race.engine.board import DRAW_SIZE, Board, Pile
from canfield_race.engine.moves import COLUMNS
from canfield_race.solver.ring import (
    EVERY_CARD,
    Cards,
    bits_for,
    children,
    each,
    lowest_in_suit,
    parents,
    surplus,
    with_twins,
)


class Position(NamedTuple):
    tableau: Cards
    heads: Cards
    reserve: int
    """How many cards the reserve has."""
    talon: Cards
    """The stock and the waste together."""
    waste: int
    """How many of the talon's cards are in the waste."""

    @property
    def won(self) -> bool:
        return not (self.tableau or self.talon or self.reserve)


class Layout:
    """What play never changes: the base, and the order of the reserve and of the talon."""

    def __init__(self, board: Board) -> None:
        self._bits = bits_for(board.base)
        self.names = {bit: card for card, bit in self._bits.items()}
        reserve = [self._bits[card] for card in board.reserve]
        self._reserve_tops = [0, *reserve]
        self._reserves = [0, *accumulate(reserve)]
        self._talon = [self._bits[card] for card in board.waste + board.stock]
        self._drawn_before = dict(zip(self._talon, [0, *accumulate(self._talon)], strict=False))

    def position(self, board: Board) -> Position:
        """For the board that gave this layout, or any that follows from it."""
        tableau = sum(self._set(column) for column in board.columns)
        heads = sum(self._set(column[:1]) for column in board.columns)
        talon = self._set(board.waste + board.stock)
        return _position(tableau, heads, len(board.reserve), talon, len(board.waste))

    def wanted(self, position: Position) -> Cards:
        """The cards that the foundations take next."""
        return lowest_in_suit(position.tableau | position.talon | self._reserves[position.reserve])

    def played(self, before: Position, after: Position) -> Cards:
        """The card that a step moves."""
        if after.reserve < before.reserve:
            return self._reserve_tops[before.reserve]
        return before.talon ^ after.talon or before.tableau ^ after.tableau

    def reachable(self, position: Position) -> list[Cards]:
        """The cards that clicks can bring to the top of the waste, soonest first, with repeats."""
        talon, waste = position.talon, position.waste
        cards = [card for card in self._talon if card & talon]
        this_pass = cards[waste - 1 :: DRAW_SIZE] if waste else []
        next_pass = cards[DRAW_SIZE - 1 :: DRAW_SIZE]
        return this_pass + cards[-1:] + next_pass if waste else next_pass + cards[-1:]

    def steps(self, position: Position, talon_cards: list[Cards]) -> list[Position]:
        """Where one step leads, the likeliest first. It reads no reserve card but the top one."""
        tableau, heads, reserve, talon, waste = position
        top = self._reserve_tops[reserve]
        left = tableau | talon | self._reserves[reserve]
        wanted = lowest_in_suit(left)
        exposed = with_twins(surplus(tableau, parents(tableau ^ heads)))
        gap = heads.bit_count() < len(COLUMNS)
        # Once the reserve is gone, a gap takes any card, or whatever covers one.
        free = EVERY_CARD if gap and not reserve else exposed
        buildable = children(free)
        ready = wanted & (tableau & free | top)

        if ready and (safe := ready & (exposed | top) & ~_needed(left, wanted)):
            return [_send_up(position, top if top & safe else safe & -safe)]
        if gap and reserve:
            return [_position(tableau | top, heads | top, reserve - 1, talon, waste)]

        steps = [_send_up(position, card) for card in each(ready)] if ready else []
        if top & buildable:
            steps.append(_position(tableau | top, heads, reserve - 1, talon, waste))
        if reserve and heads & buildable:
            steps += [
                _position(tableau | top, heads ^ head | top, reserve - 1, talon, waste)
                for head in each(heads & buildable)
            ]
        playable = wanted | buildable
        for card in talon_cards:
            if card & playable:
                playable ^= card
                below = (talon & self._drawn_before[card]).bit_count()
                if card & wanted:
                    steps.append(Position(tableau, heads, reserve, talon ^ card, below))
                if card & buildable:
                    steps.append(_position(tableau | card, heads, reserve, talon ^ card, below))
        return steps

    def _set(self, pile: Pile) -> Cards:
        return sum(self._bits[card] for card in pile)


def _position(tableau: Cards, heads: Cards, reserve: int, talon: Cards, waste: int) -> Position:
    if not reserve:
        # Columns can now be split as freely as joined, so count them as joined wherever they fit.
        heads = surplus(tableau, children(tableau))
    return Position(tableau, heads, reserve, talon, waste)


def _send_up(position: Position, card: Cards) -> Position:
    """Play a card from a column, or else the reserve's top card, to its foundation."""
    tableau, heads, reserve, talon, waste = position
    if card & tableau:
        return _position(tableau ^ card, heads & ~card, reserve, talon, waste)
    return _position(tableau, heads, reserve - 1, talon, waste)


def _needed(left: Cards, wanted: Cards) -> Cards:
    """The wanted cards that another card may yet have to lie on.

    A child has no use for a parent if it can go up itself and is no loss as a parent either.
    """
    needed = 0
    while (more := wanted & with_twins(parents(left ^ wanted | needed))) != needed:
        needed = more
    return needed
