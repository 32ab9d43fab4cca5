"""Calendar files, as ical.js reads them."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar
import pytest

from canfield_race.api.calendars import CalendarEvent, CalendarFile
from canfield_race.features.groups.rules import NIGHT_LENGTH, Night
from tests.calendars import read_calendars

NOW = 1_798_700_000_000
THURSDAY = "2027-03-04T19:30"
ZONES = (
    *("Europe/Berlin", "America/New_York", "Australia/Sydney", "Pacific/Auckland"),
    *("UTC", "Asia/Tokyo", "Asia/Kathmandu", "Etc/GMT+5"),  # Their clocks never change.
    *("Australia/Lord_Howe", "America/St_Johns", "Antarctica/Troll"),  # Odd shifts and offsets.
    *("Europe/Dublin", "America/Vancouver"),  # Winter as the exception, and a rule that ended.
    *("America/Santiago", "Asia/Jerusalem", "Africa/Cairo", "America/Nuuk"),  # No plain weekday.
    *("Africa/Casablanca", "Asia/Gaza"),  # They have followed Ramadan.
)
AT_A_CHANGE = (
    ("Europe/Berlin", "2027-03-28T02:30"),  # Skipped.
    ("Europe/Berlin", "2027-10-31T02:30"),  # It happens twice.
    ("Europe/Berlin", "2027-03-28T02:00"),
    ("Europe/Berlin", "2027-03-28T03:00"),
    ("Europe/Berlin", "2027-10-30T23:00"),  # The night ends as the repeated hour begins.
    ("Europe/Dublin", "2027-10-31T01:30"),
    ("Australia/Lord_Howe", "2027-10-03T02:15"),
    ("Australia/Lord_Howe", "2027-04-04T01:45"),
    ("America/Santiago", "2027-04-03T22:30"),  # The clocks change during the night.
    ("America/Havana", "2027-03-14T00:00"),
    ("America/Nuuk", "2027-03-27T23:30"),
    ("Africa/Cairo", "2027-10-28T23:30"),
)


def written(zone="Europe/London", start=THURSDAY, repeats="weekly", name="Club"):
    first, url = datetime.fromisoformat(start), "https://example.com/"
    event = CalendarEvent("id", 0, name, url, first, ZoneInfo(zone), NIGHT_LENGTH, repeats)
    return CalendarFile(name, event, "club.ics", NOW).body


def nights_shown(zone, start, weekly, count):
    """The start and end of each night in turn, as the group's page gives them."""
    night, now, times = Night(datetime.fromisoformat(start), zone, weekly), 0, []
    while len(times) < count and (following := night.shown(now)):
        times.append([following.starts_at, now := following.ends_at])
    return times


@pytest.mark.parametrize("weekly", [True, False])
def test_a_calendar_has_the_servers_own_nights_for_ten_years(weekly):
    cases = [(zone, THURSDAY) for zone in ZONES] + list(AT_A_CHANGE)
    cases += [("America/Vancouver", "2024-06-06T19:30"), ("Asia/Almaty", "2023-06-01T19:30")]
    files = [written(*case, "weekly" if weekly else None) for case in cases]
    for case, event in zip(cases, read_calendars(*files, count=522), strict=True):
        assert event["times"] == nights_shown(*case, weekly, 522), case


def test_a_daily_event_comes_once_on_each_day_whatever_the_clocks_do():
    cases = [("Asia/Kolkata", THURSDAY), *AT_A_CHANGE[::2]]
    files = [written(*case, "daily") for case in cases]
    for (zone, start), event in zip(cases, read_calendars(*files, count=800), strict=True):
        first = datetime.fromisoformat(start).replace(tzinfo=ZoneInfo(zone))
        expected = [(first + timedelta(day)).astimezone(UTC) for day in range(800)]
        assert [datetime.fromtimestamp(at / 1000, UTC) for at, _ in event["times"]] == expected


def test_an_ordinary_zone_is_two_yearly_rules_which_is_all_that_outlook_reads():
    calendar = icalendar.Calendar.from_ical(written("Europe/Berlin"))
    [zone], [_] = calendar.timezones, calendar.events
    assert [(each.name, each.DTSTART, each["rrule"].to_ical()) for each in zone.subcomponents] == [
        ("DAYLIGHT", datetime(2026, 3, 29, 2), b"FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3"),
        ("STANDARD", datetime(2026, 10, 25, 3), b"FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10"),
    ]


def test_a_name_stays_text():
    names = ["a;b,c", "a\nEND:VEVENT", "é🙂" * 40, r"back\slash", r"\n and \N", '"50%2C" ^n']
    events = read_calendars(*(written(name=name) for name in names))
    assert [event["summary"] for event in events] == names


REQUIRED = {
    "VCALENDAR": {"VERSION", "PRODID"},
    "VTIMEZONE": {"TZID"},
    "STANDARD": {"DTSTART", "TZOFFSETFROM", "TZOFFSETTO"},
    "DAYLIGHT": {"DTSTART", "TZOFFSETFROM", "TZOFFSETTO"},
    "VEVENT": {"UID", "DTSTAMP", "DTSTART"},
    "VALARM": {"ACTION", "TRIGGER", "DESCRIPTION"},
}


def test_a_file_has_the_form_that_rfc_5545_asks_for():
    files = [written(*case, name="é🙂\n" * 40) for case in AT_A_CHANGE]
    for file in (*files, written("UTC"), CalendarFile("Club", None, "club.ics", NOW).body):
        *lines, last = file.split(b"\r\n")
        assert last == b""
        assert all(0 < len(line) <= 75 and line.decode().isprintable() for line in lines)
        calendar = icalendar.Calendar.from_ical(file)
        assert calendar.get_used_tzids() <= {zone.tz_name for zone in calendar.timezones}
        for component in calendar.walk():
            assert not component.errors
            assert REQUIRED[component.name] <= set(component)
            assert not [value for value in component.values() if isinstance(value, list)]
            assert component.subcomponents or component.name not in ("VCALENDAR", "VTIMEZONE")
