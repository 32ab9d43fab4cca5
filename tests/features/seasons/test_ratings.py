"""What a match does to its players' ratings."""

from itertools import pairwise

from hypothesis import example, given
from hypothesis import strategies as st

from canfield_race.features.matches.rules import Outcome, Placing
from canfield_race.features.seasons.rules import GroupTally
from canfield_race.room.scoring import ranks_by


def after(tally, ranks):
    places = tuple(Placing(str(n), rank, 0, 0, 0, 0, None, False) for n, rank in enumerate(ranks))
    return tally.after(Outcome("id", "code", None, 0, 0, 1, 1, "points", True, places, ()), 1)


@given(st.lists(st.integers(1, 8), min_size=2, max_size=24), st.integers(0, 3))
@example([1, 1, 3, 4, 5], 0)
def test_among_equals_a_better_place_rates_higher_and_a_tie_rates_the_same(scores, draws):
    ranks, tally = ranks_by(sorted(scores)), GroupTally()
    for _ in range(draws):
        tally = after(tally, [1] * len(ranks))
    tally = after(tally, ranks)
    rated = [(rank, tally.rating(str(n))) for n, rank in enumerate(ranks)]
    for (rank, rating), (next_rank, next_rating) in pairwise(rated):
        assert rating == next_rating if rank == next_rank else rating >= next_rating
    assert rated[0][1] > rated[-1][1] or ranks[-1] == 1


def test_a_tie_brings_two_ratings_closer():
    won = after(GroupTally(), [1, 2])
    tied = after(won, [1, 1])
    assert won.rating("0") > tied.rating("0") > tied.rating("1") > won.rating("1")
