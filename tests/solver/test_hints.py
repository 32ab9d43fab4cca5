from functools import reduce
from math import inf
from random import Random

import pytest

from canfield_race.engine.board import lay_out, legal_moves, play
from canfield_race.engine.deals import shuffle
from canfield_race.engine.game import PRACTICE_RULES, Rules
from canfield_race.solver.grading import find_deal
from canfield_race.solver.hints import hint, way_back
from canfield_race.solver.search import solve
from tests.games import DECK, UNWINNABLE, WINS, played


@pytest.mark.parametrize("number", range(20))
def test_following_fresh_hints_wins_without_circles(number):
    board = lay_out(shuffle(find_deal("medium", f"hints {number}").seed))
    seen = set()
    while not board.won:
        assert board not in seen
        seen.add(board)
        verdict, (*clicks, last) = hint(board, inf)
        assert verdict == "winnable"
        assert set(clicks) <= {"d"}
        assert last != "d"
        board = reduce(play, [*clicks, last], board)


@pytest.mark.parametrize("variant", ["draw-one", "classic", "rainfall"])
def test_following_fresh_hints_wins_a_variant_without_circles(variant):
    board, seen = lay_out(WINS[variant][0][0], variant), set()
    while not board.won:
        assert board not in seen
        seen.add(board)
        verdict, moves = hint(board, inf)
        assert verdict == "winnable"
        assert all(move[0] in "d0123" and move[-1] != "f" for move in moves[:-1])
        board = reduce(play, moves, board)


def test_the_way_back_in_rainfall_takes_back_the_clicks_that_wasted_the_passes():
    deck, rules, moves = WINS["rainfall"][0][0], Rules("unlimited", True, "rainfall"), ("d",) * 104
    undos = way_back(deck, rules, moves, 0.5)
    assert hint(played(moves, deck, rules).board, inf) == ("unwinnable", ())
    assert 0 < len(undos) < len(moves)
    assert solve(played(moves + undos[1:], deck, rules).board, inf).verdict == "unwinnable"


def test_a_lost_board_has_no_hint():
    assert hint(lay_out(tuple(UNWINNABLE[0]["deck"])), inf) == ("unwinnable", ())


@pytest.mark.parametrize("moves", [(), ("d", "d", "u"), ("d",) * 20])
def test_a_deal_that_was_never_winnable_has_no_way_back(moves):
    assert way_back(tuple(UNWINNABLE[0]["deck"]), PRACTICE_RULES, moves, inf) == ()


@pytest.mark.parametrize("seed", range(1, 6))
def test_the_way_back_is_the_fewest_undos_that_reach_a_winnable_board(seed):
    def verdict(moves):
        return solve(played(moves).board, inf).verdict

    rng, moves = Random(seed), ["d", "s"]
    while verdict(moves) == "winnable":
        for _ in range(10):
            moves += [rng.choice(list(legal_moves(played(moves).board))), "d", "u"]

    undos = way_back(DECK, PRACTICE_RULES, moves, inf)
    assert verdict([*moves, *undos]) == "winnable"
    assert verdict([*moves, *undos[:-1]]) == "unwinnable"
