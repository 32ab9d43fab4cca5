from canfield_race.engine.game import Game
from canfield_race.race.pace import gains, spread
from canfield_race.race.run import Script
from tests.games import DECK, WINNING_LINE, line_to


def test_a_pace_has_the_time_at_which_each_card_first_went_up():
    run = Script(WINNING_LINE, tuple(1000 * n + 199 for n in range(len(WINNING_LINE))))
    times = [at for at in gains(Game.deal(DECK), run) if at is not None]
    assert times == [1000 * (len(line_to(cards)) - 1) + 100 for cards in range(2, 53)]


def test_a_big_field_is_thinned_evenly_from_its_first_to_its_last():
    assert spread(range(3), 4) == [0, 1, 2]
    assert spread(range(100), 4) == [0, 33, 66, 99]
