"""The days that a board covers, and how its rows are ranked."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import groupby
from typing import Literal, NamedTuple, Self

from canfield_race.features.profiles.rules import week_of
from canfield_race.room.scoring import Score, ranks_by

NEIGHBOURS = 2

SpanKind = Literal["day", "week", "month", "all"]

Orders = list[int]
"""A ``Score.order`` for each of some players, or 0 for no score. Orders add up as scores do."""


class Span(NamedTuple):
    kind: SpanKind
    days: tuple[date, ...]
    """Oldest first. A span of all time leaves out the weeks that had no daily."""

    @classmethod
    def day(cls, day: date) -> Self:
        return cls("day", (day,))

    @classmethod
    def week(cls, any_day: date) -> Self:
        return cls("week", tuple(week_of(any_day)))

    @property
    def is_stored(self) -> bool:
        """Days and weeks have public boards. A longer span is added up from those, for a group."""
        return self.kind in ("day", "week")

    def by_week(self) -> list[tuple[date, ...]]:
        """The days in each week that the span touches."""
        return [tuple(week) for _, week in groupby(self.days, lambda day: day.isocalendar()[:2])]


def stored_spans(days: Iterable[date]) -> set[Span]:
    """The public boards that results on these days go into."""
    return {span for day in days for span in (Span.day(day), Span.week(day))}


class Row(NamedTuple):
    player: str
    score: Score
    rank: int


class Excerpt(NamedTuple):
    """As much of a board as some viewers are shown."""

    total: int
    page: list[Row]
    neighbours: dict[str, list[Row]]
    """For each viewer, their own row and those around it. Empty if they are not on the board."""
    histogram: list[tuple[int, int]]
    """Cards, and how many players have that many."""


class BestOfWeek(NamedTuple):
    days: tuple[date, ...]
    players: list[str]
    score: Score


class GroupBoard(NamedTuple):
    """A group is small enough to rank when it is read, so no board is stored for it."""

    rows: list[Row]
    weeks: list[BestOfWeek]
    """Oldest first, without the weeks in which nobody played."""

    @classmethod
    def of(cls, players: Sequence[str], by_week: dict[tuple[date, ...], Orders]) -> Self:
        totals = zip(summed(by_week.values(), len(players)), players, strict=True)
        scored = sorted((order, player) for order, player in totals if order)
        ranks = ranks_by([order for order, _ in scored])
        rows = [
            Row(player, Score.of_order(order), rank)
            for (order, player), rank in zip(scored, ranks, strict=True)
        ]
        weeks = []
        for days, orders in by_week.items():
            if best := min(orders, default=0):
                winners = [players[n] for n, order in enumerate(orders) if order == best]
                weeks.append(BestOfWeek(days, winners, Score.of_order(best)))
        return cls(rows, weeks)

    def excerpt(self, offset: int, limit: int, viewers: Sequence[str]) -> Excerpt:
        positions = {row.player: position for position, row in enumerate(self.rows)}

        def around(viewer: str) -> list[Row]:
            if (own := positions.get(viewer)) is None:
                return []
            return self.rows[max(own - NEIGHBOURS, 0) : own + NEIGHBOURS + 1]

        return Excerpt(
            total=len(self.rows),
            page=self.rows[offset : offset + limit],
            neighbours={viewer: around(viewer) for viewer in viewers},
            histogram=list(Counter(row.score.cards for row in self.rows).items()),
        )


def summed(boards: Iterable[Orders], players: int) -> Orders:
    return list(map(sum, zip([0] * players, *boards, strict=True)))
