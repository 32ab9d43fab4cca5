from datetime import UTC, datetime, timedelta

import pytest

from canfield_race.features.groups.rules import Night, moment_of


def upcoming(first, zone, now, weekly=True):
    """In UTC, as ``now`` is."""
    night = Night(datetime.fromisoformat(first), zone, weekly)
    start = night.upcoming(moment_of(datetime.fromisoformat(f"{now}Z")))
    return start and f"{start.astimezone(UTC):%Y-%m-%dT%H:%M}"


@pytest.mark.parametrize(
    ("first", "now", "expected"),
    [
        ("2027-03-25T19:30", "2027-01-01T00:00", "2027-03-25T19:30"),
        ("2027-03-25T19:30", "2027-03-25T22:29", "2027-03-25T19:30"),  # It is on.
        ("2027-03-25T19:30", "2027-03-25T22:30", "2027-04-01T18:30"),  # Summer time has begun.
        ("2027-03-25T19:30", "2037-10-26T12:00", "2037-10-29T19:30"),
        ("2027-03-21T01:30", "2027-03-27T12:00", "2027-03-28T01:30"),  # The clocks skip 01:30.
        ("2027-03-28T01:30", "2027-03-29T12:00", "2027-04-04T00:30"),
        ("2027-10-24T01:30", "2027-10-30T12:00", "2027-10-31T00:30"),  # 01:30 happens twice.
        ("2027-10-24T01:30", "2027-10-31T03:30", "2027-11-07T01:30"),
    ],
)
def test_a_weekly_night_keeps_its_time_of_day(first, now, expected):
    assert upcoming(first, "Europe/London", now) == expected


def test_a_single_night_ends():
    night = "2027-06-04T23:00", "Asia/Tokyo"
    assert upcoming(*night, "2027-06-04T16:59", weekly=False) == "2027-06-04T14:00"
    assert upcoming(*night, "2027-06-04T17:00", weekly=False) is None


@pytest.mark.parametrize("zone", ["America/Santiago", "Australia/Lord_Howe", "Africa/Casablanca"])
def test_no_week_is_skipped_or_repeated(zone):
    first = datetime(2027, 1, 3, 0, 15)
    night, hours = Night(first, zone, True), range(0, 360 * 24, 5)
    began = moment_of(first.replace(tzinfo=UTC)) - 86_400_000
    starts = [night.upcoming(began + hour * 3_600_000).replace(tzinfo=None) for hour in hours]
    assert starts == sorted(starts)
    assert set(starts) == {first + timedelta(weeks=n) for n in range(53)}
