import pytest
from msgspec.structs import replace

from canfield_race.engine.game import PRACTICE_RULES, Game
from canfield_race.room import codec
from canfield_race.room.events import Snapshot
from canfield_race.room.room import RoomSettings
from tests.games import WINNING_LINE
from tests.room.evening import Evening


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [
        (b"}]", b""),
        (b'"snapshot"', b'"snapshoot"'),
        (b'"game":{"deck"', b'"game":{"dock"'),
        (b'"moves":"d"', b'"moves":["d"]'),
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


def test_a_snapshot_is_read_without_playing_a_move_and_can_still_be_undone(monkeypatch):
    evening = Evening("ann")
    evening.room = replace(evening.room, settings=RoomSettings(rules=PRACTICE_RULES))
    moves = (*WINNING_LINE[:100], *"d" * 600, *"u" * 50)
    evening.deal().play("ann", *moves)
    entry = codec.encode([Snapshot(evening.now, evening.room)])
    with monkeypatch.context() as patch:
        patch.delattr(Game, "play")
        [snapshot] = codec.decode(entry)

    assert snapshot.room == evening.room
    read, live = (room.run_of("ann").game for room in (snapshot.room, evening.room))
    assert (read.best, read.uncovered, read.seq) == (live.best, live.uncovered, len(moves))
    while live.past:
        assert read.board == live.board
        read, live = read.play("u"), live.play("u")
    assert (read.board, read.past, read.moves) == (live.board, None, live.moves)
