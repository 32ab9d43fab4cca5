"""The solver's pruning in the other variants, against a search of every legal move."""

from collections import Counter
from itertools import accumulate
from math import inf
from random import Random

import pytest
from msgspec.structs import replace

from canfield_race.engine.board import lay_out, play
from canfield_race.solver import search
from canfield_race.solver.search import solve
from tests.games import WINS
from tests.solver.small_boards import can_win, small_board
from tests.solver.test_search import blocked_among, wins

OTHERS = pytest.mark.parametrize("variant", ["draw-one", "classic", "rainfall"])


@OTHERS
def test_pruning_agrees_with_a_search_of_every_legal_move(monkeypatch, variant):
    """The engine checks each win, and each loss is searched again without pruning."""
    rng, met = Random(variant), Counter()
    while min(met["winnable"], met["unwinnable"], met["blocked"]) < 30:
        monkeypatch.setattr(search, "_EASY_POSITIONS", rng.choice([0, inf]))
        board = small_board(rng, variant)
        verdict, moves = solve(board, inf)
        met[verdict] += 1
        assert wins(board, moves) == (verdict == "winnable"), board
        if verdict == "unwinnable":
            assert not can_win(board), board
        if blocked_among([board]):
            met["blocked"] += 1
            assert verdict == "unwinnable", board


@pytest.mark.parametrize("seed", [23, 1082, 1789, 2609, 3141, 3910, 4971, 8009])
def test_a_board_that_only_a_split_column_would_win_is_lost_in_classic(seed):
    """About one small board in a thousand is like this."""
    board = small_board(Random(seed), "classic", most_cards=18)
    assert solve(replace(board, variant="standard"), inf).verdict == "winnable"
    assert (solve(board, inf).verdict, can_win(board)) == ("unwinnable", False)


def test_each_pass_that_is_left_counts_in_rainfall():
    rng, met = Random(1), 0
    while met < 10:
        last_pass = replace(small_board(rng, "rainfall"), passes_left=0)
        one_more = replace(last_pass, passes_left=1)
        if solve(last_pass, inf).verdict != solve(one_more, inf).verdict:
            met += 1
            assert not can_win(last_pass)
            assert wins(one_more, solve(one_more, inf).moves)


@OTHERS
def test_no_board_on_a_winning_line_is_blocked_or_lost(variant):
    for deck, line in WINS[variant]:
        boards = list(accumulate(line, play, initial=lay_out(deck, variant)))
        assert not blocked_among(boards)
        for board in boards[-60::20]:
            assert wins(board, solve(board, inf).moves)
