import pytest

from canfield_race.race import codec
from canfield_race.race.events import Snapshot
from tests.race.evening import Evening


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [
        (b"}]", b""),
        (b'"snapshot"', b'"snapshoot"'),
        (b'"game":{"deck"', b'"game":{"dock"'),
        (b'"moves":["d"]', b'"moves":["u"]'),
        (b'"times_ms":[0]', b'"times_ms":[0.5]'),
    ],
)
def test_a_damaged_entry_is_a_value_error_which_a_restore_explains(sound, damaged):
    evening = Evening("ann").deal()
    evening.play("ann", "d")
    entry = codec.encode([Snapshot(evening.now, evening.room)])
    assert codec.decode(entry)[0].room == evening.room
    with pytest.raises(ValueError):  # noqa: PT011
        codec.decode(entry.replace(sound, damaged))
