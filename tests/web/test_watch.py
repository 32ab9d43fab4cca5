def places(*rows):
    """Rows of name, rank and whatever else differs from a person in mid-race."""
    usual = {"kind": "person", "state": "racing", "cards": 9, "reserve_count": 5}
    return [
        usual | {"player": name, "name": name, "rank": rank} | more for name, rank, more in rows
    ]


def calls(node, before, after):
    return [call["text"] for call in node("callChanges", places(*before), places(*after))]


def test_an_overtake_is_called_for_the_one_who_passed(node):
    bot = {"kind": "bot"}
    before = [("Ada", 1, {}), ("Ben", 2, bot), ("Cy", 3, {})]
    assert calls(node, before, before) == []
    assert calls(node, before, [("Ada", 1, {}), ("Cy", 2, {}), ("Ben", 3, bot)]) == [
        "Cy passes Ben (bot)"
    ]
    assert calls(node, before, [("Cy", 1, {}), ("Ada", 2, {}), ("Ben", 3, bot)]) == [
        "Cy takes the lead from Ada"
    ]


def test_breaking_the_opening_tie_takes_the_lead(node):
    tied = [("Ada", 1, {}), ("Ben", 1, {})]
    assert calls(node, tied, [("Ben", 1, {}), ("Ada", 2, {})]) == ["Ben takes the lead"]


def test_a_cleared_reserve_and_the_end_of_a_run_are_called(node):
    before = [("Ada", 1, {}), ("Ben", 2, {}), ("Cy", 3, {})]
    after = [
        ("Ada", 1, {"state": "won"}),
        ("Ben", 2, {"reserve_count": 0}),
        ("Cy", 3, {"state": "finished"}),
    ]
    assert calls(node, before, after) == [
        "Ada gets all 52 cards home",
        "Ben clears the reserve",
        "Cy stops at 9",
    ]


def test_a_laptop_shows_any_number_of_boards_at_once(node):
    grids = node(
        "(size) => Array.from({ length: 32 }, (_, i) => fitGrid(i + 1, size))",
        {"width": 1024, "height": 730},
    )
    for count, grid in enumerate(grids, 1):
        assert -(-count // grid["columns"]) * grid["rowHeight"] <= 730, count


def test_a_phone_scrolls_through_many_boards_rather_than_shrink_them(node):
    grid = node("fitGrid", 32, {"width": 336, "height": 450})
    assert grid["columns"] == 2
    assert grid["rowHeight"] > 140
