"""The time after a win, and playing a deal out once its round has closed."""

import json

import pytest

from canfield_race.features.records.rules import record_of
from canfield_race.room import new_rooms, views
from canfield_race.room.round import DailyTerms, Deal, PostedTerms
from canfield_race.wire.from_client import HoldPause, PlayOn, Start
from canfield_race.wire.players import Player
from tests.games import DECK, WINNING_LINE
from tests.room.evening import NOON, Evening
from tests.room.test_deadlines import closed, under_way


def keep_moving(evening, player):
    while evening.room.is_racing(player):
        evening.play(player, "d", "u")
        evening.wait(30)


def reserve_sent_to(evening, player):
    return json.loads(bytes(views.own_fields(evening.room, player)["play_on"]))


@pytest.mark.parametrize(
    ("options", "close"),
    [
        ({"after_win": 180}, (190, "win")),
        ({"after_win": 180, "time_limit": 100}, (100, "limit")),
        ({"after_win": "all"}, (480, "limit")),
    ],
)
def test_the_time_after_a_win_is_the_hosts_choice_within_the_limit(options, close):
    evening = under_way("ann", "bob", **options)
    evening.wait(10)
    evening.play("ann", *WINNING_LINE)
    keep_moving(evening, "bob")
    assert closed(evening) == close
    assert evening.refolded().round.after_win == evening.lobby.settings.after_win


@pytest.mark.parametrize(("bob_wins", "close"), [(True, (70, "done")), (False, (80, "idle"))])
def test_waiting_for_everybody_waits_for_no_bot_no_show_or_idler(bob_wins, close):
    evening = Evening("ann", "bob", "cy", bots=[{}], after_win="all").deal()
    evening.play("bob", "d", "u")
    evening.play("ann", *WINNING_LINE)
    evening.wait(70)
    if bob_wins:
        evening.play("bob", *WINNING_LINE)
    evening.wait(30)
    assert closed(evening) == close


def test_only_somebody_who_was_still_playing_may_play_on_and_it_changes_no_result():
    evening = Evening("ann", "bob", "cy", "di", rounds=3).deal()
    for player in ("bob", "cy"):
        evening.play(player, "d")
    evening.finish("cy")
    evening.play("ann", *WINNING_LINE)
    evening.say("bob", PlayOn())
    assert reserve_sent_to(evening, "bob") is None
    evening.wait(60)
    before = record_of(evening.room), evening.room.match

    for player in evening.room.seats:
        evening.say(player, PlayOn())
    assert [seat.player for seat in evening.lobby.seats if seat.playing_on] == ["bob"]
    assert [who for who in (None, *evening.room.seats) if reserve_sent_to(evening, who)] == ["bob"]
    assert reserve_sent_to(evening, "bob") == list(DECK[12::-1])
    assert (record_of(evening.room), evening.room.match) == before

    evening.supply()
    evening.wait(180)
    assert (evening.room.phase, reserve_sent_to(evening, "bob")) == ("countdown", None)
    evening.wait(3)
    assert evening.room.is_racing("bob")
    assert not evening.room.seats["bob"].playing_on


def cut_off_in_a_match(**options):
    evening = under_way("ann", "bob", "cy", rounds=3, time_limit=30, **options)
    evening.wait(30)
    return evening


def pause_left(evening):
    return (evening.lobby.pause_ends_at - evening.now) / 1000


def test_a_private_matchs_pause_waits_a_while_for_those_who_play_on():
    evening = cut_off_in_a_match()
    evening.ready("ann")
    evening.wait(5)
    for player in ("bob", "cy"):
        evening.say(player, PlayOn())
    evening.wait(60)
    evening.say("bob", PlayOn(playing_on=False))
    assert (pause_left(evening), evening.room.seats["ann"].ready) == (115, True)
    evening.say("cy", PlayOn(playing_on=False))
    assert pause_left(evening) == 20
    evening.say("cy", PlayOn())
    assert pause_left(evening) == 115
    assert evening.refolded().pause_ends_at == evening.room.pause_ends_at

    evening.say("ann", HoldPause())
    evening.say("bob", PlayOn())
    assert evening.lobby.pause_ends_at is None


def test_strangers_are_not_kept_waiting_by_somebody_who_plays_on():
    evening = cut_off_in_a_match(public=True)
    evening.say("bob", PlayOn())
    assert pause_left(evening) == 20


def test_a_last_call_deals_in_whoever_is_playing_on():
    evening = under_way("ann", "bob", "cy", "di", public=True, time_limit=30)
    evening.wait(30)
    evening.supply()
    evening.say("cy", PlayOn())
    evening.say("di", PlayOn())
    evening.say("di", PlayOn(playing_on=False))
    evening.ready("ann", "bob")
    evening.wait(30)
    assert list(evening.room.round.runs) == ["ann", "bob", "cy"]


@pytest.mark.parametrize(
    "terms",
    [
        {"daily": DailyTerms("2027-01-15", NOON * 2, NOON * 2)},
        {"posted": PostedTerms("id", NOON * 2, NOON * 2)},
    ],
)
def test_a_deal_that_others_may_play_later_keeps_its_reserve(terms):
    deal = Deal("deal", DECK, "salt", "hush", "easy", False, **terms)
    evening = Evening(room=new_rooms.daily(Player(id="ann", name="ann"), deal, NOON))
    evening.say("ann", Start())
    evening.wait(3)
    evening.play("ann", "d")
    evening.wait(3600)
    assert evening.room.run_of("ann").interrupted
    assert reserve_sent_to(evening, "ann") is None
