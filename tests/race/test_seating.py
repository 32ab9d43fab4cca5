import pytest

from canfield_race.race import openings
from canfield_race.race.commands import CountWatchers, Disconnect, ForgetReplica
from canfield_race.wire.from_client import AddBot, Configure, Mute, Ready, Remove, Start
from canfield_race.wire.http import Player
from tests.games import line_to
from tests.race.evening import NOON, Evening, refused


def test_four_friends_arriving_over_two_minutes_all_get_into_the_first_round():
    evening = Evening("ann")
    evening.supply()
    evening.say("ann", Ready())
    for friend in ("bob", "cat", "dan"):
        evening.wait(40)
        evening.join(friend)
        evening.say(friend, Ready())
        assert evening.room.phase == "lobby"
    assert list(evening.deal().room.round.runs) == ["ann", "bob", "cat", "dan"]


def test_a_later_round_starts_when_two_or_more_are_present_and_all_are_ready():
    evening = Evening("ann", "bob", "cat").deal()
    evening.finish("ann", "bob", "cat")
    evening.supply()
    evening.drop("cat")
    evening.say("ann", Ready())
    evening.say("bob", Ready())
    evening.wait(59)
    assert evening.room.phase == "results"
    evening.wait(1)
    assert (evening.room.phase, list(evening.room.round.runs)) == ("countdown", ["ann", "bob"])


def test_one_ready_person_starts_nothing():
    evening = Evening("ann", public=True)
    evening.supply()
    evening.say("ann", Ready())
    evening.wait(600)
    assert evening.room.phase == "lobby"


def test_a_start_waits_for_the_deal_and_then_counts_down_in_full():
    evening = Evening("ann", start=True)
    evening.wait(10)
    assert evening.room.phase == "lobby"
    evening.supply()
    assert evening.room.round.starts_at == evening.now + 3000


def test_a_latecomer_is_seated_for_the_next_round():
    evening = Evening("ann").deal()
    evening.join("bob")
    assert evening.room.run_of("bob") is None
    evening.finish("ann")
    assert list(evening.deal().room.round.runs) == ["ann", "bob"]


def test_hosting_passes_on_while_the_creator_is_away():
    evening = Evening("ann", "bob", "cat")
    evening.drop("ann")
    evening.wait(59)
    assert evening.room.host == "ann"
    evening.wait(1)
    assert evening.room.host == "bob"
    with refused("cannot_remove"):
        evening.say("bob", Remove(player="ann"))
    evening.join("ann")
    assert evening.room.host == "ann"


def test_being_away_never_ends_a_run():
    evening = Evening("ann", "bob").deal()
    evening.drop("bob")
    evening.wait(200)
    evening.join("bob")
    evening.play("bob", *line_to(2))
    assert evening.places[0] == ("bob", 1, 2, 200_000)


def test_an_old_socket_closing_does_not_disconnect_the_new_one():
    evening = Evening("ann")
    old = evening.room.seats["ann"].socket
    evening.join("ann")
    evening.do(Disconnect("ann", old))
    assert evening.room.seats["ann"].socket is not None


def test_a_dead_process_leaves_its_seats_from_when_it_was_last_seen():
    evening = Evening("ann")
    evening.do(CountWatchers("here", 7))
    evening.wait(61)
    evening.do(ForgetReplica("here", NOON))
    assert (evening.room.seats["ann"].away, evening.room.watchers) == (True, {})


@pytest.mark.parametrize(
    "message", [Start(), Configure(locked=True), AddBot(), Remove(player="cat"), Mute(player="cat")]
)
def test_only_the_host_hosts(message):
    with refused("not_host"):
        Evening("ann", "bob", "cat").say("bob", message)


def test_a_locked_room_takes_back_its_own():
    evening = Evening("ann", "bob")
    evening.say("ann", Configure(locked=True))
    evening.drop("bob")
    evening.join("bob")
    with refused("room_locked"):
        evening.join("cat")


def test_a_room_seats_32_and_then_only_in_place_of_someone_away():
    evening = Evening(*(f"p{n}" for n in range(32)))
    with refused("room_full"):
        evening.join("late")
    evening.drop("p5")
    evening.wait(60)
    evening.join("late")
    assert (len(evening.room.seats), "p5" in evening.room.seats) == (32, False)


def test_someone_removed_mid_round_keeps_their_score_and_holds_nothing_up():
    evening = Evening("ann", "bob").deal()
    evening.play("bob", *line_to(3))
    evening.finish("ann")
    evening.say("ann", Remove(player="bob"))
    assert (evening.room.phase, evening.places[0]) == ("results", ("bob", 1, 3, 0))


def test_settings_change_only_between_rounds_but_the_lock_at_any_time():
    evening = Evening("ann").deal()
    evening.say("ann", Configure(locked=True))
    with refused("round_running"):
        evening.say("ann", Configure(time_limit=60))


def test_a_new_grade_discards_the_prepared_deal():
    evening = Evening("ann")
    evening.supply()
    evening.say("ann", Configure(grade="easy"))
    assert evening.room.deal is not None
    evening.say("ann", Configure(grade="hard"))
    assert evening.room.deal is None


def test_practice_has_one_seat_no_countdown_and_no_end():
    evening = Evening("ann", practice=True)
    evening.supply()
    assert evening.room.phase == "racing"
    evening.wait(80_000)
    assert evening.room.phase == "racing"
    with refused("solo_room"):
        evening.join("bob")
    evening.finish("ann")
    with refused("fixed_setting"):
        evening.say("ann", Configure(public=True))


def test_a_quick_race_starts_by_itself_after_a_moment_for_more_to_join():
    evening = Evening("ann", room=openings.quick_race(Player(id="ann", name="ann"), NOON))
    evening.supply()
    evening.wait(30)
    evening.join("bob")
    evening.wait(3)
    evening.join("cat")
    evening.wait(1)
    assert list(evening.room.round.runs) == ["ann", "bob", "cat"]
    assert evening.room.round.watch == "after"
