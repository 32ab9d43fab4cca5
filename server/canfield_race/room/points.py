"""What a round is worth in a table, whether that of a match or of an open evening."""

from bisect import bisect_right
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import TypeVar

from msgspec import Struct

from canfield_race.room.round import Round, standings
from canfield_race.room.scoring import Order, Score, ranks_by
from canfield_race.wire.verdict import winners

Key = TypeVar("Key")


class Entry(Struct, frozen=True, omit_defaults=True):
    """As much of a run as a table needs."""

    cards: int
    time_ms: int
    handicap: int = 0
    won: bool = False
    struck: bool = False
    """The operator has struck this result, so it counts as not played."""
    missed: bool = False
    """There was no run. The entry only says that its player was in a knockout from the start."""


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


def entries_of(round: Round) -> dict[str, Entry]:
    """The runs of a closed round, less those that didn't start."""
    won = winners(standings(round.runs.values()))
    return {
        player: Entry(run.score.cards, run.score.time_ms, run.handicap, player in won)
        for player, run in round.runs.items()
        if run.started
    }


def points(entries: Mapping[str, Entry]) -> dict[str, int]:
    """One point for each run with a worse score, and one for sending any card up.

    The first card on the foundations is dealt there, and a handicap's cards were never sent up.
    """
    orders = {who: Score(e.cards + e.handicap, e.time_ms).order for who, e in entries.items()}
    ladder = sorted(orders.values())
    return {
        player: len(ladder) - bisect_right(ladder, orders[player]) + (entry.cards > 1)
        for player, entry in entries.items()
    }


def mean(totals: Collection[Total]) -> Total:
    whole, count = sum(totals, Total()), len(totals)
    if count == 1:
        return whole
    return Total(*(Fraction(each, count) for each in (whole.points, whole.cards, whole.time_ms)))


def ranked(orders: Mapping[Key, Order]) -> dict[Key, int]:
    """The rank of each, best first."""
    best_first = sorted(orders, key=orders.__getitem__)
    return dict(zip(best_first, ranks_by([orders[each] for each in best_first]), strict=True))
