"""uvicorn's HTTP connection, changed to drop a client that stops sending or reading.

``on_response_complete`` overrides a private method, so check it before raising uvicorn's bound.
"""

import asyncio
from typing import ClassVar, cast

from uvicorn.protocols.http.h11_impl import H11Protocol

from canfield_race.api.transport.connection_limits import open_files
from canfield_race.wire import limits

REUSE_S = 5
"""How long an HTTP connection is reused, so that a working client never meets its deadline."""


class HttpConnection(H11Protocol):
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
