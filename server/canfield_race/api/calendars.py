"""Events as iCalendar files, which a calendar app can import or subscribe to."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import Annotated, Literal

import icalendar
from fastapi import Response
from pydantic import Field

YEARS_AHEAD = 10
"""How far ahead a file spells out its time zones' changes of clock."""

Subject = Annotated[str, Field(max_length=80, pattern=r"^[^\x00-\x1f\x7f]+$")]
"""The words after the name in an event's title. A page gives them in its reader's language."""


@dataclass(frozen=True, slots=True)
class Event:
    uid: str
    """A calendar replaces the event that it already has with this id."""
    title: str
    description: str
    url: str
    start: datetime
    """It needs a ``ZoneInfo``. A repeating event keeps its time of day in that zone all year."""
    length: timedelta
    repeats: Literal["daily", "weekly"] | None = None
    alarm_before: timedelta = timedelta()


class CalendarFile(Response):
    """A calendar of these events. Whoever wrote a name or a title, it stays text."""

    media_type = "text/calendar"

    def __init__(self, name: str, events: Iterable[Event], filename: str, now: int) -> None:
        """The file's name goes into a header, so it must not come from a user."""
        stamp = datetime.fromtimestamp(now // 1000, UTC)
        calendar = icalendar.Calendar()
        calendar.add("version", "2.0")
        calendar.add("prodid", "-//Canfield Race//EN")
        # The library escapes these two properties only if it is told that they are text.
        calendar.add("name", icalendar.vText(name))
        calendar.add("x-wr-calname", icalendar.vText(name))
        events = list(events)
        for event in events:
            calendar.add_component(_component(event, stamp))
        first_year = min((event.start.year for event in events), default=stamp.year)
        zones = sorted(calendar.get_missing_tzids())
        calendar.subcomponents[:0] = [_zone(zone, first_year, stamp.year) for zone in zones]
        headers = {
            "Content-Disposition": f'attachment; filename="{filename}"',
            "Cache-Control": "no-store",
        }
        super().__init__(calendar.to_ical(), headers=headers)


def _component(event: Event, stamp: datetime) -> icalendar.Event:
    component = icalendar.Event()
    component.add("uid", event.uid)
    component.add("dtstamp", stamp)
    component.add("summary", event.title)
    component.add("description", event.description)
    component.add("url", event.url)
    component.add("dtstart", event.start)
    component.add("duration", event.length)
    if event.repeats:
        component.add("rrule", {"freq": event.repeats})
    alarm = icalendar.Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", event.title)
    alarm.add("trigger", -event.alarm_before)
    component.add_component(alarm)
    return component


@lru_cache(maxsize=256)
def _zone(name: str, first_year: int, this_year: int) -> icalendar.Timezone:
    """Finding a zone's changes of clock takes some milliseconds, so the result is cached."""
    first, last = (
        date(first_year - 1, 12, 1),
        date(max(first_year, this_year) + YEARS_AHEAD, 12, 31),
    )
    return icalendar.Timezone.from_tzid(name, first_date=first, last_date=last)
