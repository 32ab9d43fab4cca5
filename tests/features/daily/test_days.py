from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from canfield_race.features.daily.rules import current_terms, days_around, streak_by_day, streaks

HOUR_MS = 3600 * 1000
NAMES = ("UTC", "America/Los_Angeles", "Asia/Kathmandu", "Pacific/Kiritimati", "Etc/GMT+12")
ZONES = [ZoneInfo(name) for name in NAMES]
UTC_ZONE, LOS_ANGELES, _, FAR_EAST, FAR_WEST = ZONES


def at(moment):
    return int(datetime.fromisoformat(moment).timestamp() * 1000)


def test_a_move_west_starts_the_next_date_and_ends_it_at_the_new_midnight():
    wednesday = current_terms([], at("2031-01-01T12:00Z"), UTC_ZONE)
    assert current_terms([wednesday], at("2031-01-01T15:59-08:00"), LOS_ANGELES) == wednesday
    thursday = current_terms([wednesday], at("2031-01-01T17:00-08:00"), LOS_ANGELES)
    assert thursday[:2] == (date(2031, 1, 2), at("2031-01-03T00:00-08:00"))


def test_a_server_that_was_off_for_months_comes_back_on_the_calendars_date():
    last = current_terms([], at("2031-01-01T12:00Z"), UTC_ZONE)
    terms = current_terms([last], at("2031-07-04T12:00-07:00"), LOS_ANGELES)
    assert terms[:2] == (date(2031, 7, 4), at("2031-07-05T00:00-07:00"))


@given(st.lists(st.tuples(st.sampled_from(ZONES), st.integers(1, 60)), min_size=1, max_size=8))
@example([(FAR_WEST, 30), (FAR_EAST, 1)])
@example([(FAR_EAST, 30), (FAR_WEST, 1)])
def test_any_changes_of_zone_give_each_date_once_and_end_on_the_last_zones_calendar(stays):
    now, dealt = at("2031-03-06T00:30Z"), {}  # Los Angeles changes its clocks on the 9th.
    for zone, hours in [*stays, (stays[-1][0], 5 * 24)]:
        for _ in range(hours):
            now += HOUR_MS
            terms = current_terms(dealt.values(), now, zone)
            assert dealt.setdefault(terms.day, terms) == terms
            assert terms.day in days_around(now, zone)
            assert [each for each in dealt.values() if now < each.ends_at] == [terms]
    for one, following in pairwise(dealt.values()):
        assert following.day == one.day + timedelta(days=1)
        assert following.ends_at - one.ends_at >= 12 * HOUR_MS
    end = datetime.fromtimestamp(terms.ends_at / 1000, UTC).astimezone(zone)
    assert (end.date() - timedelta(days=1), end.hour, end.minute) == (terms.day, 0, 0)


@given(st.sampled_from(ZONES), st.lists(st.integers(-100, 100), max_size=12))
@example(UTC_ZONE, [48, 0, 24, 48])
@example(UTC_ZONE, [0, 48, 0, 24])
def test_whatever_the_clock_showed_before_the_daily_is_that_of_the_date_it_shows(zone, hours):
    dealt = {}
    for now in (at("2031-03-09T07:30Z") + each * HOUR_MS for each in hours):
        terms = current_terms(dealt.values(), now, zone)
        assert terms == dealt.setdefault(terms.day, terms) == current_terms([], now, zone)


@pytest.mark.parametrize(
    ("played", "off", "current", "longest"),
    [
        ([], [], 0, 0),
        ([10], [], 1, 1),
        ([8, 9], [], 2, 2),
        ([7, 8], [], 2, 2),
        ([6, 7], [], 0, 2),
        ([1, 3, 4, 5, 6, 7, 8, 10], [], 8, 8),
        ([1, 3, 4, 5, 6, 7, 9, 10], [], 2, 6),
        ([1, 3, 5, 7, 8, 9], [], 4, 4),
        ([1, 2, 9, 10], range(1, 9), 2, 2),
        ([10, 2, 1, 3, 9], [], 2, 3),
        ([6, 7, 10], [8, 9], 3, 3),
        ([6, 7], [8, 9], 2, 2),
        ([6, 7, 10], [8], 3, 3),
        ([10, 11, 12], [], 1, 1),
    ],
)
def test_a_streak_survives_one_missed_daily_in_seven_days(played, off, current, longest):
    served = [date(2031, 1, day) for day in range(1, 13) if day not in off]
    played = [date(2031, 1, day) for day in played]
    assert streaks(played, served, date(2031, 1, 10)) == (current, longest)


def test_a_missed_day_is_shown_for_as_long_as_another_would_end_the_streak():
    days = [date(2031, 1, day) for day in range(1, 11)]
    by_day = streak_by_day(set(days) - {days[1]}, days, days[-1])
    assert [by_day[day].forgiven for day in days] == [None, *[days[1]] * 7, None, None]
