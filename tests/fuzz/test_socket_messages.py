import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from websockets import ConnectionClosed

from canfield_race.wire.from_server import server_message
from tests.fuzz.players import Player, answers_to, next_of
from tests.games import DECK
from tests.sockets import FIELDS

pytestmark = pytest.mark.usefixtures("undisturbed")

text = st.text(st.characters(), max_size=30)  # Lone surrogates too.
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(text, inner, max_size=2),
    max_leaves=4,
)
PLAUSIBLE = {
    "round": st.just(1),
    "seq": st.sampled_from([0, 0, 1, 10**30]),
    "moves": st.lists(st.sampled_from(["d", "u", "s", "rf", "w0", "00", "12:99"]) | text),
    "deck": st.permutations(DECK) | st.lists(junk, min_size=52, max_size=52),
    "grade": st.just("random"),
    "time_limit": st.integers(4, 3601),
    "watch": st.just("after"),
    "emoji": st.just("🔥"),
    "strength": st.just("novice"),
    "pace": st.just("fast"),
}


@st.composite
def messages(draw):
    kind = draw(st.sampled_from(sorted(FIELDS.keys() - {"ping"})))
    message = {"type": kind}
    for field in FIELDS[kind]:
        if draw(st.integers(0, 9)) < (2 if kind == "configure" else 9):
            plausible = PLAUSIBLE.get(field, text | st.booleans())
            message[field] = draw(plausible if draw(st.integers(0, 3)) else junk)
    return json.dumps(message)


frames = st.one_of(messages(), messages(), st.text(), st.binary(), junk.map(json.dumps))


@pytest.mark.parametrize("place", ["practice", "lobby", "watch", "daily"])
@settings(max_examples=15)
@given(st.lists(frames.filter(lambda frame: len(frame) < 2000), min_size=5, max_size=20))
@example(["[" * 8000, '{"type": "configure", "deck": "\\ud800"}', f'{{"type": {"9" * 5000}}}'])
def test_no_frame_gets_anything_but_a_proper_answer(http, place, frames):
    player = Player(http)
    codes = player.post("/api/rooms", deck=DECK, practice=place == "practice")
    paths = {"watch": f"watch/{codes['watch_code']}", "daily": "daily"}
    with player.socket(paths.get(place, f"rooms/{codes['code']}")) as socket:
        socket.recv()
        for answer in answers_to(socket, frames):
            assert answer.get("code") != "unavailable"  # As a room that crashed would say.
            if answer["type"] != "leaderboard":
                server_message.validate_python(answer)


def test_text_that_is_not_utf_8_closes_the_socket_and_leaves_no_trace(http, server):
    with Player(http).socket("daily") as socket:
        socket.send(b"\xff", text=True)
        with pytest.raises(ConnectionClosed, match="1007"):
            next_of(socket, "pong")
    assert "Traceback" not in server.errors
