import pytest

from canfield_race.room import views
from canfield_race.room.commands import FromSpectator
from canfield_race.room.visibility import visibility
from canfield_race.wire.from_client import Configure, Mute, React, Say
from tests.room.evening import Evening, refused


def read_by(evening, viewer):
    return [line.text for line in views.chat(evening.room, visibility(evening.room, viewer))]


def heckle(evening, text, player="fan"):
    evening.do(FromSpectator(player, player, Say(text=text)))


def test_those_still_racing_hear_only_each_other():
    evening = Evening("ann", "bob", "cat")
    heckle(evening, "good luck")
    evening.deal().finish("cat")
    evening.join("late")
    heckle(evening, "next is the ace")
    evening.say("cat", Say(text="then a king"))
    evening.say("late", React(emoji="😱"))
    evening.say("bob", Say(text="stuck"))
    everything = ["good luck", "next is the ace", "then a king", "😱", "stuck"]
    assert read_by(evening, "ann") == ["good luck", "stuck"]
    assert read_by(evening, "cat") == read_by(evening, None) == everything
    evening.finish("ann")
    assert read_by(evening, "ann") == everything


def test_a_screen_that_a_racer_opened_gets_the_sidelines_reactions_but_not_their_words():
    evening = Evening("ann", "bob").deal()
    evening.finish("bob")
    evening.say("bob", Say(text="next is the ace"))
    evening.say("bob", React(emoji="👏"))
    on_screen = views.chat(evening.room, visibility(evening.room, None, spectator="ann"))
    assert [line.text for line in on_screen] == ["👏"]
    assert read_by(evening, "ann") == []


def test_the_host_turns_off_reactions_even_during_a_round():
    evening = Evening("ann", "bob").deal()
    evening.say("ann", Configure(reactions=False))
    with refused("reactions_off"):
        evening.say("bob", React(emoji="🔥"))
    with refused("reactions_off"):
        evening.do(FromSpectator("fan", "fan", React(emoji="🔥")))
    heckle(evening, "go")
    assert read_by(evening, None) == ["go"]


def test_five_lines_in_ten_seconds_is_the_limit():
    evening = Evening("ann")
    for _ in range(5):
        evening.say("ann", Say(text="hi"))
    with refused("chat_too_fast"):
        evening.say("ann", React(emoji="🔥"))
    evening.wait(10)
    evening.say("ann", Say(text="again"))
    assert len(evening.room.chat) == 6


def test_a_crowd_of_spectators_is_slowed_but_the_seats_are_not():
    evening = Evening("ann")
    for n in range(50):
        heckle(evening, "go", f"fan{n}")
    with refused("chat_too_fast"):
        heckle(evening, "go")
    evening.say("ann", Say(text="thanks"))
    assert read_by(evening, None)[-1] == "thanks"


def test_a_burst_of_reactions_neither_pushes_out_words_nor_stops_them():
    evening = Evening("ann")
    heckle(evening, "hello")
    for n in range(50):
        evening.do(FromSpectator(f"fan{n}", f"fan{n}", React(emoji="👏")))
    with refused("chat_too_fast"):
        evening.say("ann", React(emoji="🔥"))
    heckle(evening, "well played")
    assert read_by(evening, None) == ["hello", *["👏"] * 50, "well played"]


def test_the_host_mutes_one_spectator_or_all():
    evening = Evening("ann")
    heckle(evening, "boo")
    evening.say("ann", Mute(player="fan"))
    with refused("muted"):
        heckle(evening, "boo")
    evening.say("ann", Mute(player="fan", muted=False))
    heckle(evening, "sorry")
    evening.say("ann", Configure(spectator_chat=False))
    with refused("chat_off"):
        heckle(evening, "hello")


@pytest.mark.parametrize("typed", ["BCD234FGH", "bcd-234-fgh", "BCD 234 FGH"])
def test_the_invitation_never_reaches_spectators_through_the_chat(typed):
    evening = Evening("ann")
    evening.say("ann", Say(text=f"come to /r/{typed} now"))
    assert read_by(evening, None) == ["come to /r/••••••••• now"]


def test_lines_that_racers_cannot_read_push_out_none_of_theirs():
    evening = Evening("ann", "bob").deal()
    evening.say("ann", Say(text="mine"))
    evening.play("ann", "d")
    for n in range(60):
        evening.wait(1)
        heckle(evening, "go", f"fan{n}")
    assert read_by(evening, "ann") == ["mine"]
    evening.finish("ann", "bob")
    evening.say("bob", Say(text="gg"))
    assert read_by(evening, "ann") == ["mine", *["go"] * 50, "gg"]
