"""The game as the solver sees it, where columns can be split.

It has fewer positions, and no step can be undone.

A tail can move between twin parents and back, so it doesn't matter which twin it lies on. The
columns then come down to two sets: their cards, and the *heads* at the bottom of each. Every step
takes a card from the reserve or the stock or sends one to a foundation. The clicks and column
moves that prepare it are left to ``lines``.

These rules shrink the search too, and none of them loses a win:

- With no reserve left, columns count as joined wherever they fit. A gap then takes any tail, so a
  join can be undone. Before that, two columns join only to make a gap for the reserve. The parent
  that the join needs stays free until then.
- The reserve fills a gap at once. No other card may use the gap, and the card can do from there
  all that it could from the reserve.
- A card goes up at once if each of its children is up, or can go up and is no loss either. Ranks
  wrap, so a base card is a parent of the last rank. A waste card is never forced, since taking it
  changes the stock's rhythm.
- Each set of piles tries each card of the *talon* (the stock and the waste) once, because where
  the waste stands afterwards depends only on the card taken.

A column of 26 cards builds on its own last card, which the two sets can't show. It also holds a
card for every other column's end, so ``lines`` can always get there in two moves.
"""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from canfield_race.engine.board import Board, Pile
from canfield_race.engine.moves import COLUMNS
from canfield_race.engine.variants import VARIANTS
from canfield_race.solver.ring import (
    EVERY_CARD,
    Cards,
    bits_for,
    children,
    each,
    exposed,
    lowest_in_suit,
    parents,
    surplus,
    with_twins,
)


class SearchPosition(NamedTuple):
    tableau: Cards
    heads: Cards
    reserve: int
    """How many cards the reserve has."""
    talon: Cards
    """The stock and the waste together."""
    waste: int
    """How many of the talon's cards are in the waste."""
    passes: int = 0
    """How many more times the waste can be turned over, in a variant that counts them."""
    columns: tuple[bytes, ...] = ()
    """The real columns, sorted, in a variant that needs them. See ``columns``."""

    @property
    def won(self) -> bool:
        return not (self.tableau or self.talon or self.reserve)


