"""Rooms that nobody served for a while, and clocks that are set."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from canfield_race.room import deadlines
from canfield_race.room.apply import apply
from canfield_race.room.commands import Disconnect, Resume
from canfield_race.room.deadlines import is_unattended
from canfield_race.wire.from_client import EndRound, Start
from tests.games import WINNING_LINE, line_to
from tests.room.evening import NOON, Evening, refused
from tests.room.test_deadlines import closed, under_way

MINUTE_MS, DAY_S = 60_000, 24 * 3600


def crash(evening, seconds):
    """The server dies with its sockets in the log, and is back after this long."""
    evening.now += round(seconds * 1000)
    evening.do(Resume(evening.now - evening.room.skew, afresh=True))


def cut_off(evening, *players):
    for player in players:
        evening.do(Disconnect(player, evening.room.seats[player].socket, cut_off=True))


def set_clock(evening, by_ms, seen=True):
    evening.now += by_ms
    skew = evening.room.skew + by_ms * seen
    if step := deadlines.clock_step(evening.room, evening.now, skew):
        evening.room = apply(evening.room, step)
        evening.log.append(step)


def counting_down(*players, **options):
    evening = Evening(*players, **options)
    evening.supply()
    evening.say(players[0], Start())
    return evening


def in_second_countdown():
    evening = under_way("ann", "bob", "cat", rounds=3, format="knockout")
    evening.finish("ann", "bob", "cat")
    evening.supply()
    evening.say("ann", Start())
    assert evening.room.phase == "countdown"
    return evening


@pytest.mark.parametrize("outage_s", [24, 26, 240])
@pytest.mark.parametrize("graceful", [False, True])
def test_an_outage_is_nobodys_idling(outage_s, graceful):
    evening = under_way("ann", "bob")
    evening.play("ann", *line_to(7))
    evening.finish("ann")
    evening.wait(55)
    if graceful:
        cut_off(evening, "ann", "bob")
    crash(evening, outage_s)
    evening.join("ann")
    evening.wait(30)
    evening.join("bob")
    evening.play("bob", *line_to(11))
    evening.finish("bob")
    assert evening.places[0] == ("bob", 1, 11, (55 + outage_s + 30) * 1000)
    assert evening.refolded() == evening.room


def test_an_outage_calls_off_an_idle_countdown_but_an_idler_still_ends_the_round():
    evening = under_way("ann", "bob")
    evening.finish("ann")
    evening.wait(79)
    crash(evening, 5)
    evening.join("bob")
    evening.wait(300)
    assert closed(evening) == (84 + 60 + 20, "idle")


def test_a_first_move_that_met_an_outage_counts():
    evening = Evening("ann", "bob", "cat").deal()
    evening.play("ann", "d")
    crash(evening, 100)
    evening.wait(59)
    evening.play("bob", *line_to(3))
    evening.wait(1)
    assert [run.started for run in evening.room.round.people] == [True, True, False]


@pytest.mark.parametrize(
    ("line", "ending"), [(("d",), (480, "limit")), (WINNING_LINE, (60, "win"))]
)
def test_the_time_limit_and_the_minute_after_a_win_run_through_an_outage(line, ending):
    evening = Evening("ann", "bob", "cat").deal()
    evening.play("ann", *line)
    evening.play("bob", "d")
    crash(evening, 3 * DAY_S)
    assert closed(evening) == ending
    assert [run.started for run in evening.room.round.people] == [True, True, False]
    with refused("run_over"):
        evening.play("bob", "d")


def test_nobody_is_away_for_an_outage():
    evening = Evening("ann", "bob")
    cut_off(evening, "ann", "bob")
    crash(evening, 600)
    evening.join("bob")
    evening.wait(59)
    assert evening.room.host == "ann"
    evening.wait(1)
    assert evening.room.host == "bob"


def test_a_room_that_another_process_has_served_since_is_left_alone():
    evening = under_way("ann", "bob")
    before = evening.room
    evening.do(Resume(evening.now - 1, afresh=True))
    assert evening.room == before


def test_a_deadline_that_passed_beside_open_sockets_shows_that_nobody_served_the_room():
    evening = under_way("ann", "bob")
    evening.finish("ann")
    assert not is_unattended(evening.room, evening.now + 61_000)
    assert is_unattended(evening.room, evening.now + 63_000)
    evening.drop("ann")
    evening.drop("bob")
    assert not is_unattended(evening.room, evening.now + 600_000)


def test_a_deal_waits_for_a_racer_whose_server_has_stopped():
    evening = in_second_countdown()
    evening.wait(2.55)
    cut_off(evening, "ann")
    evening.wait(0.45)
    evening.wait(0.08)
    evening.join("ann")
    evening.wait(2.92)
    assert (evening.room.phase, evening.room.round.starts_at) == ("racing", evening.now)
    assert list(evening.room.round.runs) == ["ann", "bob", "cat"]
    assert evening.refolded() == evening.room


@pytest.mark.parametrize("outage_s", [2, 8, DAY_S])
def test_after_a_crash_in_a_countdown_the_clock_starts_once_everybody_is_back(outage_s):
    evening = counting_down("ann", "bob")
    crash(evening, outage_s)
    evening.join("ann")
    evening.wait(3)
    evening.wait(1)
    evening.join("bob")
    assert evening.room.phase == "countdown"
    evening.wait(2)
    assert (evening.room.round.starts_at, list(evening.room.round.runs)) == (
        evening.now,
        ["ann", "bob"],
    )
    assert evening.room.round.first_move_by == evening.now + MINUTE_MS


def test_a_race_goes_on_without_somebody_who_does_not_come_back():
    evening = counting_down("ann", "bob")
    cut_off(evening, "bob")
    for _ in range(4):
        evening.wait(3)
    assert (evening.room.phase, list(evening.room.round.runs)) == ("racing", ["ann"])


def test_a_match_waits_for_its_host_rather_than_go_on_without_those_who_were_cut_off():
    evening = in_second_countdown()
    crash(evening, 3600)
    evening.join("ann")
    for _ in range(10):
        evening.wait(3)
    assert (evening.room.phase, evening.room.pause_ends_at) == ("results", None)
    evening.say("ann", Start())
    evening.wait(3)
    assert evening.room.phase == "racing"


def test_no_card_is_dealt_to_a_socket_that_died_with_its_server():
    evening = counting_down("ann")
    crash(evening, 5)
    for _ in range(4):
        evening.wait(3)
    assert (evening.room.phase, evening.room.deal.id) == ("lobby", "deal-1")


STEPS_MS = st.sampled_from([0, 900, -900, -20 * MINUTE_MS, 2 * DAY_S * 1000, -NOON // 4])


@given(st.lists(STEPS_MS, min_size=6, max_size=6).filter(lambda steps: sum(steps) > -NOON))
def test_setting_the_clock_changes_no_time_in_a_match(steps):
    def play(steps):
        evening, steps, seen = counting_down("ann", "bob", "cat", rounds=3), iter(steps), []

        def wait(seconds):
            set_clock(evening, next(steps))
            evening.wait(seconds)
            seen.append((evening.room.phase, evening.places, evening.room.seats["cat"].away))

        wait(3)
        evening.play("ann", *line_to(3))
        evening.drop("cat")
        wait(17)
        evening.play("bob", *line_to(5))
        evening.say("ann", EndRound())
        wait(9)
        wait(1)
        evening.supply()
        wait(19)
        wait(1)
        assert evening.refolded() == evening.room
        return seen

    assert play(steps) == play([0] * 6)


def test_a_room_that_is_ahead_of_a_clock_that_nobody_saw_set_goes_on_from_its_latest_event():
    evening = under_way("ann")
    evening.wait(10)
    evening.play("ann", "d", "u")
    set_clock(evening, -20 * MINUTE_MS, seen=False)
    evening.wait(7)
    evening.play("ann", *line_to(3))
    assert evening.places == [("ann", 1, 3, 17_000)]
