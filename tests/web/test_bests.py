import pytest

BEST = {"grade": "easy", "variant": "standard", "cards": 20, "time_ms": 90_000}


def deal(grade="easy", known=False, restart=False, variant="standard"):
    return {"grade": grade, "known": known, "rules": {"restart": restart, "variant": variant}}


def test_only_a_fresh_deal_of_the_same_grade_and_variant_can_beat_a_best(node):
    others = [deal("hard"), deal(known=True), deal(variant="draw-one")]
    each = "(deals, bests) => deals.map((deal) => bestFor(deal, bests, []) ?? null)"
    assert node(each, [deal(), *others], [BEST]) == [BEST, None, None, None]


def test_second_chances_stand_in_the_way_of_a_best_only_once_they_are_used(node):
    each = "(deal, bests) => [['d'], ['d', 's']].map((run) => bestFor(deal, bests, run) ?? null)"
    assert node(each, deal(restart=True), [BEST]) == [BEST, None]


@pytest.mark.parametrize(
    ("cards", "time_ms", "told"),
    [
        (23, 200_000, "A personal best on easy deals, by 3 cards."),
        (20, 87_500, "A personal best on easy deals, by 2.5 s."),
        (20, 90_000, None),
        (19, 1000, None),
    ],
)
def test_a_best_is_more_cards_or_the_same_sooner(node, cards, time_ms, told):
    assert node("newBest", {"cards": cards, "time_ms": time_ms}, BEST) == told
