"""What a run is worth. One ordering serves standings, results and leaderboards."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias, TypeVar

from msgspec import Struct

TIME_STEP_MS = 100

CARD_WEIGHT = 10**12
"""What one card is worth in milliseconds.

It outweighs any time, and a float still holds a week's sum exactly.
"""

DECK_PRICE = 50

CARD_PAYOUT = 5

Order: TypeAlias = tuple[int | Fraction, ...]

Ordered = TypeVar("Ordered", int, Order)


class Score(Struct, frozen=True):
    cards: int
    time_ms: int

    @property
    def order(self) -> int:
        """Lower is better: most cards, then least time. Redis sorts by this same number."""
        return self.time_ms - self.cards * CARD_WEIGHT

    @classmethod
    def of_order(cls, order: int) -> "Score":
        level, time_ms = divmod(order, CARD_WEIGHT)
        return cls(-level, time_ms)

    @property
    def payout(self) -> int:
        return CARD_PAYOUT * self.cards - DECK_PRICE


def score(cards: int, elapsed_ms: int) -> Score:
    return Score(cards, elapsed_ms - elapsed_ms % TIME_STEP_MS)


def ranks(scores: Sequence[Score]) -> list[int]:
    return ranks_by([each.order for each in scores])


def ranks_by(orders: Sequence[Ordered]) -> list[int]:
    """The place of each, the lowest being first. Equals share one, and the next is skipped."""
    ladder = sorted(orders)
    return [bisect_left(ladder, order) + 1 for order in orders]
