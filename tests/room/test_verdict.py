"""The room, its tally, the record and each player's result agree on who won."""

import json

import pytest

from canfield_race.features.profiles.rules import results_of
from canfield_race.features.records.rules import record_of
from canfield_race.room.views import whole_room
from canfield_race.room.visibility import HeldBoards, visibility
from canfield_race.wire.from_client import Remove
from tests.games import line_to
from tests.room.evening import Evening


def winners(evening):
    record, lobby = record_of(evening.room), evening.lobby
    shown = whole_room(evening.room, None, visibility(evening.room, None), HeldBoards(), 0)
    everywhere = [
        json.loads(shown)["winners"],
        json.loads(record.model_dump_json())["winners"],
        [player for player, result in results_of(record) if result.won],
        [seat.player for seat in lobby.seats + lobby.former if seat.wins],
    ]
    assert all(each == everywhere[0] for each in everywhere)
    return everywhere[0]


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ({"ann": 2}, []),
        ({"ann": 52}, ["ann"]),
        ({"ann": 1, "bob": 1}, []),
        ({"ann": 1, "bob": 2}, ["bob"]),
        ({"ann": 3, "bob": 3, "cat": 2}, ["ann", "bob"]),
    ],
)
def test_a_win_takes_first_place_and_a_card_or_alone_all_52(cards, expected):
    evening = Evening(*cards).deal()
    for player, count in cards.items():
        evening.play(player, *line_to(count))
    evening.finish(*cards)
    assert winners(evening) == expected


def test_removing_the_leader_gives_the_host_no_win_and_the_tally_keeps_theirs():
    evening = Evening("ann", "bob", "cat").deal()
    evening.play("bob", *line_to(5))
    evening.play("ann", *line_to(2))
    for player in ("bob", "cat"):
        evening.say("ann", Remove(player=player))
    evening.finish("ann")
    assert winners(evening) == ["bob"]
    assert [seat.player for seat in evening.lobby.former] == ["bob"]
