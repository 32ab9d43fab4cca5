"""uvicorn's protocols, which alone wait for ever on a peer that won't send or won't read."""

import asyncio
from typing import ClassVar

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets import CloseCode, Frame

from canfield_race.api.crowding import open_files
from canfield_race.wire import limits

LINGER_S = 3
"""How long a closed socket's last frames may wait to be read."""


class Http(H11Protocol):
    _deadlines: ClassVar[dict["Http", asyncio.TimerHandle]] = {}
    """Every connection that has not become a socket, the longest unanswered first."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self._deadlines) >= min(limits.HTTP_CONNECTIONS, open_files() // 5):
            next(iter(self._deadlines))._drop()
        self._renew()

    def on_response_complete(self) -> None:
        if self in self._deadlines:
            self._renew()
        super().on_response_complete()

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        self._release()
        super().handle_websocket_upgrade(event)

    def connection_lost(self, exc: Exception | None) -> None:
        self._release()
        super().connection_lost(exc)

    def _renew(self) -> None:
        self._release()
        self._deadlines[self] = self.loop.call_later(limits.REQUEST_S, self._expire)

    def _expire(self) -> None:
        cycle = self.cycle
        our_turn = cycle and not (cycle.more_body or cycle.response_complete)
        if our_turn and not self.flow.write_paused:
            self._renew()
        else:
            self._drop()

    def _drop(self) -> None:
        self._release()
        self.transport.abort()

    def _release(self) -> None:
        if deadline := self._deadlines.pop(self, None):
            deadline.cancel()


class WebSockets(WebSocketsSansIOProtocol):
    """A transport that is merely closed stays open until its peer has read everything."""

    async def run_asgi(self) -> None:
        await super().run_asgi()
        if not self.disconnected:
            self.loop.call_later(LINGER_S, self.transport.abort)

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.loop.call_later(LINGER_S, self.transport.abort)

    def handle_ping(self) -> None:
        # Pongs bypass the viewer's queue, and so its limit.
        if self.transport.get_write_buffer_size() > 2 * limits.UNREAD_BYTES:
            self.transport.abort()
        if not self.transport.is_closing():
            super().handle_ping()

    def send_receive_event_to_app(self) -> None:
        # uvicorn would let any client write a traceback to the log.
        try:
            if self.curr_msg_data_type == "text":
                b"".join(self.frames).decode()
        except UnicodeDecodeError:
            self.conn.fail(CloseCode.INVALID_DATA, "A text frame must be UTF-8.")
            self.handle_parser_exception()
        else:
            super().send_receive_event_to_app()

    def handle_cont(self, event: Frame) -> None:
        # Empty fragments never reach the limit on size, yet each would be kept.
        if event.data or event.fin:
            super().handle_cont(event)
