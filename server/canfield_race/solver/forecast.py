"""Forecasts how soon the reserve can be emptied, in a variant that counts its passes.

It plays a game in which no choice costs anything. A card that has gone up is still a parent, a
parent is never used up, and a card that has left the talon can go anywhere at any later time. So
every play is made at the first chance, and there is nothing to search. No real line is quicker.
"""

from collections.abc import Sequence
from math import inf

from canfield_race.engine.moves import COLUMNS
from canfield_race.solver.positions import Layout, SearchPosition
from canfield_race.solver.ring import (
    Cards,
    children,
    exposed,
    lowest_in_suit,
    next_in_suit,
    parents,
    surplus,
    with_twins,
)


def forecast(
    layout: Layout, position: SearchPosition, talon: Sequence[Cards], clicks: range
) -> float:
    """The first click at which each reserve card could leave, added up.

    Each of the ``clicks`` shows the next card of the ``talon``, round and round. The forecast is
    infinite if they end before a column can stay empty, because every win has such a gap.
    """
    table = _Table(layout, position)
    total = position.reserve * clicks.start
    for click in clicks:
        if table.has_gap:
            break
        place = click % len(talon)
        if talon[place] & table.playable & ~table.taken:
            while place >= 0 and talon[place] & table.playable:
                table.take(talon[place])
                place -= 1
        total += table.reserve
    return total if table.has_gap else inf


class _Table:
    """Every play that some line could have made so far, all made at once."""

    def __init__(self, layout: Layout, position: SearchPosition) -> None:
        self._tops = layout.reserve_tops
        self._tableau = position.tableau
        self._on_parents = position.tableau ^ position.heads
        self._uncovered = exposed(position.tableau, position.heads)
        self._wanted = lowest_in_suit(layout.cards_left(position))
        self._in_columns = position.tableau
        self._staying = position.tableau
        """The cards from the columns and the reserve that can't have gone up."""
        self.taken = 0
        """The cards that can have left the talon or the reserve."""
        self.reserve = position.reserve
        self.playable = 0
        self.has_gap = False
        self._play_on()

    def take(self, card: Cards) -> None:
        if not card & self.taken:
            self.taken |= card
            self._play_on()

    def _play_on(self) -> None:
        while True:
            fitting = children(self._uncovered)
            self.playable |= self._wanted | fitting
            if built := fitting & self.taken & ~self._in_columns:
                self._in_columns |= built
                self._uncovered |= with_twins(built)
            elif rising := self._wanted & (self.taken | self._tableau & self._uncovered):
                self._wanted ^= rising | next_in_suit(rising)
                self._staying &= ~rising
                if rising & self._on_parents:
                    self._uncovered |= with_twins(parents(rising & self._on_parents))
            elif not self._play_reserve():
                return

    def _play_reserve(self) -> bool:
        """Each card that stays needs a parent of its own, or else a column."""
        top = self._tops[self.reserve]
        staying = self._staying | top & ~self._wanted
        heads = surplus(staying, children(self._in_columns)).bit_count()
        self.has_gap = not top and heads < len(COLUMNS)
        if not top or heads > len(COLUMNS):
            return False
        self.reserve -= 1
        self.taken |= top
        self._staying |= top
        self._in_columns |= top
        self._uncovered |= with_twins(top)
        return True
