HOUR = 3_600_000


def test_a_night_is_counted_down_and_is_then_on(node):
    night = {"starts_at": 100 * HOUR, "ends_at": 103 * HOUR}
    hours = [50.5, 76, 76.5, 100, 103]
    shown = node("(night, all) => all.map((h) => countdown(night, h * 3600000))", night, hours)
    assert shown == ["In 2 days, 1 hour", "In 1 day", "In 23:30:00", "On now", "Just ended"]
