"""The solver's game for a variant that draws one card at a time, and limits the passes.

Clicks can lead from any point in the talon to any later one. So a card is always taken at the first
chance, and of two positions with the same piles, the one with more clicks left is no worse.

No click passes a card that is safe to send up, since taking it hides no other card. A position is
lost if the passes end in its forecast before the reserve is gone and a column is empty, because
every win has that moment.
"""

from functools import lru_cache

from canfield_race.engine.board import Board
from canfield_race.engine.cards import RANKS, SUITS, rank_above
from canfield_race.engine.variants import VARIANTS
from canfield_race.solver.columns import ColumnLayout
from canfield_race.solver.forecast import forecast
from canfield_race.solver.positions import SearchPosition
from canfield_race.solver.ring import Cards, children, surplus


class CountedPasses(ColumnLayout):
    """Its weights were tuned on other deals than the benchmark's. They only order the search."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._passes = VARIANTS[board.variant].passes or 0
        self._by_rank = [
            self.bits[rank_above(board.base, height) + suit]
            for height in range(len(RANKS))
            for suit in SUITS
        ]
        self._suits = [sum(self.bits[rank + suit] for rank in RANKS) for suit in SUITS]
        self._in_order = lru_cache(maxsize=1 << 12)(self._put_in_order)
        self._stranded = lru_cache(maxsize=1 << 12)(self._count_stranded)
        self._forecast = lru_cache(maxsize=1 << 12)(self._make_forecast)

    def cost(self, position: SearchPosition) -> float:
        """Clicks count against a position, and so do cards that will be hard to place."""
        _, _, reserve, talon, waste, passes, _ = position
        left = self.cards_left(position)
        without_parents = surplus(left, children(left)).bit_count()
        covered = self.drawn_before[self._in_order(talon)[waste - 1]] if waste else 0
        stranded = 0
        for suit in self._suits:
            stranded += self._stranded(talon & suit, talon & suit & ~covered, passes)
        return (
            2 * reserve
            + 0.5 * talon.bit_count()
            + (0.3 if passes else 1.3) * waste
            - 8 * passes
            + 1.5 * stranded
            + 3 * without_parents
            + self._clutter(position)
        )

    def delay(self, position: SearchPosition) -> float:
        # The forecast doesn't look at the real columns, so many positions share one.
        return 0.04 * self._forecast(SearchPosition(*position[:-1]))

    def _make_forecast(self, position: SearchPosition) -> float:
        return forecast(self, position, self._in_order(position.talon), self._clicks(position))

    def _put_in_order(self, talon: Cards) -> list[Cards]:
        return [card for card in self.talon if card & talon]

    def _clicks(self, position: SearchPosition) -> range:
        """The chances left to take a card, numbered as if the talon had always been this size."""
        size = position.talon.bit_count()
        passes_made = self._passes - 1 - position.passes
        return range(passes_made * size + max(position.waste - 1, 0), self._passes * size)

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

    def _in_reach(self, talon: Cards, waste: int, passes: int = 0) -> Cards:
        """A bit for each chance left to take a card, with the last chance lowest.

        Piles that are met again with more clicks left then have new bits, for the earlier chances.
        """
        return (1 << (passes + 1) * talon.bit_count() - max(waste - 1, 0)) - 1

    def _turn_up(
        self, position: SearchPosition, in_reach: Cards, playable: Cards, safe: Cards
    ) -> list[tuple[Cards, int, int]]:
        cards = self._in_order(position.talon)
        size = len(cards)
        found = []
        for click in self._clicks(position)[: min(size, in_reach.bit_count())]:
            if (card := cards[click % size]) & playable:
                found.append((card, click % size, self._passes - 1 - click // size))
                if card & safe:
                    break
        return found
