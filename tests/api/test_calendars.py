import io
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar
import pytest
from dateutil.tz import tzical

from canfield_race.api.calendars import CalendarFile, Event

NOW = 1_798_700_000_000


def written(name="Club", zone="Europe/London"):
    start = datetime(2027, 1, 7, 19, 30, tzinfo=ZoneInfo(zone))
    event = Event("id", name, name, "https://example.com/", start, timedelta(hours=1), "weekly")
    return CalendarFile(name, [event], "club.ics", NOW).body


@pytest.mark.parametrize("name", ["a;b,c", "a\nEND:VEVENT", "é🙂" * 40, r"back\slash"])
def test_a_name_stays_text(name):
    calendar = icalendar.Calendar.from_ical(written(name))
    [event] = calendar.events
    assert event["summary"] == event["description"] == name
    assert calendar["name"].to_ical() == event["summary"].to_ical()


@pytest.mark.parametrize("zone", ["Europe/London", "America/New_York", "Australia/Lord_Howe"])
def test_the_files_own_time_zone_follows_daylight_saving(zone):
    [described] = icalendar.Calendar.from_ical(written(zone=zone)).timezones
    del described["comment"]
    own = tzical(io.StringIO(described.to_ical().decode())).get()
    for day in range(5 * 365):
        evening = datetime(2027, 1, 7, 19, 30) + timedelta(day)
        expected = evening.replace(tzinfo=ZoneInfo(zone)).astimezone(UTC)
        assert evening.replace(tzinfo=own).astimezone(UTC) == expected
