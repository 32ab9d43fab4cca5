"""A group's scores over many weeks, for its boards of a month and all time, and its weekly winners.

Three years of 200 members are too many results to read for one request. The public boards already
hold each week's sums, with bans, strikes and retention applied, so the scores are read from those.
"""

import asyncio
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from canfield_race.race.results import total
from canfield_race.race.scoring import Score
from canfield_race.store.store import Store

WEEK_DAYS = 7
WEEKS_AT_ONCE = 8
"""Moves are served between batches."""

Days = tuple[date, ...]
Orders = list[int]
"""A ``Score.order`` for each of a field's ids, or 0 for no score. Orders add up as scores do."""


class Field(NamedTuple):
    """The ids on a group's boards."""

    members: Sequence[str]
    departed: Sequence[str]
    off_public: Sequence[str]
    """These members have programs' runs, which no public board has, so their results are read."""

    @property
    def ids(self) -> list[str]:
        return [*self.members, *self.departed]


class BestOfWeek(NamedTuple):
    days: Days
    players: list[str]
    score: Score


async def totals(store: Store, days: Days, field: Field) -> dict[str, Score]:
    summed = _summed((await _by_week(store, days, field)).values())
    pairs = zip(field.ids, summed, strict=True)
    return {player: Score.of_order(order) for player, order in pairs if order}


async def best_of_each_week(store: Store, days: Days, field: Field) -> list[BestOfWeek]:
    """Oldest first, without the weeks in which nobody played."""
    weeks, ids = [], field.ids
    for week, orders in (await _by_week(store, days, field)).items():
        if best := min(orders):
            players = [ids[n] for n, order in enumerate(orders) if order == best]
            weeks.append(BestOfWeek(week, players, Score.of_order(best)))
    return weeks


async def _by_week(store: Store, days: Days, field: Field) -> dict[Days, Orders]:
    """The first and the last week may be parts of weeks, and weeks between may be missing."""
    weeks = [tuple(week) for _, week in groupby(days, lambda day: day.isocalendar()[:2])]
    found: list[Orders] = []
    for start in range(0, len(weeks), WEEKS_AT_ONCE):
        batch = weeks[start : start + WEEKS_AT_ONCE]
        found += await asyncio.gather(*(_read_week(store, week, field) for week in batch))
    return dict(zip(weeks, found, strict=True))


async def _read_week(store: Store, days: Days, field: Field) -> Orders:
    boards, spans = store.leaderboards, [days]
    orders = await boards.orders(days, field.members) if len(days) == WEEK_DAYS else None
    # A retention removes a week's board along with its Monday, while its other days are still kept.
    if orders is None:
        spans = [(day,) for day in days]
        daily = await asyncio.gather(*(boards.orders(span, field.members) for span in spans))
        orders = _summed(filter(None, daily)) or [0] * len(field.members)
    for player in field.off_public:
        if score := total(await store.histories.dailies(player, days)):
            orders[field.members.index(player)] = score.order
    return orders + _summed([await boards.departed_orders(span, field.departed) for span in spans])


def _summed(rows: Iterable[Orders]) -> Orders:
    return list(map(sum, zip(*rows, strict=True)))
