"""An event as an iCalendar file, which a calendar app can import or subscribe to."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

import icalendar
from pydantic import Field

from canfield_race.api import time_zones
from canfield_race.api.downloads import Download

YEARS_AHEAD = 12
"""How far ahead a file is worked out. In 12 years a date falls on every day of the week."""

_PERIODS = {"daily": timedelta(days=1), "weekly": timedelta(weeks=1)}
_ESCAPES = str.maketrans({"\\": r"\\", ";": r"\;", ",": r"\,", "\n": r"\n"})

Subject = Annotated[str, Field(max_length=80, pattern=r"^[^\x00-\x1f\x7f]+$")]
"""The words after the name in an event's title. A page gives them in its reader's language."""


@dataclass(frozen=True, slots=True)
class Event:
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

    def __init__(self, name: str, event: Event | None, filename: str, now: int) -> None:
        stamp = datetime.fromtimestamp(now // 1000, UTC)
        calendar = icalendar.Calendar()
        calendar.add("version", "2.0")
        calendar.add("prodid", "-//Canfield Race//EN")
        calendar.add("name", _Text(name))
        calendar.add("x-wr-calname", _Text(name))
        # A calendar must hold something, so one with no event still describes a zone.
        zone, year = (event.zone, event.start.year) if event else (ZoneInfo("UTC"), stamp.year)
        years = range(year - 1, max(year, stamp.year) + YEARS_AHEAD + 1)
        calendar.add_component(time_zones.described(zone, years))
        if event:
            calendar.subcomponents += _components(event, years, stamp)
        super().__init__(calendar.to_ical(), filename)


class _Text(icalendar.vText):
    r"""Text that is escaped as it stands. The library would turn a typed \N into a new line."""

    def to_ical(self) -> bytes:
        return self.translate(_ESCAPES).encode()


def _components(event: Event, years: range, stamp: datetime) -> list[icalendar.Event]:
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


def _at_clock_changes(event: Event, years: range) -> Iterator[datetime]:
    """The local starts of the occurrences that touch a time which is skipped or happens twice."""
    for change in time_zones.clock_changes(event.zone, years):
        earliest, latest = change.unclear
        start = event.start
        if event.repeats:
            period = _PERIODS[event.repeats]
            start += max(0, (latest - start) // period) * period
        if earliest - event.length <= start < latest:
            yield start


def _component(event: Event, start: datetime, stamp: datetime) -> icalendar.Event:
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
