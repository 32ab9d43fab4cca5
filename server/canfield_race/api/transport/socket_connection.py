"""uvicorn's websocket connection, changed so that a move wakes no task on its way in or out.

It also takes less memory, and drops a client that floods it or stops reading. All this relies on
uvicorn's private names, so check them before raising its upper bound.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from functools import lru_cache
from typing import Any, cast

from starlette.types import Message
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import OPEN

from canfield_race.wire import limits

LINGER_S = 2
"""How long a closed socket's last frames may wait to be read."""

Take = Callable[[str | bytes], Awaitable[None] | None]
"""Handles a frame. If it can't finish at once, it returns the rest, and later frames wait."""

_ALWAYS_WRITABLE = asyncio.Event()
"""uvicorn gives each connection an event for this. Ours never clear it, so they share one."""
_ALWAYS_WRITABLE.set()


class _Inbox(deque[Any]):
    """What uvicorn uses of ``asyncio.Queue``, for one reader, in a quarter of the memory."""

    __slots__ = ("_arrival",)

    def __init__(self) -> None:
        self._arrival: asyncio.Future[None] | None = None

    def empty(self) -> bool:
        return not self

    def put_nowait(self, event: object) -> None:
        self.append(event)
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    async def get(self) -> Any:
        if not self:
            self._arrival = asyncio.get_running_loop().create_future()
            await self._arrival
        return self.popleft()


class SocketConnection(WebSocketsSansIOProtocol):
    # An instance with over 30 attributes outside its slots takes 1.2 kB more.
    __slots__ = (
        *("_peer", "_received", "_received_at_ping", "_take", "_watch"),
        *("app", "config", "conn", "loop", "queue", "request", "response", "scope"),
    )

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.queue, self.writable = cast(Any, _Inbox()), _ALWAYS_WRITABLE
        self._peer = cast(asyncio.Transport, transport)
        self._received = self._received_at_ping = 0
        self._watch: asyncio.TimerHandle | None = None
        self._take: Take | None = None
        """This is set while the application waits for a frame."""
        super().connection_made(transport)
        self._peer.set_write_buffer_limits(high=0)  # Any unsent byte calls ``pause_writing``.

    def handle_connect(self, event: Request) -> None:
        """Lets the application's ``Socket`` find this connection, and ignores a final slash."""
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["state"]["connection"] = self
            self.scope["path"] = self.scope["path"].rstrip("/") or "/"

    async def read_frames(self, take: Take) -> int:
        """Gives the frames to ``take``, one at a time and in order. Returns the closing code."""
        while True:
            self._take = take
            try:
                event = cast(Message, await self.receive())
            finally:
                self._take = None
            match event["type"]:
                case "websocket.disconnect":
                    return int(event["code"])
                case "websocket.receive":
                    rest = take(event.get("text") or event.get("bytes", ""))
                case "taken":
                    rest = event["rest"]
            if rest:
                await rest

    def handle_text(self, event: Frame) -> None:
        """If no frame is ahead of this one, it is taken here, which saves waking a task for it."""
        data = bytes(event.data)
        if not (self._take and self.queue.empty() and event.fin and data.isascii()):
            super().handle_text(event)
            return
        try:
            rest = self._take(data.decode())
        except Exception as error:
            rest = _raise(error)
        if rest:
            self.queue.put_nowait({"type": "taken", "rest": rest})  # type: ignore[arg-type]

    def write_text(self, text: str) -> None:
        """Sends a frame at once. ASGI's ``send`` must be awaited, which takes a task each time."""
        if self.conn.state is OPEN and not self._peer.is_closing():
            self._peer.write(_framed(text))

    def unsent_bytes(self) -> int:
        return self._peer.get_write_buffer_size()

    def data_received(self, data: bytes) -> None:
        # Pongs bypass the limit on unread frames, and empty fragments the limit on a frame's size.
        # A limit on all the bytes received bounds the memory that either can take.
        self._received += len(data)
        if self._received > limits.SOCKET_BYTES:
            self._peer.abort()
        else:
            super().data_received(data)

    def start_keepalive(self) -> None:
        """uvicorn calls this after the handshake, whose headers it would keep but never read."""
        super().start_keepalive()
        self.request.headers.clear()  # The parser keeps the request too.
        del self.request, self.response

    def send_keepalive_ping(self) -> None:
        """A client that has sent anything since the last ping was due needs no ping."""
        if self._received == self._received_at_ping:
            super().send_keepalive_ping()
        else:
            self._received_at_ping = self._received
            self.schedule_ping()

    def pause_writing(self) -> None:
        """uvicorn's own would make a close wait for the client to read."""
        self._drop_once_closed(was_closing=False)

    def resume_writing(self) -> None:
        if self._watch:
            self._watch.cancel()

    def _drop_once_closed(self, was_closing: bool) -> None:
        """Aborts a closed socket, which would otherwise wait for its peer to read everything."""
        if was_closing:
            self._peer.abort()
        else:
            closing = self.close_sent or self._peer.is_closing()
            loop = asyncio.get_running_loop()
            self._watch = loop.call_later(LINGER_S / 2, self._drop_once_closed, closing)


@lru_cache(maxsize=8)
def _framed(text: str) -> bytes:
    """A broadcast is the same bytes on every socket, since none of them is compressed."""
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


async def _raise(error: Exception) -> None:
    raise error
