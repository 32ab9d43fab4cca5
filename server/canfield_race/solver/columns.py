"""The solver's game for the variants in which a column can't be split and a gap fills itself.

There it matters which twin a card lies on, and a join can't be undone. So a position holds its real
columns, and a move between them is a step like any other.
"""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from canfield_race.engine.board import Board
from canfield_race.engine.cards import CARDS, RANKS, SUITS, Card, rank_above
from canfield_race.solver.positions import Cost, Layout, Position, needed
from canfield_race.solver.ring import (
    EVERY_CARD,
    Cards,
    children,
    each,
    lowest_in_suit,
    with_twins,
)

# A column is a string of bytes, and each byte is the place of a card's bit.
_BIT = [1 << place for place in range(len(CARDS))]
_BYTE = {bit: bytes([place]) for place, bit in enumerate(_BIT)}
_TAKES = [with_twins(children(bit)) for bit in _BIT]

_Places: TypeAlias = list[tuple[int, Cards]]
"""Columns by their index, each with the cards that can be put there."""


class _Weights(NamedTuple):
    """What each of these adds to the cost of a position, where the passes are counted."""

    reserve_card: float
    talon_card: float
    click: float
    clutter: float
    stranded_card: float = 0


_EASY_WEIGHTS = _Weights(2, 1.5, 0.3, 1)
_HARD_WEIGHTS = (
    _Weights(2.5, 1, 0.15, 0.5, 0.5),
    _Weights(1.5, 1.5, 0.15, 0.5),
    _Weights(4, 1.5, 0.3, 1, 1.5),
    _Weights(4, 0, 0.1, 1, 0.5),
    _Weights(6, 4.5, 0.9, 3, 1.5),
    _Weights(2, 0.75, 0.15, 0.5, 0.5),
)
"""A deal that one set of weights can't win in seconds is often quick with another."""


class ColumnLayout(Layout):
    """The weights in its costs were tuned on hard deals. They only order the search."""

    def position(self, board: Board) -> Position:
        tableau, _, reserve, talon, waste, _, _ = super().position(board)
        columns = [b"".join(_BYTE[self.bits[card]] for card in pile) for pile in board.columns]
        return _position(columns, tableau, reserve, talon, waste, board.passes_left or 0)

    def cards_in(self, column: bytes) -> list[Card]:
        return [self.names[_BIT[place]] for place in column]

    def cost(self, position: Position) -> float:
        return position.reserve + 0.6 * position.talon.bit_count() + self._clutter(position)

    def _clutter(self, position: Position) -> float:
        """Columns in use count against a position, as do cards that cover one which could go up."""
        clutter: float = 2 * position.heads.bit_count()
        if wanted := lowest_in_suit(self.cards_left(position)) & position.tableau:
            for column in position.columns:
                clutter += 0.5 * _covering(column, wanted)
        return clutter

    def steps(self, position: Position, in_reach: Cards) -> list[Position]:
        """Where one step leads. Moves that only rearrange the columns come last."""
        tableau, _, reserve, talon, waste, passes, columns = position
        top = self.reserve_tops[reserve]
        left = tableau | talon | self.reserve_cards[reserve]
        wanted = lowest_in_suit(left)
        safe = wanted & ~needed(left, wanted)

        steps = []
        if top & wanted:
            steps.append(position._replace(reserve=reserve - 1))
            if top & safe:
                return steps
        places: _Places = []
        for index, column in enumerate(columns):
            if column:
                places.append((index, _TAKES[column[-1]]))
                if (card := _BIT[column[-1]]) & wanted:
                    steps.append(self._take(position, list(columns), index, 1, tableau ^ card))
                    if card & safe:
                        return steps[-1:]
        if not columns[0]:  # The columns are sorted, so a gap comes first. One stands for all.
            places.append((0, EVERY_CARD))
        buildable = 0
        for index, takes in places:
            buildable |= takes
            if top & takes:
                built = _built(columns, index, _BYTE[top])
                steps.append(_position(built, tableau | top, reserve - 1, talon, waste, passes))

        rearranged: list[Position] = []
        for step in self._between_columns(position, places, buildable):
            (steps if step.reserve < reserve else rearranged).append(step)

        for card, below, passes_left in self._turn_up(position, in_reach, wanted | buildable, safe):
            rest = talon ^ card
            if card & wanted:
                steps.append(
                    Position(tableau, position.heads, reserve, rest, below, passes_left, columns)
                )
            for index, takes in places:
                if card & takes:
                    built = _built(columns, index, _BYTE[card])
                    steps.append(
                        _position(built, tableau | card, reserve, rest, below, passes_left)
                    )
        return steps + rearranged

    def _turn_up(
        self, position: Position, in_reach: Cards, playable: Cards, safe: Cards
    ) -> list[tuple[Cards, int, int]]:
        """The talon cards to try, each with the waste's size and the passes left after it."""
        talon, before = position.talon, self.drawn_before
        found = [
            (card, (talon & before[card]).bit_count(), 0) for card in each(in_reach & playable)
        ]
        return sorted(found, key=lambda turned: turned[1])

    def _between_columns(
        self, position: Position, places: _Places, buildable: Cards
    ) -> Iterator[Position]:
        columns, tableau = position.columns, position.tableau
        for source, column in enumerate(columns):
            for count in (len(column), 1)[: len(column)]:
                if (card := _BIT[column[-count]]) & buildable:
                    for target, takes in places:
                        # Moving a whole column into a gap changes nothing.
                        useful = columns[target] or count < len(column)
                        if card & takes and target != source and useful:
                            built = _built(columns, target, column[-count:])
                            yield self._take(position, built, source, count, tableau)

    def _take(
        self, position: Position, columns: list[bytes], index: int, count: int, tableau: Cards
    ) -> Position:
        """Remove the cards that have left a column, and let a gap fill itself."""
        _, _, reserve, talon, waste, passes, _ = position
        columns[index] = columns[index][:-count]
        if reserve and not columns[index]:
            top = self.reserve_tops[reserve]
            columns[index], tableau, reserve = _BYTE[top], tableau | top, reserve - 1
        return _position(columns, tableau, reserve, talon, waste, passes)


