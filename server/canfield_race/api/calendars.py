"""Calendar files, with the description of a time zone that they need."""

from bisect import bisect_left
from calendar import monthrange
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

import icalendar
from pydantic import Field

from canfield_race.api.downloads import Download

YEARS_AHEAD = 12
"""How far ahead a file is worked out. In 12 years a date falls on every day of the week."""

_PERIODS = {"daily": timedelta(days=1), "weekly": timedelta(weeks=1)}

_ESCAPES = str.maketrans({"\\": r"\\", ";": r"\;", ",": r"\,", "\n": r"\n"})

Subject = Annotated[str, Field(max_length=80, pattern=r"^[^\x00-\x1f\x7f]+$")]
"""The words after the name in an event's title. A page gives them in its reader's language."""

_DAY_S = 86_400

_WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")


@dataclass(frozen=True, slots=True)
class CalendarEvent:
    uid: str
    sequence: int
    """A calendar replaces the event that it has with this ``uid``, if this number is higher."""
    title: str
    url: str
    start: datetime
    """On the clocks of ``zone``. A repeating event keeps its time of day there all year."""
    zone: ZoneInfo
    length: timedelta
    repeats: Literal["daily", "weekly"] | None = None
    cancelled: bool = False


class CalendarFile(Download):
    """A calendar of one event or none. Whoever wrote a name or a title, it stays text."""

    media_type = "text/calendar"

    def __init__(self, name: str, event: CalendarEvent | None, filename: str, now: int) -> None:
        stamp = datetime.fromtimestamp(now // 1000, UTC)
        calendar = icalendar.Calendar()
        calendar.add("version", "2.0")
        calendar.add("prodid", "-//Canfield Race//EN")
        calendar.add("name", _Text(name))
        calendar.add("x-wr-calname", _Text(name))
        # A calendar must hold something, so one with no event still describes a zone.
        zone, year = (event.zone, event.start.year) if event else (ZoneInfo("UTC"), stamp.year)
        years = range(year - 1, max(year, stamp.year) + YEARS_AHEAD + 1)
        calendar.add_component(_vtimezone(zone, years))
        if event:
            calendar.subcomponents += _components(event, years, stamp)
        super().__init__(calendar.to_ical(), filename)


class _Text(icalendar.vText):
    r"""Text that is escaped as it stands. The library would turn a typed \N into a new line."""

    def to_ical(self) -> bytes:
        return self.translate(_ESCAPES).encode()


def _components(event: CalendarEvent, years: range, stamp: datetime) -> list[icalendar.Event]:
    """The event, and then an exception for each time that it meets a change of clocks.

    Programs disagree about a time that is skipped or happens twice, and about a length that
    spans the change. So those occurrences are given in UTC, which they all read alike.
    """
    start = event.start.replace(tzinfo=event.zone)
    unclear = [each.replace(tzinfo=event.zone) for each in _at_clock_changes(event, years)]
    if not event.repeats:
        return [_component(event, start.astimezone(UTC) if unclear else start, stamp)]
    components = [_component(event, start, stamp)]
    components[0].add("rrule", {"freq": event.repeats})
    for occurrence in unclear:
        components.append(_component(event, occurrence.astimezone(UTC), stamp))
        components[-1].add("recurrence-id", occurrence)
    return components


def _at_clock_changes(event: CalendarEvent, years: range) -> Iterator[datetime]:
    """The local starts of the occurrences that touch a time which is skipped or happens twice."""
    for change in clock_changes(event.zone, years):
        earliest, latest = change.unclear
        start = event.start
        if event.repeats:
            period = _PERIODS[event.repeats]
            start += max(0, (latest - start) // period) * period
        if earliest - event.length <= start < latest:
            yield start


def _component(event: CalendarEvent, start: datetime, stamp: datetime) -> icalendar.Event:
    component = icalendar.Event()
    component.add("uid", event.uid)
    component.add("sequence", event.sequence)
    component.add("dtstamp", stamp)
    component.add("status", "CANCELLED" if event.cancelled else "CONFIRMED")
    component.add("summary", _Text(event.title))
    # Some programs show no URL, but all show the description.
    component.add("description", event.url)
    component.add("url", event.url)
    component.add("dtstart", start)
    component.add("duration", event.length)
    if not event.cancelled:
        alarm = icalendar.Alarm()
        alarm.add("action", "DISPLAY")
        alarm.add("description", _Text(event.title))
        alarm.add("trigger", timedelta())
        component.add_component(alarm)
    return component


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


def _vtimezone(zone: ZoneInfo, years: range) -> icalendar.Timezone:
    """The zone as a VTIMEZONE that is right in all but the first of these years.

    Changes that come on one weekday of a month, such as the last Sunday of March, are given as a
    yearly rule, which is the form that all programs know. Any others are given one by one.

    ``icalendar.Timezone.from_tzid`` is not used. It puts each change to summer time an hour late,
    and lists the changes in a form that ical.js and Outlook misread.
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
