"""What a run is worth: its score, its rank, and its points in a match's or an evening's table.

One ordering of scores serves standings, results and leaderboards.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Mapping, Sequence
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

Who = TypeVar("Who")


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


def ranks_by(orders: Sequence[Ordered]) -> list[int]:
    """The place of each, the lowest being first. Equals share one, and the next is skipped."""
    ladder = sorted(orders)
    return [bisect_left(ladder, order) + 1 for order in orders]


def ranked(orders: Mapping[Who, Order]) -> dict[Who, int]:
    """The rank of each, best first."""
    best_first = sorted(orders, key=orders.__getitem__)
    return dict(zip(best_first, ranks_by([orders[each] for each in best_first]), strict=True))


class RoundScore(Struct, frozen=True, omit_defaults=True):
    """What a table needs to know of one player's run in one round."""

    cards: int
    time_ms: int
    handicap: int = 0
    won: bool = False
    struck: bool = False
    """The operator has struck this result, so it counts as not played."""
    missed: bool = False
    """The player had no run, but was in the knockout from its first round."""
    head_start: int = 0
    start_cards: int = 1


class Total(Struct, frozen=True):
    """What some rounds add up to. A team's figures are means, so they can be fractions."""

    points: int | Fraction = 0
    cards: int | Fraction = 0
    time_ms: int | Fraction = 0

    def __add__(self, other: "Total") -> "Total":
        points, cards = self.points + other.points, self.cards + other.cards
        return Total(points, cards, self.time_ms + other.time_ms)

    @property
    def order(self) -> Order:
        """Lower is better: most points, then most cards, then least time."""
        return -self.points, -self.cards, self.time_ms


def points(entries: Mapping[str, RoundScore]) -> dict[str, int]:
    """One point for each run with a worse score, and one for sending any card up.

    The cards that a run begins with don't count as sent up, and nor do a handicap's.
    """
    orders = {who: Score(e.cards + e.handicap, e.time_ms).order for who, e in entries.items()}
    ladder = sorted(orders.values())
    return {
        player: len(ladder)
        - bisect_right(ladder, orders[player])
        + (entry.cards > entry.start_cards)
        for player, entry in entries.items()
    }


def mean(totals: Collection[Total]) -> Total:
    whole, count = sum(totals, Total()), len(totals)
    if count == 1:
        return whole
    return Total(*(Fraction(each, count) for each in (whole.points, whole.cards, whole.time_ms)))
