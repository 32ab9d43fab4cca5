from math import inf

import pytest

from canfield_race.engine.deals import shuffle
from canfield_race.engine.game import PRACTICE_RULES, RACE_RULES, Rules
from canfield_race.solver.bots import bot_run
from canfield_race.solver.grading import find_deal
from canfield_race.solver.review import review
from canfield_race.solver.search import solve
from canfield_race.wire.room import Bot
from tests.games import DECK, UNWINNABLE, WINNING_LINE, WINS, played


def after(deck, moves):
    return played(moves, deck).board


@pytest.fixture(scope="module")
def lost_runs():
    decks = [shuffle(find_deal("hard", f"review {number}").seed) for number in range(6)]
    runs = [(deck, bot_run(deck, Bot(), "entropy").moves) for deck in decks]
    return [(deck, moves) for deck, moves in runs if not after(deck, moves).won]


def test_the_last_winnable_move_is_found(lost_runs):
    assert len(lost_runs) >= 4
    for deck, moves in lost_runs:
        result = review(deck, RACE_RULES, moves, None, inf)
        assert (result.deal, result.finding, result.exact) == ("winnable", "lost", True)
        assert after(deck, moves[: result.last_winnable] + result.line).won
        assert solve(after(deck, moves[: result.last_winnable + 1]), inf).verdict == "unwinnable"


def test_undo_and_starting_over_can_save_a_lost_run(lost_runs):
    deck, moves = lost_runs[0]
    last = review(deck, RACE_RULES, moves, None, inf).last_winnable
    for saved in ((*moves[: last + 1], "u"), (*moves, "s")):
        result = review(deck, PRACTICE_RULES, saved, None, inf)
        assert (result.finding, result.last_winnable) == ("stopped_winnable", len(saved))
        assert after(deck, saved + result.line).won


def test_the_second_attempt_is_the_one_reviewed(lost_runs):
    deck, moves = lost_runs[0]
    once = review(deck, RACE_RULES, moves, None, inf)
    twice = review(deck, PRACTICE_RULES, (*moves, "s", *moves), None, inf)
    assert twice.last_winnable == len(moves) + 1 + once.last_winnable


@pytest.mark.parametrize("made", [0, 10])
def test_a_player_who_stopped_too_soon_is_told(made):
    result = review(DECK, RACE_RULES, WINNING_LINE[:made], None, inf)
    assert (result.finding, result.last_winnable) == ("stopped_winnable", made)
    assert after(DECK, WINNING_LINE[:made] + result.line).won


@pytest.mark.parametrize("seconds", [inf, -1])
def test_a_won_run_gets_a_line_without_its_detours(seconds):
    moves = ("d", "s", "d", "u", *["d"] * 13, *WINNING_LINE)
    result = review(DECK, PRACTICE_RULES, moves, None, seconds)
    assert (result.finding, result.last_winnable) == ("won", 0)
    assert after(DECK, result.line).won
    assert not {"u", "s"} & set(result.line)
    assert result.line[:13] != ("d",) * 13


def test_a_hopeless_deal_is_not_blamed_on_the_player():
    result = review(tuple(UNWINNABLE[0]["deck"]), RACE_RULES, ("d", "d"), None, inf)
    assert (result.deal, result.finding, result.exact) == ("unwinnable", "never_winnable", True)
    assert (result.last_winnable, result.line) == (None, ())


def test_without_time_only_the_proof_is_known():
    blind = review(DECK, RACE_RULES, ("d",), None, 0)
    assert (blind.deal, blind.finding, blind.last_winnable) == ("unknown", "unknown", None)
    proven = review(DECK, RACE_RULES, ("d",), WINNING_LINE, 0)
    assert (proven.deal, proven.finding, proven.exact) == ("winnable", "unknown", False)
    assert (proven.last_winnable, proven.line) == (0, WINNING_LINE)


@pytest.mark.parametrize("variant", ["draw-one", "classic", "rainfall"])
def test_a_variants_run_is_reviewed_by_its_own_rules(variant):
    (deck, line), rules = WINS[variant][0], Rules(variant=variant)
    result = review(deck, rules, line[:50], None, inf)
    assert (result.finding, result.last_winnable) == ("stopped_winnable", 50)
    assert played(line[:50] + result.line, deck, rules).won


def test_a_click_can_be_the_move_that_loses_rainfall():
    (deck, line), rules = WINS["rainfall"][0], Rules(variant="rainfall")
    clicked, _ = played(line[:45], deck, rules).replay("d" * 104)
    result = review(deck, rules, clicked.moves, line, inf)
    assert (result.finding, result.exact, clicked.moves[result.last_winnable]) == (
        "lost",
        True,
        "d",
    )
    assert played(clicked.moves[: result.last_winnable] + result.line, deck, rules).won
