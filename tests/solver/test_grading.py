import re
from functools import cache, reduce
from itertools import accumulate
from random import Random
from statistics import mean

import pytest

from bench.casual import HABITS, casual_run
from canfield_race.engine.board import lay_out, play
from canfield_race.engine.deals import shuffle
from canfield_race.engine.variants import VARIANTS
from canfield_race.solver.grading import BANDS, CASUAL, find_deal
from canfield_race.solver.strategy import play_out

GRADES = ("easy", "medium", "hard")


@cache
def found(grade, number, variant):
    seed, proof = find_deal(grade, str(number), variant)
    assert re.fullmatch("[0-9a-f]{32}", seed)
    return lay_out(shuffle(seed), variant), proof


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("grade", GRADES)
def test_a_graded_deal_comes_with_a_proof_that_never_goes_round_in_a_circle(grade, variant):
    for number in range(4):
        board, proof = found(grade, number, variant)
        boards = list(accumulate(proof, play, initial=board))
        assert boards[-1].won
        assert len(set(boards)) == len(boards)


def test_the_entropy_decides_the_deal():
    assert find_deal("medium", "a") == find_deal("medium", "a") != find_deal("medium", "b")


def casual_wins(grade, variant, deals, runs_per_habit):
    """The share of runs won by the benchmark's player, which shares no code with the grader."""
    rng = Random(0)
    return mean(
        reduce(play, (move for move, _ in casual_run(board, habit, 1, rng)), board).won
        for board in (found(grade, number, variant)[0] for number in range(deals))
        for habit in [*HABITS] * runs_per_habit
    )


def test_a_casual_player_wins_most_easy_deals():
    assert casual_wins("easy", "standard", deals=8, runs_per_habit=2) >= 0.55


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_casual_player_wins_easy_deals_more_often_than_hard_ones(variant):
    easy, hard = (casual_wins(grade, variant, 4, runs_per_habit=1) for grade in ("easy", "hard"))
    assert easy > hard


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_grade_holds_in_games_that_the_grader_did_not_play(variant):
    rng = Random(0)
    for grade, (low, high) in BANDS[variant].items():
        boards = [found(grade, number, variant)[0] for number in range(4)]
        share = mean(play_out(board, CASUAL, rng).won for board in boards * 50)
        assert low - 0.05 <= share <= high + 0.05