class Layout:
    """The fixed facts of a deal: its base, and the order of the reserve and of the talon."""

    def __init__(self, board: Board) -> None:
        self.draw = VARIANTS[board.variant].draw
        self.bits = bits_for(board.base)
        self.names = {bit: card for card, bit in self.bits.items()}
        reserve = [self.bits[card] for card in board.reserve]
        self.reserve_tops = [0, *reserve]
        self.reserve_cards = [0, *accumulate(reserve)]
        """All the reserve's cards. This and ``reserve_tops`` are indexed by the reserve's size."""
        self.talon = [self.bits[card] for card in board.waste + board.stock]
        self.drawn_before = dict(zip(self.talon, [0, *accumulate(self.talon)], strict=False))
        self.in_reach = lru_cache(maxsize=1 << 15)(self._in_reach)

    def position(self, board: Board) -> SearchPosition:
        """A board as a position. It must be this layout's board, or follow from that."""
        tableau = sum(self._set(column) for column in board.columns)
        heads = sum(self._set(column[:1]) for column in board.columns)
        talon = self._set(board.waste + board.stock)
        return _position(tableau, heads, len(board.reserve), talon, len(board.waste))

    def played(self, before: SearchPosition, after: SearchPosition) -> Cards:
        """The card that a step moves."""
        if after.reserve < before.reserve:
            return self.reserve_tops[before.reserve]
        return before.talon ^ after.talon or before.tableau ^ after.tableau

    def cost(self, position: SearchPosition) -> float:
        """Among positions with as many cards up, the search tries the cheapest first."""
        return position.reserve

    def delay(self, position: SearchPosition) -> float:
        """What a closer look at a position adds to the cost of its steps. Infinity means lost."""
        return 0

    def cards_left(self, position: SearchPosition) -> Cards:
        return position.tableau | position.talon | self.reserve_cards[position.reserve]

    def steps(self, position: SearchPosition, in_reach: Cards) -> list[SearchPosition]:
        """Where one step leads, given the talon cards to try. It reads no hidden reserve card."""
        tableau, heads, reserve, talon, waste, _, _ = position
        top = self.reserve_tops[reserve]
        left = tableau | talon | self.reserve_cards[reserve]
        wanted = lowest_in_suit(left)
        gap = heads.bit_count() < len(COLUMNS)
        if gap and reserve and (not top & wanted or top & needed(left, wanted)):
            return [_position(tableau | top, heads | top, reserve - 1, talon, waste)]

        free = exposed(tableau, heads)
        ready = wanted & (tableau & free | top)
        if ready and (safe := ready & ~needed(left, wanted)):
            return [_send_up(position, safe & top or safe & -safe)]

        buildable = children(free)
        if gap:
            # The reserve is empty, so a talon card or part of a column may fill the gap.
            ready, buildable = wanted & tableau, EVERY_CARD
        steps = [_send_up(position, card) for card in each(ready)] if ready else []
        if top & buildable:
            steps.append(_position(tableau | top, heads, reserve - 1, talon, waste))
        if reserve and heads & buildable:
            for head in each(heads & buildable):
                steps.append(
                    _position(tableau | top, heads ^ head | top, reserve - 1, talon, waste)
                )
        for card in each(in_reach & (wanted | buildable)):
            below = (talon & self.drawn_before[card]).bit_count()
            if card & wanted:
                steps.append(SearchPosition(tableau, heads, reserve, talon ^ card, below))
            if card & buildable:
                steps.append(_position(tableau | card, heads, reserve, talon ^ card, below))
        return steps

    def _in_reach(self, talon: Cards, waste: int, passes: int = 0) -> Cards:
        """The cards that clicks alone can bring to the top of the waste."""
        cards = [card for card in self.talon if card & talon]
        this_pass = sum(cards[waste - 1 :: self.draw]) if waste else 0
        return this_pass | sum(cards[self.draw - 1 :: self.draw]) | sum(cards[-1:])

    def _set(self, pile: Pile) -> Cards:
        return sum(self.bits[card] for card in pile)


def rearranges(before: SearchPosition, after: SearchPosition) -> bool:
    """Whether a step only moves cards between columns, which happens only with real columns."""
    return (
        after.talon == before.talon
        and after.tableau == before.tableau
        and after.reserve == before.reserve
    )


def soonest_first(
    position: SearchPosition, steps: list[SearchPosition], draw: int
) -> list[SearchPosition]:
    """Steps as a player meets them: the cards on show, then those that clicks turn up."""
    size = position.talon.bit_count()

    def cards_to_turn(step: SearchPosition) -> int:
        if step.talon == position.talon:
            return 3 * size if rearranges(position, step) else -1
        depth = step.waste + 1
        ahead = depth - position.waste
        this_pass = ahead >= 0 and (ahead % draw == 0 or depth == size)
        return ahead if this_pass else size + depth

    return sorted(steps, key=cards_to_turn)


def _position(
    tableau: Cards, heads: Cards, reserve: int, talon: Cards, waste: int
) -> SearchPosition:
    if not reserve:
        # Columns can now be split as freely as joined, so count them as joined wherever they fit.
        heads = surplus(tableau, children(tableau))
    return SearchPosition(tableau, heads, reserve, talon, waste)


def _send_up(position: SearchPosition, card: Cards) -> SearchPosition:
    """Play a card from a column, or else the reserve's top card, to its foundation."""
    tableau, heads, reserve, talon, waste, _, _ = position
    if card & tableau:
        return _position(tableau ^ card, heads & ~card, reserve, talon, waste)
    return _position(tableau, heads, reserve - 1, talon, waste)


@lru_cache(maxsize=1 << 12)
def needed(left: Cards, wanted: Cards) -> Cards:
    """The wanted cards that another card may yet have to lie on.

    A child has no use for a parent if it can go up itself and is no loss as a parent either.
    """
    found = 0
    while (more := wanted & with_twins(parents(left ^ wanted | found))) != found:
        found = more
    return found
