"""When each daily begins and ends, and how long a player's streak is."""

import calendar
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from canfield_race.room.round import COUNTDOWN_MS, DailyTerms
from canfield_race.wire import limits

DAY = timedelta(days=1)

SHORTEST_DAY_MS = 12 * 3600 * 1000

SURELY_BEGUN_MS = 23 * 3600 * 1000
"""A daily that ends this soon has begun, even on the day that summer time shortens."""


def current_terms(dealt: Iterable[DailyTerms], now: int, zone: ZoneInfo) -> DailyTerms:
    """The terms of the daily that can be started now, given those dealt for ``days_around``.

    A daily keeps the end that it was dealt with, and the next date follows it. So after a change
    of zone no date comes twice or is left out, and midnight moves by a longer or a shorter day.
    A daily that was dealt while the clock was fast waits for its day.
    """
    around = set(days_around(now, zone))
    known = {terms.day: terms for terms in sorted(dealt) if terms.day in around}
    begun = [terms for terms in known.values() if terms.ends_at - now <= SURELY_BEGUN_MS]
    running = [terms for terms in begun if now < terms.ends_at]
    if running:
        return running[0]

    def terms_of(day: date, earliest_end: int) -> DailyTerms:
        return known.get(day) or _terms(day, earliest_end, zone)

    terms = begun[-1] if begun else terms_of(date_at(now, zone), now)
    while now >= terms.ends_at:
        terms = terms_of(terms.day + DAY, terms.ends_at + SHORTEST_DAY_MS)
    return terms


class Streak(NamedTuple):
    length: int = 0
    """How many dailies were played in it."""
    forgiven: date | None = None
    """The day that was missed, if one of the last seven was."""


def streak_by_day(
    played: Iterable[date], served: Iterable[date], today: date
) -> dict[date, Streak]:
    """The streak as it stood on each day that had a daily, and today.

    It survives a missed day, unless it survived another in the six days before. Today is not missed
    yet, and nor is a day since the first daily on which none was served.
    """
    played, served = set(played), set(served)
    first = min(served, default=today)
    days = played | served | {today} | set(days_between(min(played, default=first), first - DAY))
    length, forgiven, by_day = 0, None, {}
    for day in sorted(day for day in days if day <= today):
        if forgiven and day - forgiven >= 7 * DAY:
            forgiven = None
        if day in played:
            length += 1
        elif day < today:
            length, forgiven = (length, day) if length and not forgiven else (0, None)
        by_day[day] = Streak(length, forgiven)
    return by_day


def streaks(played: Iterable[date], served: Iterable[date], today: date) -> tuple[int, int]:
    """The lengths of the current streak and of the longest."""
    by_day = streak_by_day(played, served, today)
    return by_day[today].length, max(streak.length for streak in by_day.values())


def days_between(first: date, last: date) -> tuple[date, ...]:
    """Both ends are included."""
    return tuple(map(date.fromordinal, range(first.toordinal(), last.toordinal() + 1)))


def month_of(day: date) -> tuple[date, ...]:
    _, length = calendar.monthrange(day.year, day.month)
    return days_between(day.replace(day=1), day.replace(day=length))


def days_around(now: int, zone: ZoneInfo) -> Iterator[date]:
    """The dates that the current daily or the one before it may have, if any zone dealt them."""
    return (date_at(now, zone) + n * DAY for n in range(-3, 3))


def _terms(day: date, earliest_end: int, zone: ZoneInfo) -> DailyTerms:
    midnight = datetime.combine(day + DAY, time(), zone)
    ends_at = max(int(midnight.timestamp() * 1000), earliest_end)
    return DailyTerms(day, ends_at, ends_at + COUNTDOWN_MS + limits.DAILY_TIME_LIMIT_S * 1000)


def date_at(moment: int, zone: ZoneInfo) -> date:
    return datetime.fromtimestamp(moment / 1000, zone).date()
