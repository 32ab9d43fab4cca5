"""Who starts a round, and who gets cards."""

from datetime import date

import pytest

from canfield_race.engine.moves import Script
from canfield_race.features.records.rules import record_of
from canfield_race.room import new_rooms
from canfield_race.room.commands import Reserve
from canfield_race.room.round import DailyTerms, Deal
from canfield_race.wire.from_client import AddBot, Configure, Leave, Mute, Ready, Remove, Start
from canfield_race.wire.lobby import NewRoom
from canfield_race.wire.players import Player
from tests.games import DECK, line_to
from tests.room.evening import NOON, Evening, refused

ANN = Player(id="ann", name="ann")


def racers(evening):
    assert evening.room.phase == "racing"
    return list(evening.room.round.runs)


def after_a_round(*players, **options):
    evening = Evening(*players, **options).deal()
    evening.finish(*players)
    evening.supply()
    return evening


def quick(*others):
    evening = Evening("ann", *others, room=new_rooms.quick_race(ANN, NOON))
    evening.supply()
    return evening


def test_one_ready_person_starts_nothing():
    evening = Evening("ann", public=True)
    evening.supply()
    evening.ready("ann")
    evening.wait(600)
    assert evening.room.phase == "lobby"


def test_a_start_waits_for_the_deal_and_then_counts_down_in_full():
    evening = Evening("ann", start=True)
    evening.wait(10)
    assert evening.room.phase == "lobby"
    evening.supply()
    assert evening.room.round.starts_at == evening.now + 3000


def test_those_who_are_ready_wait_ten_seconds_for_someone_whose_link_has_dropped():
    evening = after_a_round("ann", "bob", "cat")
    evening.drop("cat")
    evening.ready("ann", "bob")
    evening.wait(9)
    assert evening.room.phase == "results"
    evening.wait(1)
    evening.wait(3)
    assert racers(evening) == ["ann", "bob"]


def test_friends_wait_for_someone_who_is_there_and_not_ready():
    evening = after_a_round("ann", "bob", "cat")
    evening.ready("bob", "cat")
    evening.wait(600)
    assert (evening.room.phase, evening.lobby.deadline) == ("results", None)


def test_friends_can_hurry_a_rematch_only_if_their_host_is_not_ready():
    evening = after_a_round("ann", "bob", "cat", "dan")
    evening.ready("ann", "bob", "cat")
    assert not evening.lobby.can_hurry
    with refused("not_host"):
        evening.say("bob", Start())
    evening.say("ann", Ready(ready=False))
    assert evening.lobby.can_hurry
    with refused("not_host"):
        evening.say("dan", Start())
    evening.say("bob", Start())
    assert not evening.lobby.can_hurry
    assert evening.lobby.deadline == evening.now + 30_000
    evening.wait(30)
    evening.wait(3)
    assert (racers(evening), evening.room.hurried) == (["bob", "cat"], False)


def test_the_lobby_says_whether_a_round_starts_once_its_racers_are_ready():
    assert not Evening("ann", "bob").lobby.starts_when_ready
    assert not Evening("ann", public=True).lobby.starts_when_ready
    assert Evening("ann", "bob", public=True).lobby.starts_when_ready
    assert after_a_round("ann", "bob").lobby.starts_when_ready


def test_two_ready_strangers_start_a_countdown_and_an_idle_host_sits_out():
    evening = Evening("ann", "bob", "cat", "dan", public=True)
    evening.supply()
    evening.ready("bob", "cat")
    assert evening.lobby.deadline == evening.now + 30_000
    evening.wait(29)
    evening.ready("dan")
    evening.wait(1)
    evening.wait(3)
    assert racers(evening) == ["bob", "cat", "dan"]
    evening.finish("bob", "cat", "dan")
    assert (evening.room.seats["ann"].rounds, evening.room.seats["ann"].bankroll) == (0, 0)


def test_the_strangers_countdown_stops_with_one_ready_and_is_skipped_with_all():
    evening = Evening("ann", "bob", "cat", public=True)
    evening.supply()
    evening.ready("bob", "cat")
    evening.say("cat", Ready(ready=False))
    evening.wait(60)
    assert (evening.room.phase, evening.lobby.starting) == ("lobby", None)
    evening.ready("cat", "ann")
    assert evening.room.phase == "countdown"


def test_two_ready_programs_make_no_person_sit_out():
    evening = Evening("ann", public=True)
    evening.supply()
    for program in ("one", "two"):
        evening.join(program, program=True)
        evening.ready(program)
    evening.wait(60)
    assert evening.room.phase == "lobby"


