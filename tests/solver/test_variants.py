"""The solver's pruning in the other variants, against a search of every legal move."""

from collections import Counter
from functools import reduce
from itertools import accumulate
from math import inf
from random import Random

import pytest
from msgspec.structs import replace

from canfield_race.engine.board import lay_out, play
from canfield_race.engine.cards import SUITS, rank_above
from canfield_race.solver import search
from canfield_race.solver.passes import CountedPasses
from canfield_race.solver.search import solve
from tests.games import DECK, WINS
from tests.solver.small_boards import can_win, small_board
from tests.solver.test_search import blocked_among, wins

OTHERS = pytest.mark.parametrize("variant", ["draw-one", "classic", "rainfall"])


def late_among(boards):
    """The boards whose passes are forecast to run out, when each follows from the first."""
    layout = CountedPasses(boards[0])
    return [board for board in boards if layout.delay(layout.position(board)) == inf]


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


@pytest.mark.parametrize(
    ("variant", "seed"),
    [
        pytest.param("draw-one", 23, id="a tail has to move off a card that can go up"),
        pytest.param("draw-one", 714, id="a gap is needed once the reserve is gone"),
        pytest.param("draw-one", 34256, id="a card goes up from the talon past its covered twin"),
        pytest.param("classic", 1142, id="it matters which twin a card lies on"),
        pytest.param("classic", 382, id="the same piles come back with other cards in reach"),
        pytest.param("rainfall", 379, id="a card has to wait for the next pass"),
        pytest.param("rainfall", 1954, id="a click has to pass a card that could go up"),
        pytest.param("rainfall", 201, id="the reserve needs a parent from the talon"),
    ],
)
def test_a_rare_board_that_too_much_pruning_would_lose_is_won(variant, seed):
    board = small_board(Random(seed), variant, most_cards=20)
    assert not blocked_among([board])
    assert wins(board, solve(board, inf).moves)


@OTHERS
@pytest.mark.parametrize(
    ("heights", "columns", "reserve_top"),
    [
        pytest.param({"S": 11, "D": 13}, ["2C AH", "5H", "7H", "9H"], "KS QS", id="a base card"),
        pytest.param(
            {"S": 7, "H": 8, "D": 5, "C": 8},
            ["TC 9H", "KH", "KD", "KS"],
            "8S 7D 6D",
            id="a card whose child could go up too",
        ),
    ],
)
def test_a_card_that_is_needed_as_a_parent_stays_down(variant, heights, columns, reserve_top):
    """The rest of the reserve is in order, so the first few moves decide the game."""
    placed = " ".join([*columns, reserve_top]).split()
    ranks = [rank_above("A", height) for height in range(13)]
    left = [
        rank + suit for rank in ranks for suit in SUITS if rank in ranks[heights.get(suit, 0) :]
    ]
    reserve = reserve_top.split() + [card for card in left if card not in placed]
    board = replace(
        lay_out(DECK, variant),
        base="A",
        foundations=tuple(heights.get(suit, 0) for suit in SUITS),
        columns=tuple(tuple(column.split()) for column in columns),
        reserve=tuple(reversed(reserve)),
        stock=(),
    )
    assert not can_win(play(board, "0f"))
    assert wins(board, solve(board, inf).moves)


def test_piles_that_come_back_with_more_clicks_left_are_searched_again(monkeypatch):
    """The usual costs meet the earliest position first, so these put the latest one first."""
    monkeypatch.setattr(search, "_EASY_POSITIONS", -1)
    monkeypatch.setattr(CountedPasses, "cost", lambda _, at: 99 * at.passes - at.waste)
    board = small_board(Random(1605), "rainfall", most_cards=20)
    assert wins(board, solve(board, inf).moves)


def test_a_second_visit_with_more_clicks_left_takes_every_step_that_the_first_could_not():
    rng = Random(4)
    for _ in range(300):
        board = replace(small_board(rng, "rainfall"), passes_left=2)
        layout = CountedPasses(board)
        clicks = ["d"] * rng.randint(0, 2 * len(board.stock + board.waste))
        early, late = map(layout.position, (board, reduce(play, clicks, board)))
        reach, tried = (layout.in_reach(at.talon, at.waste, at.passes) for at in (early, late))
        taken = layout.steps(late, tried) + layout.steps(early, reach & ~tried)
        assert set(layout.steps(early, reach)) <= set(taken), board


def test_the_forecast_gives_up_only_on_lost_boards(monkeypatch):
    """The easy search makes no forecasts, so the wins that it finds are a fair check."""
    monkeypatch.setattr(search, "_EASY_POSITIONS", inf)
    rng, late = Random(2), 0
    while late < 30:
        board = small_board(rng, "rainfall", most_cards=20)
        if moves := solve(board, inf).moves:
            assert not late_among(list(accumulate(moves, play, initial=board))), board
        elif late_among([board]) and not blocked_among([board]):
            late += 1
            assert not can_win(board), board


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
        assert variant != "rainfall" or not late_among(boards)
        for board in boards[-60::20]:
            assert wins(board, solve(board, inf).moves)
