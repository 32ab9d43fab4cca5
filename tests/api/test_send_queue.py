import asyncio

from canfield_race.api.send_queue import SendQueue
from canfield_race.wire.errors import Close

FRAME = "x" * 1024


class Peer:
    """The far end of ASGI's ``send``, which waits while the client isn't reading."""

    def __init__(self):
        self.got = []
        self.reading = asyncio.Event()
        self.reading.set()

    async def send(self, message):
        await self.reading.wait()
        self.got.append(message.get("text") or (message["code"], message["reason"]))


async def test_a_client_that_reads_gets_a_burst_of_any_size():
    peer = Peer()
    queue = SendQueue(peer.send)
    for _ in range(3):
        queue.send(FRAME * 300)
    await asyncio.sleep(0)
    assert peer.got == [FRAME * 300] * 3


async def test_frames_keep_their_order_when_the_client_falls_behind_and_catches_up():
    peer = Peer()
    queue = SendQueue(peer.send)
    for number in range(100):
        (peer.reading.clear if number % 7 < 3 else peer.reading.set)()
        queue.send(str(number))
        if number % 2:
            await asyncio.sleep(0)
    queue.close(Close.LEFT, "Bye")
    peer.reading.set()
    await queue.finish()
    assert peer.got == [*map(str, range(100)), (Close.LEFT, "Bye")]


async def test_a_client_that_stops_reading_is_dismissed_past_256_kib():
    peer = Peer()
    peer.reading.clear()
    queue = SendQueue(peer.send)
    queue.send("on its way")
    await asyncio.sleep(0)
    for _ in range(257):
        queue.send(FRAME)
    assert not queue.closed
    queue.send(FRAME)
    peer.reading.set()
    await queue.finish()
    assert peer.got == ["on its way", (Close.TRY_AGAIN, "More than 256 KiB went unread.")]


async def test_a_client_that_has_gone_is_no_trouble_to_the_sender():
    tried = []

    async def gone(message):
        tried.append(message["type"])
        raise ConnectionResetError

    queue = SendQueue(gone)
    queue.send(FRAME)
    queue.close(Close.LEFT, "Bye")
    await queue.finish()
    assert tried == ["websocket.send", "websocket.close"]