@pytest.mark.parametrize("going", [Evening.drop, lambda evening, who: evening.say(who, Leave())])
@pytest.mark.parametrize("in_the_countdown", [False, True])
def test_whoever_is_not_there_for_the_cards_is_not_dealt_in_charged_or_waited_for(
    going, in_the_countdown
):
    evening = Evening("ann", "bob")
    evening.supply()
    if not in_the_countdown:
        going(evening, "bob")
    evening.say("ann", Start())
    if in_the_countdown:
        going(evening, "bob")
    evening.wait(3)
    assert racers(evening) == ["ann"]
    evening.finish("ann")
    assert (evening.room.phase, evening.room.seats["bob"].bankroll) == ("results", 0)


def test_a_reload_during_the_countdown_costs_nothing():
    evening = Evening("ann", "bob")
    evening.supply()
    evening.drop("bob")
    evening.say("ann", Start())
    evening.wait(2)
    evening.join("bob")
    evening.wait(1)
    assert racers(evening) == ["ann", "bob"]


def test_a_rematch_that_is_called_off_goes_back_to_the_results_and_keeps_its_deal():
    evening = after_a_round("ann", "bob")
    first, deal = record_of(evening.room), evening.room.deal
    evening.ready("ann", "bob")
    evening.say("bob", Leave())
    evening.wait(3)
    assert (record_of(evening.room), evening.room.deal) == (first, deal)
    evening.join("bob")
    evening.ready("bob")
    evening.wait(3)
    assert (racers(evening), evening.room.round.number) == (["ann", "bob"], 2)
    assert evening.refolded() == evening.room


@pytest.mark.parametrize("kind", ["challenge", "daily"])
def test_leaving_during_the_countdown_spends_no_attempt(kind):
    deal = Deal("again", DECK, "salt", "hush", "easy", True)
    if kind == "daily":
        terms = DailyTerms(date(2027, 1, 15), NOON + 300_000, NOON + 1_503_000)
        room = new_rooms.daily(ANN, Deal("day", DECK, "", "", "easy", False, daily=terms), NOON)
    else:
        record = record_of(after_a_round("bob").room)
        room = new_rooms.against_ghost(ANN, "challenge", record, record.runs[0], deal, NOON)
    evening = Evening("ann", room=room)
    evening.say("ann", Start())
    evening.say("ann", Leave())
    evening.wait(100)
    assert evening.room.round is None
    evening.join("ann")
    assert evening.room.phase == ("lobby" if kind == "daily" else "countdown")
    if kind == "challenge":
        assert evening.room.run_of("ghost-bob").script is not None


def test_inherited_moves_keep_their_times_and_the_clock_carries_on_from_them():
    moves = line_to(14)
    head_start = Script(moves, tuple(2000 * (n + 1) for n in range(len(moves))))
    deal = Deal("again", DECK, "salt", "hush", "easy", True)
    room = new_rooms.as_requested(ANN, NewRoom(practice=True), deal, head_start, NOON)
    evening = Evening("ann", room=room)
    assert evening.places == [("ann", 1, 14, 2000 * len(moves))]
    evening.wait(5)
    evening.play("ann", *line_to(15)[len(moves) :])
    assert evening.places == [("ann", 1, 15, 2000 * len(moves) + 5000)]
    assert evening.room.round.inherited == len(moves)


def test_a_quick_race_starts_by_itself_after_a_moment_for_more_to_join():
    evening = quick()
    evening.wait(30)
    evening.join("bob")
    evening.wait(3)
    evening.join("cat")
    evening.wait(1)
    assert list(evening.room.round.runs) == ["ann", "bob", "cat"]
    assert evening.room.round.watch == "fair"


@pytest.mark.parametrize("seconds", [2, 5], ids=["gathering", "countdown"])
def test_a_quick_race_whose_rival_leaves_before_the_cards_goes_back_to_waiting(seconds):
    evening = quick("bob")
    evening.wait(seconds)
    evening.say("bob", Leave())
    evening.wait(60)
    assert (evening.room.phase, evening.lobby.starting) == ("lobby", None)
    evening.join("cat")
    evening.wait(4)
    evening.wait(3)
    assert racers(evening) == ["ann", "cat"]


def test_a_quick_race_holds_eight_seats_and_frees_those_that_nobody_takes():
    evening = quick()
    for n in range(7):
        evening.do(Reserve(f"p{n}", "Asker"))
    with refused("room_full"):
        evening.do(Reserve("late", "Late"))
    with refused("room_full"):
        evening.join("late")
    evening.wait(5)
    evening.join("late")
    assert [seat.player for seat in evening.room.present] == ["ann", "late"]


@pytest.mark.parametrize(
    "message",
    [Start(), Configure(public=False), AddBot(), Remove(player="bob"), Mute(player="bob")],
)
def test_nobody_is_host_of_a_quick_race(message):
    evening = quick("bob")
    assert evening.lobby.host is None
    with refused("not_host"):
        evening.say("ann", message)


def test_a_program_is_kept_out_of_a_quick_race():
    with refused("people_only"):
        quick().join("fast", program=True)
