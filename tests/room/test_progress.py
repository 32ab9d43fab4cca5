import random
from statistics import median

from msgspec import json

from canfield_race.features.profiles.rules import TREND_ROUNDS, Tally, figures, tallied
from tests.daily import a_result


def test_figures_added_in_stored_batches_are_those_of_the_whole():
    rng = random.Random(1)
    results = [
        a_result(
            at=n,
            cards=rng.randint(1, 52),
            time_ms=rng.randrange(600_000),
            won=rng.random() < 0.3,
            grade=rng.choice(["easy", None]),
            variant=rng.choice(["standard", "classic"]),
            hinted=rng.random() < 0.2,
        )
        for n in range(400)
    ]
    tallies = []
    for start in range(0, len(results), 70):
        stored = json.encode(tallied(tallies, results[start : start + 70]))
        tallies = json.decode(stored, type=list[Tally])

    rows = {(row.variant, row.grade, row.hinted): row for row in figures(tallies)}
    assert list(rows)[:3] == [
        ("standard", "easy", False),
        ("standard", "easy", True),
        ("standard", None, False),
    ]
    assert sum(row.rounds for row in rows.values()) == len(results)
    for kind, row in rows.items():
        own = [each for each in results if (each.variant, each.grade, each.hinted) == kind]
        assert (row.rounds, row.wins) == (len(own), sum(each.won for each in own))
        assert row.typical_cards == int(median(each.cards for each in own))
        assert row.typical_time_ms == 1000 * int(median(each.time_ms // 1000 for each in own))
        assert [point.at for point in row.latest] == [each.at for each in own[-TREND_ROUNDS:]]
