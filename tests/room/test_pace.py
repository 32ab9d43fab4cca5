import pytest
from msgspec.structs import replace

from canfield_race.engine.game import Game
from canfield_race.engine.moves import Script
from canfield_race.features.deals.pacers import gains, spread
from canfield_race.features.profiles.rules import results_of
from canfield_race.features.records.rules import record_of
from canfield_race.features.records.verifying import audit
from canfield_race.room import new_rooms
from canfield_race.room.round import Deal
from canfield_race.wire.from_client import Start
from canfield_race.wire.players import Player
from tests.games import DECK, WINNING_LINE, line_to
from tests.room.evening import NOON, Evening


def test_a_pace_has_the_time_at_which_each_card_first_went_up():
    run = Script(WINNING_LINE, tuple(1000 * n + 199 for n in range(len(WINNING_LINE))))
    times = [at for at in gains(Game.deal(DECK), run) if at is not None]
    assert times == [1000 * (len(line_to(cards)) - 1) + 100 for cards in range(2, 53)]


def test_a_big_field_is_thinned_evenly_from_its_first_to_its_last():
    assert spread(range(3), 4) == [0, 1, 2]
    assert spread(range(100), 4) == [0, 33, 66, 99]


def played_at(times_ms, kind="daily"):
    """The record of a run whose nth card move arrives at the nth time, with the draws before it."""
    ann, deal = Player(id="ann", name="ann"), Deal("deal", DECK, "salt", None, "easy", False)
    room = new_rooms.daily(ann, deal, NOON)
    evening = Evening(room=replace(room, kind=kind))
    evening.say("ann", Start())
    evening.wait(3)
    moves, starts_at = iter(WINNING_LINE), evening.room.round.starts_at
    for at_ms in times_ms:
        evening.now = max(starts_at + at_ms, evening.room.at)
        while (move := next(moves)) == "d":
            evening.play("ann", move)
        evening.play("ann", move)
    evening.finish("ann")
    evening.wait(1)
    assert evening.refolded() == evening.room
    return record_of(evening.room)


@pytest.mark.parametrize(
    ("times_ms", "too_quick"),
    [
        pytest.param([0] * 19, False, id="19 at once, and their draws"),
        pytest.param([0] * 20, True, id="20 at once"),
        pytest.param([200 * n for n in range(1, 41)], False, id="five a second"),
        pytest.param([199 * n for n in range(1, 41)], True, id="just over"),
        pytest.param([1000] + [30_000] * 50, False, id="offline, then all at once"),
        pytest.param([0] * 50 + [60_000], True, id="a late last move"),
    ],
)
def test_a_ranked_solo_run_that_outruns_a_person_is_a_programs(times_ms, too_quick):
    record = played_at(times_ms)
    [(_, result)] = results_of(record)
    assert (record.standings[0].program, result.too_quick) == (too_quick, too_quick)
    assert (result.fresh, list(audit(record))) == (not too_quick, [])


def test_speed_is_judged_only_in_a_daily_or_a_challenge():
    assert played_at([0] * 20, "challenge").runs[0].too_quick
    for kind in ("practice", "race"):
        assert not played_at([0] * 20, kind).runs[0].program
