"""What a run is worth. One ordering serves standings, results and leaderboards."""

from collections.abc import Sequence
from typing import NamedTuple

TIME_STEP_MS = 100
DECK_PRICE = 50
CARD_PAYOUT = 5


class Score(NamedTuple):
    cards: int
    time_ms: int

    @property
    def order(self) -> tuple[int, int]:
        """Lower is better: most cards, then least time."""
        return -self.cards, self.time_ms

    @property
    def payout(self) -> int:
        return CARD_PAYOUT * self.cards - DECK_PRICE


def score(cards: int, elapsed_ms: int) -> Score:
    return Score(cards, elapsed_ms - elapsed_ms % TIME_STEP_MS)


def ranks(scores: Sequence[Score]) -> list[int]:
    """The place of each score. Equal scores share one, and the next is skipped."""
    orders = [each.order for each in scores]
    ladder = sorted(orders)
    return [ladder.index(order) + 1 for order in orders]
