"""A run with no move in its first minute."""

from canfield_race.features.profiles.rules import results_of, rivals_of
from canfield_race.features.records.rules import record_of
from canfield_race.features.records.verifying import audit
from canfield_race.wire.from_client import Here
from tests.games import line_to
from tests.room.evening import Evening, refused


def test_it_ends_counts_for_nothing_and_hurries_nobody():
    evening = Evening("bob", "ann", "cat").deal()
    evening.play("ann", *line_to(5))
    evening.play("cat", "d")
    evening.wait(59.9)
    assert evening.room.is_racing("bob")
    evening.wait(200)
    assert evening.room.round.ending.reason == "limit"
    with refused("run_over"):
        evening.play("bob", "d")
    evening.finish("ann", "cat")

    record = record_of(evening.room)
    listed = [(place.player, place.started) for place in record.standings]
    assert listed == [("ann", True), ("cat", True), ("bob", False)]
    results = dict(results_of(record))
    assert {
        who: (r.runs, list(rivals_of(who, record.standings))) for who, r in results.items()
    } == {
        "ann": (2, ["cat"]),
        "cat": (2, ["ann"]),
    }
    bob = evening.room.seats["bob"]
    assert (bob.rounds, bob.bankroll) == (0, 0)
    assert not list(audit(record.model_copy(update={"seed": None})))
    assert evening.refolded() == evening.room


def test_beating_an_empty_chair_is_no_win():
    evening = Evening("ann", "bob").deal()
    evening.play("ann", *line_to(5))
    evening.finish("ann")
    evening.wait(60)
    assert record_of(evening.room).winners == ()


def test_saying_here_keeps_it_open():
    evening = Evening("ann", "bob").deal()
    evening.finish("ann")
    evening.wait(55)
    evening.say("bob", Here())
    evening.wait(59)
    assert evening.room.round.ending.reason == "limit"
    evening.play("bob", *line_to(3))
    assert evening.places[0][:3] == ("bob", 1, 3)


def test_a_first_move_that_waited_in_another_process_still_counts():
    evening = Evening("ann", "bob").deal()
    dealt_at = evening.now
    evening.now += 62_000
    evening.join("bob")
    evening.now = dealt_at + 59_900
    evening.play("ann", "d")
    evening.wait(3)
    assert [run.started for run in evening.room.round.runs.values()] == [True, False]


def test_someone_who_races_only_bots_has_until_the_time_limit():
    evening = Evening("ann", bots=[{}]).deal()
    evening.wait(400)
    assert evening.room.is_racing("ann")
    evening.wait(80)
    assert not evening.room.run_of("ann").started


def test_it_counts_for_nothing_in_a_round_that_lasts_only_a_minute():
    evening = Evening("ann", "bob", time_limit=60).deal()
    evening.play("ann", "d")
    evening.wait(60)
    assert [run.started for run in evening.room.round.runs.values()] == [True, False]


def test_a_solo_game_waits():
    evening = Evening("ann", practice=True)
    evening.supply()
    evening.wait(600)
    assert evening.room.is_racing("ann")
