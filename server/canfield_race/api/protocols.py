"""uvicorn's connections, changed so that none waits for a client that stops sending or reading.

``on_response_complete`` and much of ``WebSockets`` rely on uvicorn's private names, so check them
before raising its upper bound.
"""

import asyncio
from contextlib import suppress
from typing import ClassVar, cast

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request
from websockets.protocol import OPEN

from canfield_race.api.connection_limits import open_files
from canfield_race.wire import limits

REUSE_S = 5
"""How long an HTTP connection is reused, so that a working client never meets its deadline."""
LINGER_S = 2
"""How long a closed socket's last frames may wait to be read."""


class Http(H11Protocol):
    _deadlines: ClassVar[dict[asyncio.Transport, asyncio.TimerHandle]] = {}
    """Every connection that has not become a socket, oldest first."""
    _may_idle_s = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._peer = peer = cast(asyncio.Transport, transport)
        super().connection_made(peer)
        if len(self._deadlines) >= min(limits.HTTP_CONNECTIONS, open_files() // 5):
            oldest = next(iter(self._deadlines))
            self._deadlines.pop(oldest).cancel()
            oldest.abort()
        self._set_deadline()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._peer.get_protocol() is not self:
            self._cancel_deadline()

    def resume_writing(self) -> None:
        """A client that keeps reading a long answer, such as an export, may take its time."""
        super().resume_writing()
        if self._peer in self._deadlines:
            self._set_deadline()

    def on_response_complete(self) -> None:
        """The deadline must leave time to be idle, and then to serve one more request."""
        if self._peer in self._deadlines and not self._peer.is_closing():
            self._may_idle_s = limits.HTTP_IDLE_S
            self._set_deadline()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._cancel_deadline()
        super().connection_lost(exc)

    def _set_deadline(self) -> None:
        self._cancel_deadline()
        loop, seconds = asyncio.get_running_loop(), self._may_idle_s + limits.HTTP_CONNECTION_S
        self._deadlines[self._peer] = loop.call_later(seconds, self._peer.abort)

    def _cancel_deadline(self) -> None:
        if deadline := self._deadlines.pop(self._peer, None):
            deadline.cancel()


class WebSockets(WebSocketsSansIOProtocol):
    _received = _received_at_ping = 0
    _watch: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._peer = cast(asyncio.Transport, transport)
        super().connection_made(transport)
        self._peer.set_write_buffer_limits(high=0)  # Any unsent byte calls ``pause_writing``.

    def handle_connect(self, event: Request) -> None:
        """Lets the application's ``Sender`` find this connection."""
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["state"]["connection"] = self

    def write_text(self, text: str) -> None:
        """Sends a frame at once. ASGI's ``send`` must be awaited, which takes a task each time."""
        if self.conn.state is OPEN and not self._peer.is_closing():
            self.conn.send_text(text.encode())
            self._peer.write(b"".join(self.conn.data_to_send()))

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
        for name in ("request", "response"):
            with suppress(AttributeError):
                delattr(self, name)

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
