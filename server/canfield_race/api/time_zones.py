"""A time zone's changes of clock, and their description in an iCalendar file.

``icalendar.Timezone.from_tzid`` is not used. It puts each change to summer time an hour late, and
lists the changes in a form that ical.js and Outlook misread.
"""

from bisect import bisect_left
from calendar import monthrange
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

import icalendar

_DAY_S = 86_400
_WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")


@dataclass(frozen=True, slots=True)
class ClockChange:
    at: datetime
    """What the clocks show as they are about to be changed."""
    before: timedelta
    after: timedelta
    """The offsets from UTC."""

    @property
    def unclear(self) -> tuple[datetime, datetime]:
        """The start and the end of the times that the clocks skip, or show twice."""
        changed = self.at + self.after - self.before
        return min(self.at, changed), max(self.at, changed)


@lru_cache(maxsize=256)
def clock_changes(zone: ZoneInfo, years: range) -> tuple[ClockChange, ...]:
    """``zoneinfo`` has no list of them, so we find each day that has one, and then its second."""
    start, stop = (int(datetime(y, 1, 1, tzinfo=UTC).timestamp()) for y in (years[0], years.stop))
    changes = []
    before = _offset(zone, start)
    for day in range(start, stop, _DAY_S):
        after = _offset(zone, day + _DAY_S)
        if after != before:
            moment = _first_second(zone, after, range(day, day + _DAY_S + 1))
            at = datetime.fromtimestamp(moment, UTC).replace(tzinfo=None) + before
            changes.append(ClockChange(at, before, after))
        before = after
    return tuple(changes)


def described(zone: ZoneInfo, years: range) -> icalendar.Timezone:
    """The zone as a VTIMEZONE that is right in all but the first of these years.

    Changes that come on one weekday of a month, such as the last Sunday of March, are given as a
    yearly rule, which is the form that all programs know. Any others are given one by one.
    """
    changes = clock_changes(zone, years)
    kinds: dict[tuple[timedelta, timedelta], list[ClockChange]] = defaultdict(list)
    for change in changes:
        kinds[change.before, change.after].append(change)
    component = icalendar.Timezone()
    component.add("tzid", zone.key)
    # A program knows a zone's offset only from its first change on.
    if not changes or changes[0].at.year > years[0]:
        start = datetime(years[0], 1, 1)
        offset = _offset(zone, start.replace(tzinfo=UTC).timestamp())
        component.add_component(_observance(ClockChange(start, offset, offset), summer=False))
    for (before, after), alike in kinds.items():
        summer = after > before and (after, before) in kinds
        if rule := _yearly_rule([change.at for change in alike], years[-1]):
            observance = _observance(alike[0], summer)
            observance.add("rrule", rule)
            component.add_component(observance)
        else:
            for change in alike:
                component.add_component(_observance(change, summer))
    return component


def _offset(zone: ZoneInfo, moment: float) -> timedelta:
    return datetime.fromtimestamp(moment, zone).utcoffset() or timedelta()


def _first_second(zone: ZoneInfo, offset: timedelta, seconds: range) -> int:
    return seconds[bisect_left(seconds, True, key=lambda each: _offset(zone, each) == offset)]


def _observance(change: ClockChange, summer: bool) -> icalendar.Component:
    observance = icalendar.TimezoneDaylight() if summer else icalendar.TimezoneStandard()
    observance.add("dtstart", change.at)
    observance.add("tzoffsetfrom", change.before)
    observance.add("tzoffsetto", change.after)
    return observance


def _yearly_rule(times: Sequence[datetime], last_year: int) -> dict[str, str | int] | None:
    """The rule that gives exactly these times, one in each year up to the last, if there is one."""
    first = times[0]
    if [each.year for each in times] != list(range(first.year, last_year + 1)):
        return None
    if len({(each.month, each.weekday(), each.time()) for each in times}) > 1:
        return None
    if all(each.day + 7 > monthrange(each.year, each.month)[1] for each in times):
        week = -1
    elif len({(each.day + 6) // 7 for each in times}) == 1:
        week = (first.day + 6) // 7
    else:
        return None
    day = f"{week}{_WEEKDAYS[first.weekday()]}"
    return {"freq": "yearly", "bymonth": first.month, "byday": day}
