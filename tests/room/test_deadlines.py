from canfield_race.engine.moves import Script
from canfield_race.room.commands import SupplyScript
from canfield_race.wire.from_client import AddBot, Start
from tests.games import WINNING_LINE, line_to
from tests.room.evening import Evening, refused


def closed(evening):
    """Seconds from the deal, and why."""
    round = evening.room.round
    return round.closed and ((round.closed.at - round.starts_at) / 1000, round.closed.reason)


def under_way(*players, **options):
    """Everyone has made a move, so nobody's run ends as "didn't start"."""
    evening = Evening(*players, **options).deal()
    for player in players:
        evening.play(player, "d", "u")
    return evening


def against_a_bot(moves, every_ms, **options):
    evening = Evening("ann", **options)
    evening.say("ann", AddBot())
    evening.supply()
    evening.say("ann", Start())
    assert evening.room.phase == "lobby"
    times = tuple(every_ms * (n + 1) for n in range(len(moves)))
    evening.do(SupplyScript(evening.room.deal.id, "bot-1", Script(moves, times)))
    evening.wait(3)
    evening.play("ann", "d")
    return evening


def test_a_move_after_the_limit_meets_a_round_that_closed_on_time():
    evening = under_way("ann")
    evening.now += 500_000
    with refused("run_over"):
        evening.play("ann", "d")
    assert closed(evening) == (480, "limit")


def test_a_round_closes_a_minute_after_the_first_win():
    evening = under_way("ann", "bob", "cat")
    evening.wait(10)
    evening.play("ann", *WINNING_LINE)
    evening.wait(50)
    evening.play("bob", *WINNING_LINE)
    evening.wait(100)
    assert closed(evening) == (70, "win")


def test_a_win_never_extends_the_limit():
    evening = Evening("ann", "bob", time_limit=30).deal()
    evening.play("ann", *WINNING_LINE)
    evening.wait(100)
    assert closed(evening) == (30, "limit")


def test_idlers_get_a_countdown_once_somebody_has_ended_and_any_move_cancels_it():
    evening = under_way("ann", "bob")
    evening.wait(100)
    assert evening.room.round.ending.reason == "limit"
    evening.finish("ann")
    assert evening.room.round.ending == (evening.now + 20_000, "idle")
    evening.wait(19)
    evening.play("bob", "d")
    evening.wait(59)
    assert evening.room.round.ending.reason == "limit"
    assert evening.room.round.closes_by == evening.now + 21_000
    evening.wait(300)
    assert closed(evening) == (199, "idle")


def test_a_bot_is_disclosed_as_the_clock_passes_and_its_win_cuts_nothing_short():
    evening = against_a_bot(WINNING_LINE, every_ms=1000)
    evening.wait(10.5)
    assert evening.room.run_of("bot-1").game.moves == WINNING_LINE[:10]
    evening.wait(400)
    assert evening.places[0] == ("bot-1", 1, 52, 1000 * len(WINNING_LINE))
    assert evening.room.round.ending.reason == "limit"
    assert evening.refolded() == evening.room


def test_a_bot_holds_no_round_open_and_scores_what_it_reaches_by_the_limit():
    limit = len(line_to(20))
    evening = against_a_bot(WINNING_LINE, every_ms=1000, time_limit=limit)
    evening.finish("ann")
    assert closed(evening) == (0, "done")
    assert evening.places[0] == ("bot-1", 1, 20, 1000 * limit)


def test_a_dropped_link_gets_three_minutes_before_it_counts_as_idle():
    evening = under_way("ann", "bob")
    evening.finish("ann")
    evening.wait(10)
    evening.drop("bob")
    evening.wait(300)
    assert closed(evening) == (10 + 180 + 20, "idle")


def test_a_drop_that_is_noticed_during_the_idle_countdown_calls_it_off():
    evening = under_way("ann", "bob")
    evening.finish("ann")
    evening.wait(79)
    evening.drop("bob")
    evening.wait(179)
    evening.join("bob")
    evening.wait(1)
    evening.play("bob", *line_to(5))
    assert evening.places[0] == ("bob", 1, 5, 259_000)
    assert evening.refolded() == evening.room


def test_a_program_that_wins_neither_cuts_a_persons_time_nor_makes_them_idle():
    evening = Evening("ann", public=True)
    evening.join("fast", program=True)
    evening.deal().play("fast", *WINNING_LINE)
    evening.play("ann", "d")
    evening.wait(1000)
    assert closed(evening) == (480, "limit")
    assert [seat.program for seat in evening.lobby.seats] == [False, True]


def test_programs_that_race_each_other_close_their_round_as_people_do():
    evening = Evening("one")
    for program in ("one", "two"):
        evening.join(program, program=True)
    evening.deal().play("one", *WINNING_LINE)
    evening.play("two", "d")
    evening.wait(1000)
    assert closed(evening) == (60, "win")


def test_a_round_out_of_time_takes_moves_that_arrived_in_time_until_it_is_settled():
    evening = Evening("ann", "bob", time_limit=10).deal()
    dealt_at = evening.now
    evening.now += 12_000
    with refused("run_over"):
        evening.play("bob", *line_to(5))
    evening.join("bob")
    assert evening.room.phase == "racing"
    evening.now = dealt_at + 9_900
    evening.play("ann", *line_to(3))
    evening.wait(3)
    assert (closed(evening), evening.places[0]) == ((10, "limit"), ("ann", 1, 3, 9_900))
    assert evening.refolded() == evening.room


def test_coming_back_after_the_idle_countdown_has_run_out_does_not_reopen_the_round():
    evening = under_way("ann", "bob")
    evening.finish("ann")
    evening.now += 81_000
    evening.join("bob")
    evening.wait(0)
    assert closed(evening) == (80, "idle")
