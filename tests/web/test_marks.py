def test_a_hundred_racers_are_told_apart_without_colour(node):
    looks = node("() => Array.from({ length: 100 }, (_, i) => lookOf(i + 1))")
    assert len({(look["shape"], look.get("letter")) for look in looks}) == 100
    assert len({look["colour"] for look in looks[:12]}) == 12
