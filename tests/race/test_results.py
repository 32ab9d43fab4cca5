from datetime import date

import pytest

from canfield_race.race.results import streaks


@pytest.mark.parametrize(
    ("played", "current", "longest"),
    [([], 0, 0), ([10], 1, 1), ([8, 9], 2, 2), ([7, 8], 0, 2), ([10, 2, 1, 3, 9], 2, 3)],
)
def test_a_streak_lives_until_a_whole_day_is_missed(played, current, longest):
    assert streaks([date(2031, 1, day) for day in played], date(2031, 1, 10)) == (current, longest)
