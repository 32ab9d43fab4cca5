"""What a room's maker, a group's guest and a muted or banned player may still do in a room."""

import pytest

from canfield_race.room import views
from canfield_race.room.commands import Ban, FromSpectator, Join, RenamePlayer, SetMembers
from canfield_race.wire import from_client as said
from tests.room.evening import Evening, refused
from tests.room.test_group_room import club


def only_members(evening, *members):
    evening.do(SetMembers(dict.fromkeys(members, 1500), frozenset()))


def names_of(evening, player):
    lines = [remark.line for remark in evening.room.chat]
    return {each.name for each in (*evening.lobby.seats, *lines) if each.player == player}


def test_no_later_host_can_remove_the_rooms_maker():
    evening = Evening("ann", "bob", "cat")
    evening.say("ann", said.HandOver(player="bob"))
    evening.say("bob", said.HandOver(player="cat"))
    assert [seat.player for seat in evening.lobby.seats if seat.removable] == ["bob"]
    with refused("cannot_remove"):
        evening.say("cat", said.Remove(player="ann"))
    assert evening.refolded() == evening.room


def test_a_maker_who_has_left_the_group_is_removed_like_any_guest():
    evening = club("ann", "bob")
    only_members(evening, "bob")
    assert [seat.guest for seat in evening.lobby.seats] == [True, False]
    evening.say("bob", said.Remove(player="ann"))
    with refused("removed"):
        evening.join("ann")
    evening.say("bob", said.Leave())
    assert views.invitation(evening.room).host is None
    evening.join("bob")
    assert evening.deal().room.is_racing("bob")


@pytest.mark.parametrize(("gone", "stays"), [("ann", "bob"), ("bob", "ann")])
def test_a_lock_keeps_out_whoever_left_the_group_while_away(gone, stays):
    evening = club("ann", "bob")
    evening.drop(gone)
    only_members(evening, stays)
    evening.say(stays, said.Configure(locked=True))
    with refused("room_locked"):
        evening.join(gone)


def test_whoever_was_handed_the_room_stops_hosting_when_they_leave_the_group():
    evening = club("ann", "bob")
    evening.say("ann", said.HandOver(player="bob"))
    only_members(evening, "ann")
    assert evening.room.host == "ann"


def test_a_guest_who_hosts_runs_the_races_but_not_the_groups_door():
    evening = club("ann", "bob", "guest")
    evening.say("ann", said.Configure(locked=True))
    only_members(evening, "bob")
    evening.say("bob", said.Leave())
    for command in (
        said.Configure(public=True),
        said.Configure(locked=False),
        said.Mute(player="bob"),
        said.HandOver(player="guest"),
    ):
        with refused("members_only"):
            evening.say("ann", command)
    evening.say("ann", said.Configure(time_limit=60, public=False))
    assert evening.deal().room.is_racing("guest")


def test_a_stand_in_who_is_muted_later_is_passed_over():
    evening = Evening("ann", "bob", "cat", "dan")
    evening.say("ann", said.Leave())
    evening.say("bob", said.HandOver(player="dan"))
    evening.join("ann")
    evening.say("ann", said.Mute(player="dan"))
    evening.say("ann", said.Leave())
    assert evening.room.host == "bob"


@pytest.mark.parametrize("player", ["bob", "fan"])
def test_only_the_operator_renames_a_muted_player(player):
    evening = Evening("ann", "bob")
    evening.do(FromSpectator(player, player, said.Say(text="boo")))
    evening.say("ann", said.Mute(player=player))
    evening.do(RenamePlayer(player, "Insult"))
    evening.do(Join(player, "Insult", evening.new_socket()))
    evening.say(player, said.Rename(name="Insult"))
    assert names_of(evening, player) == {player}
    evening.do(RenamePlayer(player, "Polite", by_operator=True))
    assert names_of(evening, player) == {"Polite"}


def test_a_removed_player_is_told_so_and_not_that_they_are_muted():
    evening = Evening("ann", "bob")
    evening.say("ann", said.Remove(player="bob"))
    with refused("removed"):
        evening.do(FromSpectator("bob", "bob", said.Say(text="hello?")))


def test_nobody_waits_for_a_banned_host_who_hosts_again_once_the_ban_is_lifted():
    evening = Evening("ann", "bob").deal()
    evening.do(Ban("ann", True))
    assert (evening.room.host, evening.room.is_racing("ann")) == ("bob", False)
    evening.do(Ban("ann", False))
    evening.join("ann")
    assert evening.room.host == "ann"
