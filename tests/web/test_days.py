def test_the_calendar_knows_leap_years_and_the_turn_of_the_year(node):
    assert node("daysOfMonth", "2032-02-10")[-1] == "2032-02-29"
    assert node("monthOf", "2031-01-31", -1) == "2030-12-01"
    assert node("monthOf", "2031-01-31", 1) == "2031-02-01"
    assert node("days => days.map(weekday)", ["2031-01-05", "2031-01-06"]) == [6, 0]


def test_a_countdown_shows_hours_only_while_there_are_some(node):
    left = [-5, 1, 3_599_000, 3_599_001, 18_189_000]
    shown = ["0:00", "0:01", "59:59", "1:00:00", "5:03:09"]
    assert node("left => left.map(timeLeft)", left) == shown


def test_a_sum_of_times_shows_its_hours(node):
    times = node("(all) => all.map(summedTime)", [187_400, 3_600_000, 147_789_400])
    assert times == ["3:07.4", "1:00:00.0", "41:03:09.4"]
