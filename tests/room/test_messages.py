from canfield_race.room.views import pong
from canfield_race.wire.from_server import Pong


def test_a_pong_is_what_its_model_would_make():
    assert pong(1_800_000_000_000) == Pong(now=1_800_000_000_000).model_dump_json()
