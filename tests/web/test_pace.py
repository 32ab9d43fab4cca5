import pytest

PACERS = [
    {"player": "quick", "kind": "ghost", "gains_ms": [1000, 2000]},
    {"player": "steady", "kind": "ghost", "gains_ms": [3000, 4000, 5000]},
]


@pytest.mark.parametrize(
    ("own", "ms", "shown"),
    [
        ((1, 0), -3000, [["you", 1, 1], ["quick", 1, 1], ["steady", 1, 1]]),
        ((2, 3000), 3000, [["quick", 1, 3], ["you", 2, 2], ["steady", 2, 2]]),
        ((3, 1500), 4999, [["you", 1, 3], ["quick", 2, 3], ["steady", 3, 3]]),
        ((3, 2500), 60_000, [["steady", 1, 4], ["quick", 2, 3], ["you", 3, 3]]),
    ],
)
def test_pacers_have_the_cards_that_they_had_at_this_time(node, own, ms, shown):
    you = {"player": "you", "cards": own[0], "time_ms": own[1]}
    field = node("paced", you, PACERS, ms)
    assert [[one["player"], one["rank"], one["cards"]] for one in field] == shown
