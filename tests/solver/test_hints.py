from functools import reduce
from math import inf

import pytest

from canfield_race.engine.board import lay_out, play
from canfield_race.engine.deals import shuffle
from canfield_race.solver.grading import find_deal
from canfield_race.solver.hints import hint
from tests.games import UNWINNABLE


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


def test_a_lost_board_has_no_hint():
    assert hint(lay_out(tuple(UNWINNABLE[0]["deck"])), inf) == ("unwinnable", ())
