from functools import cache
from itertools import accumulate
from random import Random

import pytest

from canfield_race.engine.deals import shuffle
from canfield_race.engine.game import Game, Rules
from canfield_race.engine.variants import VARIANTS
from canfield_race.solver.bots import bot_run
from canfield_race.solver.grading import find_deal
from canfield_race.wire.room import Bot
from tests.games import DECK

STRENGTHS = ("novice", "regular", "expert")


@cache
def decks(variant):
    return [shuffle(find_deal("medium", f"bots {n}", variant).seed) for n in range(12)]


def dealt(deck, variant):
    return Game.deal(deck, Rules(variant=variant))


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("strength", STRENGTHS)
def test_a_run_is_legal_and_its_times_rise(strength, variant):
    for number in range(30):
        deck = shuffle(f"legal {number}")
        moves, times_ms = bot_run(deck, Bot(strength=strength), "entropy", variant)
        assert dealt(deck, variant).replay(moves)[1] is None
        assert len(times_ms) == len(moves) > 0
        assert list(times_ms) == sorted(times_ms)
        assert times_ms[0] > 500


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("strength", STRENGTHS)
def test_hidden_reserve_cards_change_nothing_until_they_show(strength, variant):
    rng, bot = Random(0), Bot(strength=strength)
    for deck in decks(variant)[: 12 if variant == "standard" else 3]:
        run = bot_run(deck, bot, "entropy", variant)
        games = list(accumulate(run.moves, Game.play, initial=dealt(deck, variant)))
        for hidden in (12, 9, 6, 2):
            other_deck = (*rng.sample(deck[:hidden], hidden), *deck[hidden:])
            other = bot_run(other_deck, bot, "entropy", variant)
            blind = sum(len(game.board.reserve) > hidden for game in games)
            assert other.moves[:blind] == run.moves[:blind]
            assert other.times_ms[:blind] == run.times_ms[:blind]


@pytest.mark.parametrize("variant", VARIANTS)
def test_stronger_bots_win_more(variant):
    def wins(strength):
        bot = Bot(strength=strength)
        runs = (bot_run(deck, bot, str(n), variant) for deck in decks(variant) for n in range(8))
        return sum(sum("f" in move for move in run.moves) == 51 for run in runs)

    novice, regular, expert = map(wins, STRENGTHS)
    assert novice < regular < expert


def test_a_stuck_bot_goes_through_the_stock_once_more_and_stops():
    for number in range(20):
        deck = shuffle(f"stuck {number}")
        moves = bot_run(deck, Bot(), "entropy").moves
        games = list(accumulate(moves, Game.play, initial=Game.deal(deck)))
        last_play = max((n for n, move in enumerate(moves, start=1) if move != "d"), default=0)
        if not games[-1].won:
            assert not games[-1].board.stock
            assert any(not game.board.waste for game in games[last_play:])


def test_pace_changes_the_times_and_not_the_moves():
    slow, steady, fast = (bot_run(DECK, Bot(pace=pace), "x") for pace in ("slow", "steady", "fast"))
    assert slow.moves == steady.moves == fast.moves
    assert slow.times_ms[-1] > steady.times_ms[-1] > fast.times_ms[-1]


def test_the_entropy_decides_the_run():
    assert bot_run(DECK, Bot(), "a") == bot_run(DECK, Bot(), "a") != bot_run(DECK, Bot(), "b")
