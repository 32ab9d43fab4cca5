"""The rules by which a group's room differs from any other."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from canfield_race.features.matches.rules import match_record
from canfield_race.room import new_rooms
from canfield_race.room.commands import SetMembers
from canfield_race.room.teams import line_up
from canfield_race.wire import from_client as said
from canfield_race.wire.players import Player
from tests.games import line_to
from tests.room.evening import NOON, Evening, refused


def club(*present, **ratings):
    """The first who is present has made the room. Without ratings, Ann and Bob are the members."""
    host = Player(id=present[0], name=present[0])
    evening = Evening(*present, room=new_rooms.for_group(host, "group", "Tea", None, NOON))
    evening.do(SetMembers(ratings or {"ann": 1500, "bob": 1500}, frozenset()))
    return evening


def teams_of(evening):
    teams = line_up(evening.room)
    return sorted("".join(sorted(p for p in teams if teams[p] == t)) for t in set(teams.values()))


def test_neither_a_lock_nor_the_host_keeps_a_member_out():
    evening = club("ann", "guest")
    evening.say("ann", said.Configure(locked=True))
    evening.join("bob")
    with refused("room_locked"):
        evening.join("stranger")
    with refused("cannot_remove"):
        evening.say("ann", said.Remove(player="bob"))
    evening.say("ann", said.Remove(player="guest"))
    with refused("removed"):
        evening.join("guest")
    evening.do(SetMembers({"ann": 1500, "guest": 1500}, frozenset()))
    evening.join("guest")
    assert evening.refolded() == evening.room


def test_a_member_stands_in_for_the_host_before_a_guest_does():
    evening = club("ann", "guest", "bob")
    evening.say("ann", said.Leave())
    assert evening.room.host == "bob"


def test_whoever_leaves_the_group_stops_hosting_unless_they_are_handed_the_room():
    evening = club("ann", "bob")
    evening.do(SetMembers({"bob": 1500}, frozenset()))
    assert evening.room.host == "bob"
    evening.say("bob", said.HandOver(player="ann"))
    assert evening.room.host == "ann"


@pytest.mark.parametrize(("gone", "stays"), [("ann", "bob"), ("bob", "ann")])
def test_removal_from_the_group_ends_a_run_and_a_seat_even_for_the_host(gone, stays):
    evening = club("ann", "bob").deal()
    evening.do(SetMembers({stays: 1500}, frozenset({gone})))
    assert not evening.room.is_racing(gone)
    assert [seat.player for seat in evening.room.connected] == [evening.room.host] == [stays]
    with refused("removed"):
        evening.join(gone)
    events = len(evening.log)
    evening.do(SetMembers({stays: 1500}, frozenset({gone})))
    assert len(evening.log) == events


def test_a_round_outside_any_match_is_stored_as_one_if_two_people_raced():
    evening = club("ann")
    evening.say("ann", said.AddBot())
    evening.deal().finish("ann")
    assert match_record(evening.room) is None

    evening.join("guest")
    records = []
    for _ in range(2):
        evening.deal().play("guest", *line_to(3))
        evening.finish("ann", "guest")
        records.append(match_record(evening.room))
    assert [(r.group, r.match.rounds, r.match.over) for r in records] == [("group", 1, True)] * 2
    assert records[0].match.id != records[1].match.id
    assert evening.room.shown_match is None


def test_a_match_against_bots_alone_is_not_the_groups():
    evening = club("ann")
    evening.say("ann", said.AddBot())
    evening.say("ann", said.Configure(rounds=1))
    evening.deal().finish("ann")
    assert match_record(evening.room).group is None


@pytest.mark.parametrize(
    ("ratings", "expected"),
    [
        ({"a": 1800, "b": 1400, "c": 1600, "d": 1200}, ["ad", "bc"]),
        ({"a": 1500, "b": 1700, "c": 1300}, ["a", "bc"]),
        ({"a": 1500, "b": 1500, "c": 1500}, ["ac", "b"]),
    ],
)
def test_ratings_even_out_the_teams_means(ratings, expected):
    evening = club(*ratings, **ratings)
    evening.say("a", said.Configure(rounds=3, teams=2))
    assert teams_of(evening) == expected


def test_the_hosts_choices_come_first_and_new_ratings_move_nobody_who_has_played():
    evening = club(*"abcd", a=1800, b=1700, c=1400, d=1100)
    evening.say("a", said.Configure(rounds=3, teams=2))
    evening.say("a", said.ConfigureSeat(player="b", team=1))
    evening.say("a", said.ConfigureSeat(player="a", team=2))
    assert teams_of(evening) == ["ac", "bd"]
    evening.deal().finish(*"abcd")
    evening.do(SetMembers({"a": 1900, "b": 1000, "c": 1900, "d": 1000}, frozenset()))
    assert teams_of(evening) == ["ac", "bd"]


@given(st.lists(st.integers(900, 2100), min_size=4, max_size=12), st.integers(2, 4))
def test_sizes_stay_even_whatever_the_ratings(ratings, teams):
    members = dict(zip("abcdefghijkl", ratings, strict=False))
    evening = club(*members, **members)
    evening.say("a", said.Configure(rounds=1, teams=teams))
    sizes = Counter(line_up(evening.room).values())
    assert (len(sizes), sizes.total()) == (teams, len(members))
    assert max(sizes.values()) - min(sizes.values()) <= 1