class CountedPasses(ColumnLayout):
    """The layout for a variant that draws one card at a time, and limits the passes.

    Clicks can lead from any point in the talon to any later one, so a card is always taken at the
    first chance. What is in reach is a set of cards for each pass, with the current one in the
    highest bits. A position that is met again with more time to spare then has new bits in reach.
    """

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._first_cards = [0, *accumulate(self.talon)]
        """The cards at the front of the talon as it was dealt, indexed by how many they are."""
        self._by_rank = [
            self.bits[rank_above(board.base, height) + suit]
            for height in range(len(RANKS))
            for suit in SUITS
        ]
        self._suits = [sum(self.bits[rank + suit] for rank in RANKS) for suit in SUITS]
        self._stranded = lru_cache(maxsize=1 << 15)(self._count_stranded)

    def cost(self, position: Position) -> float:
        return self._weigh(_EASY_WEIGHTS, position)

    def hard_costs(self, start: Position) -> list[Cost]:
        """A board in its last pass is small enough to search to the end with one cost."""
        choices = _HARD_WEIGHTS if start.passes else _HARD_WEIGHTS[-1:]
        return [partial(self._weigh, weights) for weights in choices]

    def _weigh(self, weights: _Weights, position: Position) -> float:
        """The cards still in the reserve or the talon are weighed against the clicks left."""
        _, _, reserve, talon, waste, passes, _ = position
        clicks_left = passes * len(self.talon) - self._turned(talon, waste)
        stranded = 0
        if weights.stranded_card:
            this_pass = self.in_reach(talon, waste, passes) >> len(CARDS) * passes
            for suit in self._suits:
                stranded += self._stranded(talon & suit, this_pass & suit, passes)
        buried = 0 if passes else waste
        return (
            weights.reserve_card * reserve
            + weights.talon_card * talon.bit_count()
            + weights.clutter * (self._clutter(position) + buried)
            + weights.stranded_card * stranded
            - weights.click * clicks_left
        )

    def _count_stranded(self, suit: Cards, this_pass: Cards, passes: int) -> int:
        """How many of a suit's talon cards are left if each must go straight to its foundation."""
        for card in [card for card in self._by_rank if card & suit]:
            if not card & this_pass:
                if not passes:
                    break
                this_pass, passes = suit, passes - 1
            suit ^= card
            this_pass &= ~self.drawn_before[card]
        return suit.bit_count()

    def _turned(self, talon: Cards, waste: int) -> int:
        """How far into the deal's first order of the talon this pass has come."""
        return (
            bisect_right(self._first_cards, waste, key=lambda cards: (cards & talon).bit_count())
            - 1
        )

    def _in_reach(self, talon: Cards, waste: int, passes: int = 0) -> Cards:
        covered = self._first_cards[self._turned(talon, waste - 1)] if waste else 0
        in_reach = talon & ~covered
        for _ in range(passes):
            in_reach = in_reach << len(CARDS) | talon
        return in_reach

    def _turn_up(
        self, position: Position, in_reach: Cards, playable: Cards, safe: Cards
    ) -> list[tuple[Cards, int, int]]:
        """No click passes a card that is safe to send up, since taking it hides no other card."""
        _, _, _, talon, waste, passes, _ = position
        this_pass = self.in_reach(talon, waste, passes) >> len(CARDS) * passes
        untried = in_reach >> len(CARDS) * passes & this_pass
        if passes:
            untried |= in_reach >> len(CARDS) * (passes - 1) & talon & ~this_pass
        found = []
        for card in each(untried & playable | safe & (talon if passes else this_pass)):
            below = (talon & self.drawn_before[card]).bit_count()
            found.append((card, below, passes if card & this_pass else passes - 1))
        found.sort(key=lambda turned: (-turned[2], turned[1]))
        for index, (card, _, _) in enumerate(found):
            if card & safe:
                return found[: index + 1]
        return found


@lru_cache(maxsize=1 << 14)
def _covering(column: bytes, cards: Cards) -> int:
    """How many cards lie on each of these in the column, added up."""
    return sum(depth for depth, place in enumerate(column[::-1]) if _BIT[place] & cards)


def _built(columns: tuple[bytes, ...], index: int, cards: bytes) -> list[bytes]:
    built = list(columns)
    built[index] += cards
    return built


def _position(
    columns: list[bytes], tableau: Cards, reserve: int, talon: Cards, waste: int, passes: int
) -> Position:
    columns.sort()
    heads = 0
    for column in columns:
        if column:
            heads |= _BIT[column[0]]
    return Position(tableau, heads, reserve, talon, waste, passes, tuple(columns))
