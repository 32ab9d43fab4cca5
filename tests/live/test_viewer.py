from canfield_race.live.viewer import Viewer
from canfield_race.wire.errors import Close

FRAME = "x" * 1024


async def test_a_viewer_that_stops_reading_is_dismissed_past_256_kib():
    viewer = Viewer()
    for _ in range(257):
        viewer.send_encoded(FRAME)
    assert not viewer.dismissed
    viewer.send_encoded(FRAME)
    assert await viewer.next() == (Close.TRY_AGAIN, "More than 256 KiB went unread.")


async def test_a_viewer_that_reads_can_be_sent_any_amount():
    viewer = Viewer()
    for _ in range(3):
        viewer.send_encoded(FRAME * 300)
        assert await viewer.next() == FRAME * 300
