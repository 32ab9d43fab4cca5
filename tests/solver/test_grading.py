import re

import pytest

from canfield_race.engine.deals import shuffle
from canfield_race.engine.game import Game
from canfield_race.solver.bots import bot_run
from canfield_race.solver.grading import find_deal
from canfield_race.wire.views import Bot

GRADES = ("easy", "medium", "hard")


@pytest.mark.parametrize("grade", GRADES)
def test_a_graded_deal_comes_with_a_proof(grade):
    seed, proof = find_deal(grade, "entropy")
    game, illegal = Game.deal(shuffle(seed)).replay(proof)
    assert re.fullmatch("[0-9a-f]{32}", seed)
    assert illegal is None
    assert game.board.won


def test_the_entropy_decides_the_deal():
    assert find_deal("easy", "a") == find_deal("easy", "a") != find_deal("easy", "b")


def test_bots_win_easier_grades_more_often():
    def wins(grade):
        decks = [shuffle(find_deal(grade, str(number)).seed) for number in range(10)]
        runs = [(deck, bot_run(deck, Bot(), str(seat))) for deck in decks for seat in range(8)]
        return sum(Game.deal(deck).replay(run.moves)[0].board.won for deck, run in runs)

    easy, medium, hard = map(wins, GRADES)
    assert easy > medium > hard
