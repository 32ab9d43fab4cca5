import gc
from collections import Counter
from functools import reduce
from itertools import accumulate
from math import inf
from random import Random

import pytest

from canfield_race.engine.board import Board, lay_out, play
from canfield_race.engine.cards import CARDS, RANKS, rank_above
from canfield_race.engine.deals import shuffle
from canfield_race.solver import search
from canfield_race.solver.blockage import Blockage
from canfield_race.solver.budget import Budget
from canfield_race.solver.positions import Layout
from canfield_race.solver.search import Solution, solve
from tests.games import DECK, UNWINNABLE, WINNABLE
from tests.solver.small_boards import can_win, small_board


def wins(board, moves):
    return reduce(play, moves, board).won


def blocked_among(boards):
    """The boards that count as blocked, when each follows from the first."""
    layout = Layout(boards[0])
    blockage = Blockage(layout, layout.position(boards[0]), Budget(inf, search.MAX_POSITIONS))
    return [board for board in boards if blockage.blocks(layout.position(board))]


@pytest.mark.parametrize("easy_positions", [0, inf])
def test_pruning_agrees_with_a_search_of_every_legal_move(monkeypatch, easy_positions):
    monkeypatch.setattr(search, "_EASY_POSITIONS", easy_positions)
    rng = Random(1)
    kinds, bases, blocked = Counter(), set(), 0
    while len(kinds) < 4 or min(kinds.values()) < 30:
        board = small_board(rng)
        verdict, moves = solve(board, inf)
        kind = verdict, bool(board.reserve)
        if kinds[kind] == 100:
            continue
        kinds[kind] += 1
        bases.add(board.base)
        assert verdict == ("winnable" if can_win(board) else "unwinnable"), board
        assert wins(board, moves) == (verdict == "winnable"), board
        if blocked_among([board]):
            blocked += 1
            assert verdict == "unwinnable", board
    assert bases == set(RANKS)
    assert blocked >= 10


def test_verdicts_match_another_solver():
    for game in WINNABLE + UNWINNABLE:
        assert solve(lay_out(tuple(game["deck"])), inf).verdict == game["verdict"], game["id"]


def test_no_board_on_a_winning_line_counts_as_blocked():
    for game in WINNABLE:
        opening = lay_out(tuple(game["deck"]))
        assert not blocked_among(list(accumulate(game["moves"], play, initial=opening)))


def test_a_line_wins_and_never_returns_to_a_board():
    for game in WINNABLE:
        opening = lay_out(tuple(game["deck"]))
        boards = list(accumulate(solve(opening, inf).moves, play, initial=opening))
        assert boards[-1].won
        assert len(set(boards)) == len(boards)


@pytest.mark.parametrize("reserve_size", [0, 3])
def test_a_column_that_builds_on_itself_is_untangled(reserve_size):
    rng = Random(reserve_size)
    won = 0
    for _ in range(25):
        base, head = rng.choice(RANKS), rng.choice(RANKS)
        circle = [rank_above(head, -n) + rng.choice("HD" if n % 2 else "SC") for n in range(26)]
        rest = [card for card in CARDS if card not in circle]
        rng.shuffle(rest)
        columns = (tuple(circle), *((rest.pop(),) for _ in range(3)))
        reserve, stock = tuple(rest[:reserve_size]), tuple(rest[reserve_size:])
        board = Board(base, (0, 0, 0, 0), columns, reserve, stock, ())
        verdict, moves = solve(board, inf)
        assert wins(board, moves) == (verdict == "winnable")
        won += verdict == "winnable"
    assert won >= 20


def test_running_out_of_time_is_unknown():
    assert solve(lay_out(DECK), -1) == Solution("unknown", ())


def test_running_out_of_memory_is_unknown(monkeypatch):
    monkeypatch.setattr(search, "MAX_POSITIONS", 20)
    assert solve(lay_out(DECK), inf) == Solution("unknown", ())


def test_the_garbage_collector_runs_again_after_a_search():
    solve(lay_out(DECK), -1)
    assert gc.isenabled()


def test_a_blocked_reserve_is_found_without_exhausting_the_stock(monkeypatch):
    monkeypatch.setattr(search, "MAX_POSITIONS", 5_000)
    assert solve(lay_out(shuffle("tune247")), inf).verdict == "unwinnable"
