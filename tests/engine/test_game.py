import random
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from canfield_race.engine.board import lay_out, legal_moves
from canfield_race.engine.cards import CARDS, SUITS, builds_on, rank_above
from canfield_race.engine.game import PRACTICE_RULES, RACE_RULES, Game
from canfield_race.engine.variants import VARIANTS
from tests.games import DECK, WINNABLE, WINNING_LINE, WINS, played

FIRST_RESERVE_MOVE = next(i for i, move in enumerate(WINNING_LINE) if move[0] == "r")


@st.composite
def histories(draw):
    """Every state of a game that follows a winning line for a while, then wanders."""
    variant = draw(st.sampled_from(list(VARIANTS)))
    deck, line = draw(st.sampled_from(WINS[variant]))
    rules = replace(draw(st.sampled_from([RACE_RULES, PRACTICE_RULES])), variant=variant)
    rng = random.Random(draw(st.integers()))
    games = [Game.deal(deck, rules)]
    for move in line[: rng.randrange(len(line))]:
        games.append(games[-1].play(move))
    for _ in range(40):
        move = rng.choice([*legal_moves(games[-1].board), "u", rng.choice("uuus")])
        games.append(games[-1].replay([move])[0])
    return games


@pytest.mark.parametrize("solved", WINNABLE, ids=lambda game: game["id"])
def test_a_winning_line_reaches_52(solved):
    game, illegal = Game.deal(tuple(solved["deck"])).replay(solved["moves"])
    assert (game.best, game.board.won, illegal) == (52, True, None)


@given(histories())
def test_every_card_is_in_exactly_one_place_and_columns_stay_in_sequence(games):
    for board in (game.board for game in games):
        founded = [
            rank_above(board.base, step) + suit
            for suit, height in zip(SUITS, board.foundations, strict=True)
            for step in range(height)
        ]
        rest = sum(board.columns, board.reserve + board.stock + board.waste)
        assert sorted([*founded, *rest]) == sorted(CARDS)
        assert all(builds_on(b, a) for column in board.columns for a, b in pairwise(column))


@given(histories())
def test_the_score_is_the_most_cards_ever_reached(games):
    assert games[-1].best == max(game.board.cards for game in games)


@given(histories())
def test_uncovered_cards_are_exactly_those_that_have_topped_the_reserve(games):
    tops = dict.fromkeys(game.board.reserve_top for game in games if game.board.reserve)
    assert games[-1].uncovered == tuple(tops)


@given(histories())
def test_undo_reverses_any_move_but_one_that_takes_a_reserve_card_in_a_race(games):
    game = games[-1]
    for move in legal_moves(game.board):
        after = game.play(move)
        undone, illegal = after.replay(["u"])
        if after.board.won or (
            after.board.reserve != game.board.reserve and game.rules.undo == "limited"
        ):
            assert illegal
        else:
            assert (undone.board, undone.best) == (game.board, after.best)


def test_undo_goes_back_as_far_as_the_last_reserve_move_and_counts_as_a_move():
    taken = played(WINNING_LINE[: FIRST_RESERVE_MOVE + 1], rules=RACE_RULES)
    game, illegal = taken.replay(["d", "d", "u", "u", "u"])
    assert (game.board, len(game.moves)) == (taken.board, len(taken.moves) + 4)
    assert illegal.reason == "A move that took a reserve card can't be undone."


def test_practice_undoes_all_the_way_to_the_deal():
    assert played([*WINNING_LINE[:100], *"u" * 100], rules=PRACTICE_RULES).board == lay_out(DECK)


def test_a_restart_keeps_the_score_and_needs_rules_that_allow_it():
    before = played(WINNING_LINE[:100], rules=PRACTICE_RULES)
    assert (before.play("s").board, before.play("s").best) == (lay_out(DECK), before.best)
    assert Game.deal(DECK).replay(["s"])[1].code == "no_restart"


def test_nothing_follows_a_win():
    assert played(WINNING_LINE, rules=RACE_RULES).replay(["u"])[1].code == "game_won"


def test_a_game_gives_the_moves_after_any_seq():
    game, _ = Game.deal(DECK).replay(WINNING_LINE)
    assert game.seq == len(WINNING_LINE)
    for seq in range(game.seq + 2):
        assert game.moves_since(seq) == WINNING_LINE[seq:]
