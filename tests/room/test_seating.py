from contextlib import suppress

import pytest
from msgspec.structs import replace

from canfield_race.room import deadlines, views
from canfield_race.room.apply import apply
from canfield_race.room.commands import CountWatchers, Disconnect, ForgetReplica, Join
from canfield_race.room.decide import decide
from canfield_race.room.room import SocketId
from canfield_race.room.round import standings
from canfield_race.wire import limits
from canfield_race.wire.errors import Refusal
from canfield_race.wire.from_client import AddBot, Configure, Leave, Mute, Ready, Remove, Say, Start
from tests.games import line_to
from tests.room.evening import NOON, Evening, refused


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
    evening.play("bob", "d", "u")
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


def test_a_room_seats_100_and_then_only_in_place_of_someone_away():
    evening = Evening(*(f"p{n}" for n in range(100)))
    with refused("room_full"):
        evening.join("late")
    evening.drop("p5")
    evening.wait(60)
    evening.join("late")
    assert (len(evening.room.seats), "p5" in evening.room.seats) == (100, False)


def test_a_full_or_locked_room_gives_its_watch_code_but_not_to_someone_removed():
    evening = Evening(*(f"p{n}" for n in range(limits.SEATS)))
    evening.room = replace(evening.room, watch_code="looking")

    def offered(player, code):
        with refused(code) as refusal:
            evening.join(player)
        return refusal.value.params.get("watch_code")

    assert offered("late", "room_full") == "looking"
    evening.say("p0", Configure(locked=True))
    evening.say("p0", Remove(player="p1"))
    assert offered("late", "room_locked") == "looking"
    assert offered("p1", "removed") is None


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


def test_a_muted_player_is_passed_over_as_host_and_can_speak_if_nobody_else_is_left():
    evening = Evening("ann", "bob", "cat")
    evening.say("ann", Mute(player="bob"))
    evening.say("ann", Leave())
    assert evening.room.host == "cat"
    evening.say("cat", Leave())
    evening.say("bob", Say(text="anyone?"))
    assert (evening.lobby.host, evening.lobby.muted) == ("bob", ())
    evening.join("ann")
    assert evening.lobby.muted == ("bob",)


def test_a_seat_is_shown_as_removable_exactly_when_the_host_can_remove_it():
    for player in ("ann", "bob", "cat", "bot-1"):
        evening = Evening("ann", "bob", "cat", bots=[{}])
        evening.deal().say("ann", Leave())
        [seat] = [seat for seat in evening.lobby.seats if seat.player == player]
        with suppress(Refusal):
            evening.say("bob", Remove(player=player))
        assert seat.removable == (player not in evening.room.seats) == (player == "cat")


def test_a_tab_that_reconnects_leaves_the_seat_to_a_tab_that_has_taken_it():
    evening = Evening("ann")
    evening.do(Join("ann", "ann", SocketId("here", 1, "laptop")))
    with refused("taken_over"):
        evening.do(Join("ann", "ann", SocketId("here", 2, "phone"), reconnecting=True))
    evening.do(Join("ann", "ann", SocketId("here", 3, "laptop"), reconnecting=True))
    evening.drop("ann")
    evening.do(Join("ann", "ann", SocketId("here", 4, "phone"), reconnecting=True))
    assert evening.room.seats["ann"].socket.tab == "phone"


def test_there_is_a_way_back_to_a_room_until_the_player_leaves_it():
    evening = Evening("ann", "bob")
    evening.drop("bob")
    evening.wait(3600)
    assert views.way_back(evening.room, "bob").others == ("ann",)
    evening.join("bob")
    evening.deal().drop("bob")
    assert views.way_back(evening.room, "bob").racing
    evening.join("bob")
    evening.say("bob", Leave())
    assert views.way_back(evening.room, "bob") is None
    assert views.way_back(evening.room, "stranger") is None


def test_there_is_a_way_back_to_practice_while_it_is_open():
    evening = Evening("ann", practice=True)
    evening.supply()
    evening.drop("ann")
    evening.wait(3600)
    assert views.way_back(evening.room, "ann").racing
    evening.join("ann")
    evening.finish("ann")
    assert views.way_back(evening.room, "ann") is None


def marks(evening):
    return {place.player: place.mark for place in standings(evening.room.round.runs.values())}


def test_a_racer_keeps_their_mark_all_evening_and_a_newcomer_gets_a_free_one():
    evening = Evening("ann", "bob", "cat", "dan").deal()
    assert marks(evening) == {"ann": 1, "bob": 2, "cat": 3, "dan": 4}
    evening.say("ann", Remove(player="bob"))
    evening.join("eve")
    evening.say("cat", Leave())
    evening.finish("ann", "dan")
    assert marks(evening) == {"ann": 1, "bob": 2, "cat": 3, "dan": 4}

    evening.deal()
    assert marks(evening) == {"ann": 1, "eve": 2, "dan": 4}
    evening.join("cat")
    evening.finish("ann", "dan", "eve")
    evening.deal()
    assert marks(evening) == {"ann": 1, "eve": 2, "cat": 3, "dan": 4}
    assert evening.refolded() == evening.room


def test_a_dead_process_is_forgotten_at_its_own_time_after_the_clock_is_set_back():
    evening = Evening("ann", "bob")
    room = evening.room
    room = apply(room, deadlines.clock_step(room, room.at - 600_000, -600_000))
    after = decide(room, ForgetReplica("here", evening.room.at), room.at).room
    assert after.at == room.at
    assert room.connected
    assert not after.connected
