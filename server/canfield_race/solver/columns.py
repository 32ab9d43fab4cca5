"""The solver's game for the variants in which a column can't be split and a gap fills itself.

There it matters which twin a card lies on, and a join can't be undone. So a position holds its real
columns, and a move between them is a step like any other.

No rule depends on the order of the columns, so that is ignored. Safe cards go up at once, and
clicks are part of a step, for the reasons that ``positions`` gives.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from canfield_race.engine.board import Board
from canfield_race.engine.cards import CARDS, Card
from canfield_race.solver.positions import Layout, SearchPosition, needed
from canfield_race.solver.ring import (
    EVERY_CARD,
    Cards,
    children,
    each,
    lowest_in_suit,
    with_twins,
)

# A column is a string of bytes, and each byte is the index of a card's bit.
_BIT = [1 << place for place in range(len(CARDS))]
_BYTE = {bit: bytes([place]) for place, bit in enumerate(_BIT)}
_TAKES = [with_twins(children(bit)) for bit in _BIT]

_Places: TypeAlias = list[tuple[int, Cards]]
"""Columns by their index, each with the cards that can be put there."""


class ColumnLayout(Layout):
    """The weights in its costs were tuned on hard deals. They only order the search."""

    def position(self, board: Board) -> SearchPosition:
        tableau, _, reserve, talon, waste, _, _ = super().position(board)
        columns = [b"".join(_BYTE[self.bits[card]] for card in pile) for pile in board.columns]
        return _position(columns, tableau, reserve, talon, waste, board.passes_left or 0)

    def cards_in(self, column: bytes) -> list[Card]:
        return [self.names[_BIT[place]] for place in column]

    def cost(self, position: SearchPosition) -> float:
        return position.reserve + 0.6 * position.talon.bit_count() + self._clutter(position)

    def _clutter(self, position: SearchPosition) -> float:
        """Columns in use count against a position, as do cards that cover one which could go up."""
        clutter: float = 2 * position.heads.bit_count()
        if wanted := lowest_in_suit(self.cards_left(position)) & position.tableau:
            for column in position.columns:
                clutter += 0.5 * _covering(column, wanted)
        return clutter

    def steps(self, position: SearchPosition, in_reach: Cards) -> list[SearchPosition]:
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
        # The columns are sorted, so gaps come first, and only the first need be tried.
        if not columns[0]:
            places.append((0, EVERY_CARD))
        buildable = 0
        for index, takes in places:
            buildable |= takes
            if top & takes:
                built = _built(columns, index, _BYTE[top])
                steps.append(_position(built, tableau | top, reserve - 1, talon, waste, passes))

        rearranged: list[SearchPosition] = []
        for step in self._between_columns(position, places, buildable):
            (steps if step.reserve < reserve else rearranged).append(step)

        for card, below, passes_left in self._turn_up(position, in_reach, wanted | buildable, safe):
            rest = talon ^ card
            if card & wanted:
                steps.append(
                    SearchPosition(
                        tableau, position.heads, reserve, rest, below, passes_left, columns
                    )
                )
            for index, takes in places:
                if card & takes:
                    built = _built(columns, index, _BYTE[card])
                    steps.append(
                        _position(built, tableau | card, reserve, rest, below, passes_left)
                    )
        return steps + rearranged

    def _turn_up(
        self, position: SearchPosition, in_reach: Cards, playable: Cards, safe: Cards
    ) -> list[tuple[Cards, int, int]]:
        """The talon cards to try, each with the waste's size and the passes left after it."""
        talon, before = position.talon, self.drawn_before
        found = [
            (card, (talon & before[card]).bit_count(), 0) for card in each(in_reach & playable)
        ]
        return sorted(found, key=lambda turned: turned[1])

    def _between_columns(
        self, position: SearchPosition, places: _Places, buildable: Cards
    ) -> Iterator[SearchPosition]:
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
        self, position: SearchPosition, columns: list[bytes], index: int, count: int, tableau: Cards
    ) -> SearchPosition:
        """Remove the cards that have left a column, and let a gap fill itself."""
        _, _, reserve, talon, waste, passes, _ = position
        columns[index] = columns[index][:-count]
        if reserve and not columns[index]:
            top = self.reserve_tops[reserve]
            columns[index], tableau, reserve = _BYTE[top], tableau | top, reserve - 1
        return _position(columns, tableau, reserve, talon, waste, passes)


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
) -> SearchPosition:
    columns.sort()
    heads = 0
    for column in columns:
        if column:
            heads |= _BIT[column[0]]
    return SearchPosition(tableau, heads, reserve, talon, waste, passes, tuple(columns))
