"""The rivals of "Race bots" follow their player's results."""

from random import Random

import pytest

from canfield_race.engine.deals import shuffle
from canfield_race.engine.game import Game, Rules
from canfield_race.engine.moves import Script
from canfield_race.engine.variants import VARIANTS
from canfield_race.room import new_rooms
from canfield_race.room.run import Run
from canfield_race.solver import rivals
from canfield_race.solver.bots import bot_run, pick_rivals
from canfield_race.wire.from_client import AddBot, Start
from canfield_race.wire.lobby import NewRoom
from canfield_race.wire.players import Player
from canfield_race.wire.room import Bot
from tests.games import DECK, WINNING_LINE
from tests.room.evening import NOON, Evening

LIMIT_MS = 480_000
NEWCOMER = pick_rivals([])


def won_in(seconds):
    return rivals.Effort(DECK, "standard", 52, seconds * 1000, LIMIT_MS)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_run_beats_bots_that_are_slower_than_its_tie_and_no_others(variant):
    rng, checked = Random(variant), 0
    for number in range(16):
        deck = shuffle(f"{variant} {number}")
        dealt = Game.deal(deck, Rules(variant=variant))

        def score(entropy, slowness, deck=deck, dealt=dealt):
            script = bot_run(deck, Bot(), entropy, variant, slowness=slowness)
            return Run("", "", "bot", dealt, script=script).follow_script(LIMIT_MS).score

        own = score("own", rng.uniform(0.5, 6))
        effort = rivals.Effort(deck, variant, own.cards, own.time_ms, LIMIT_MS)
        runs = [bot_run(deck, Bot(), entropy, variant, slowness=2) for entropy in "abc"]
        [tie] = rivals.with_effort((), effort, runs, 2)
        if 0.25 < tie < 12:
            checked += 1
            quicker, slower = (min(score(e, tie * by).order for e in "abc") for by in (0.97, 1.03))
            assert quicker < own.order < slower
    assert checked >= 5


def test_a_newcomers_bots_are_slow_and_one_lucky_win_speeds_them_only_so_far():
    lost = rivals.Effort(DECK, "standard", 1, 0, LIMIT_MS)
    after_a_win, after_a_loss = (pick_rivals([effort]).ties for effort in (won_in(5), lost))
    assert 2 < rivals.slowness(after_a_win) < rivals.slowness(NEWCOMER.ties)
    assert 5 < rivals.slowness(NEWCOMER.ties) < rivals.slowness(after_a_loss)


def test_a_quick_player_gets_better_bots_until_they_slow_down():
    quick = [won_in(40)] * 3
    assert "expert" in pick_rivals(quick).strengths
    assert pick_rivals(quick + [won_in(470)] * 4).strengths == NEWCOMER.strengths


def against_matched_bots(*people):
    host = Player(id="ann", name="ann")
    room = new_rooms.as_requested(host, NewRoom(bots=[Bot()]), None, None, NOON, NEWCOMER)
    return Evening("ann", *people, room=room)


def play_round(evening, seconds, moves):
    """Each bot would win in 200 seconds or so."""
    evening.supply()
    times_ms = tuple(range(1000, 1000 * len(WINNING_LINE) + 1, 1000))
    for seat in evening.room.unscripted:
        evening.script(seat.player, Script(WINNING_LINE, times_ms))
    evening.say("ann", Start())
    evening.wait(3 + seconds)
    evening.play("ann", *moves)
    evening.finish(*(run.player for run in evening.room.round.people if run.open))
    evening.wait(1)
    assert evening.room.round.closed


def paces(evening):
    return [seat.bot.pace for seat in evening.lobby.seats if seat.bot]


def test_a_rematch_has_the_same_bots_at_a_new_pace_and_a_hosts_own_bots_keep_theirs():
    evening = against_matched_bots()
    evening.say("ann", AddBot(pace="slow"))
    assert paces(evening) == ["steady", "slow", "slow", "slow", "slow"]
    for _ in range(3):
        play_round(evening, 20, WINNING_LINE)
    assert paces(evening) == ["steady", "fast", "fast", "fast", "slow"]
    assert evening.refolded() == evening.room


@pytest.mark.parametrize(("others", "moves"), [(["bob"], WINNING_LINE), ([], ["d"])])
def test_a_round_with_friends_or_one_that_is_abandoned_changes_no_pace(others, moves):
    evening = against_matched_bots(*others)
    play_round(evening, 20, moves)
    assert evening.room.seats["bot-2"].ties == NEWCOMER.ties
