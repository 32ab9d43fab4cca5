from itertools import accumulate
from random import Random

import pytest

from canfield_race.engine.deals import shuffle
from canfield_race.engine.game import Game
from canfield_race.solver.bots import bot_run
from canfield_race.solver.grading import find_deal
from canfield_race.wire.views import Bot
from tests.games import DECK

STRENGTHS = ("novice", "regular", "expert")


@pytest.fixture(scope="module")
def decks():
    return [shuffle(find_deal("medium", f"bots {number}").seed) for number in range(12)]


@pytest.mark.parametrize("strength", STRENGTHS)
def test_a_run_is_legal_and_its_times_rise(strength):
    for number in range(30):
        deck = shuffle(f"legal {number}")
        moves, times_ms = bot_run(deck, Bot(strength=strength), "entropy")
        assert Game.deal(deck).replay(moves)[1] is None
        assert len(times_ms) == len(moves) > 0
        assert list(times_ms) == sorted(times_ms)
        assert times_ms[0] > 500


@pytest.mark.parametrize("strength", STRENGTHS)
def test_hidden_reserve_cards_change_nothing_until_they_show(strength, decks):
    rng, bot = Random(0), Bot(strength=strength)
    for deck in decks:
        run = bot_run(deck, bot, "entropy")
        games = list(accumulate(run.moves, Game.play, initial=Game.deal(deck)))
        for hidden in (12, 9, 6, 2):
            other_deck = (*rng.sample(deck[:hidden], hidden), *deck[hidden:])
            other = bot_run(other_deck, bot, "entropy")
            blind = sum(len(game.board.reserve) > hidden for game in games)
            assert other.moves[:blind] == run.moves[:blind]
            assert other.times_ms[:blind] == run.times_ms[:blind]


def test_stronger_bots_win_more(decks):
    def wins(strength):
        bot = Bot(strength=strength)
        runs = [(deck, bot_run(deck, bot, str(seat))) for deck in decks for seat in range(8)]
        return sum(Game.deal(deck).replay(run.moves)[0].board.won for deck, run in runs)

    novice, regular, expert = map(wins, STRENGTHS)
    assert novice < regular < expert


def test_pace_changes_the_times_and_not_the_moves():
    slow, steady, fast = (bot_run(DECK, Bot(pace=pace), "x") for pace in ("slow", "steady", "fast"))
    assert slow.moves == steady.moves == fast.moves
    assert slow.times_ms[-1] > steady.times_ms[-1] > fast.times_ms[-1]


def test_the_entropy_decides_the_run():
    assert bot_run(DECK, Bot(), "a") == bot_run(DECK, Bot(), "a") != bot_run(DECK, Bot(), "b")
