import msgspec
import pytest
from msgspec.structs import replace

from canfield_race.features.profiles.rules import results_of
from canfield_race.features.records.rules import record_of
from canfield_race.room import new_rooms
from canfield_race.room.room import RoomSettings
from canfield_race.wire.from_client import Configure
from canfield_race.wire.players import Player
from tests.room.evening import NOON, Evening
from tests.room.test_group_room import club


@pytest.mark.parametrize(
    ("made_with", "changes", "second_chances"),
    [
        ({}, [], True),
        ({"public": True}, [], False),
        ({}, [{"public": True}], False),
        ({"public": True}, [{"public": False}, {"grade": "hard"}], True),
        ({"second_chances": False}, [{"public": True}, {"public": False}], False),
        ({}, [{"second_chances": True}, {"public": True}], True),
    ],
)
def test_they_come_with_privacy_until_the_host_chooses(made_with, changes, second_chances):
    evening = Evening("ann", **made_with)
    for options in changes:
        evening.say("ann", Configure(**options))
    assert evening.lobby.settings.second_chances is second_chances


def test_a_groups_room_has_them_while_it_is_private():
    evening = club("ann")
    assert evening.lobby.settings.second_chances
    evening.say("ann", Configure(public=True))
    assert not evening.lobby.settings.second_chances


def test_a_quick_race_has_none():
    assert not new_rooms.quick_race(Player(id="ann", name="ann"), NOON).settings.rules.restart


def test_a_room_stored_before_they_were_the_default_stays_without():
    stored = msgspec.json.decode('{"grade": "easy"}', type=RoomSettings)
    evening = Evening("ann", room=replace(Evening().room, settings=stored))
    evening.say("ann", Configure(time_limit=300))
    assert not evening.lobby.settings.second_chances


def test_only_a_run_that_restarted_is_left_out_of_personal_bests():
    evening = Evening("ann", "bob").deal()
    evening.play("ann", "3f", "s")
    evening.play("bob", "3f")
    evening.finish("ann", "bob")
    results = dict(results_of(record_of(evening.room)))
    assert (results["ann"].cards, results["ann"].fresh, results["bob"].fresh) == (2, False, True)
