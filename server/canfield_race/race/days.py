"""When each daily begins and ends."""

import calendar
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from canfield_race.race.round import COUNTDOWN_MS, DailyTerms
from canfield_race.wire import limits

DAY = timedelta(days=1)
SHORTEST_DAY_MS = 12 * 3600 * 1000


def current_terms(latest: DailyTerms | None, now: int, zone: ZoneInfo) -> DailyTerms:
    """The terms of the daily that can be started now, given the latest one that was dealt.

    A daily keeps the end that it was dealt with, and the next date follows it. So after a change
    of zone no date comes twice or is left out, and midnight moves by a longer or a shorter day.
    """
    terms = latest or _terms(_date_at(now, zone), now, zone)
    while now >= terms.ends_at:
        terms = _terms(terms.day + DAY, terms.ends_at + SHORTEST_DAY_MS, zone)
    return terms


def days_between(first: date, last: date) -> tuple[date, ...]:
    """Both ends are included."""
    return tuple(map(date.fromordinal, range(first.toordinal(), last.toordinal() + 1)))


def month_of(day: date) -> tuple[date, ...]:
    _, length = calendar.monthrange(day.year, day.month)
    return days_between(day.replace(day=1), day.replace(day=length))


def days_around(now: int, zone: ZoneInfo) -> Iterator[date]:
    """The dates that the current daily or the one before it may have, if any zone dealt them."""
    return (_date_at(now, zone) + n * DAY for n in range(-3, 3))


def _terms(day: date, earliest_end: int, zone: ZoneInfo) -> DailyTerms:
    midnight = datetime.combine(day + DAY, time(), zone)
    ends_at = max(int(midnight.timestamp() * 1000), earliest_end)
    return DailyTerms(day, ends_at, ends_at + COUNTDOWN_MS + limits.DAILY_TIME_LIMIT_S * 1000)


def _date_at(moment: int, zone: ZoneInfo) -> date:
    return datetime.fromtimestamp(moment / 1000, zone).date()
