"""A command may arrive twice, or late."""

import pytest

from canfield_race.room.commands import FromSpectator
from canfield_race.wire.from_client import AddBot, Configure, Leave, Ready, Say, Start
from tests.room.evening import Evening, refused


def test_a_command_that_is_sent_again_is_done_once():
    evening = Evening("ann", "bob")
    for _ in range(2):
        evening.say("ann", AddBot(id="1"))
        evening.say("bob", Say(id="1", text="hello"))
        evening.do(FromSpectator("fan", "fan", Say(id="1", text="hi")))
    assert list(evening.room.seats) == ["ann", "bob", "bot-1"]
    assert [remark.line.text for remark in evening.room.chat] == ["hello", "hi"]
    assert evening.refolded() == evening.room


def test_a_command_that_was_refused_is_not_taken_for_done():
    evening = Evening("ann", "bob")
    for _ in range(2):
        with refused("not_host"):
            evening.say("bob", Start(id="1"))


def test_a_leave_whose_answer_was_lost_holds_after_the_reconnection():
    evening = Evening("ann", "bob")
    evening.say("bob", Leave(id="1"))
    evening.join("bob")
    evening.say("bob", Leave(id="1"))
    assert evening.room.seats["bob"].left


@pytest.mark.parametrize(
    "message",
    [
        Start(round=0),
        Ready(round=0),
        Leave(round=0),
        Configure(round=0, locked=True),
        Say(round=0, text="good luck"),
    ],
)
def test_no_command_fires_in_a_later_round(message):
    evening = Evening("ann").deal()
    evening.play("ann", "d")
    evening.finish("ann")
    before = evening.room
    with refused("too_late"):
        evening.say("ann", message)
    assert evening.room == before


def test_a_line_that_crosses_the_start_or_the_end_of_a_round_is_taken():
    evening = Evening("ann")
    evening.supply()
    evening.say("ann", Start(round=0))
    evening.say("ann", Say(round=0, text="good luck"))
    evening.wait(3)
    evening.finish("ann")
    evening.say("ann", Say(round=1, text="nearly"))
    assert len(evening.room.chat) == 2


def test_a_leave_that_was_delayed_past_the_deal_ends_a_run_that_was_never_played():
    evening = Evening("ann", "bob").deal()
    evening.say("bob", Leave(round=0))
    evening.finish("ann")
    assert evening.room.phase == "results"
