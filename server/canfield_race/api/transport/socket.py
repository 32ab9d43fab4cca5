"""An open socket: it parses frames, limits their rate, answers pings and sends without waiting."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from fastapi import status
from fastapi.requests import HTTPConnection
from pydantic import ValidationError

from canfield_race.api.transport.socket_connection import SocketConnection
from canfield_race.live.viewer import Viewer
from canfield_race.room.views import pong
from canfield_race.wire import limits
from canfield_race.wire.errors import Close, Refusal, refuse_invalid
from canfield_race.wire.from_client import ClientMessage, Ping, client_message, command_id

_REASON_BYTES = 123


class Sender(Viewer):
    """What a client has yet to read waits in its connection's buffer, up to a limit."""

    __slots__ = ("_backlog", "_connection", "closing")

    def __init__(self, connection: SocketConnection) -> None:
        super().__init__()
        self.closing: asyncio.Task[None] | None = None
        self._connection = connection
        self._backlog = 0
        """What waits behind the frame that filled the connection. That one may be of any size."""

    def send(self, frame: str) -> None:
        if self.closing:
            return
        if not (unsent := self._connection.unsent_bytes()):
            self._backlog = 0
        elif (backlog := min(self._backlog, unsent)) <= limits.UNREAD_BYTES:
            self._backlog = backlog + len(frame)
        else:
            self.close(Close.TRY_AGAIN, f"More than {limits.UNREAD_BYTES // 1024} KiB went unread.")
            return
        self._connection.write_text(frame)

    def close(self, code: Close, reason: str) -> None:
        self.closing = self.closing or asyncio.create_task(self._close(code, reason))

    async def _close(self, code: Close, reason: str) -> None:
        reason = reason.encode()[:_REASON_BYTES].decode(errors="ignore")
        with suppress(OSError, RuntimeError):  # The socket is closed already.
            await self._connection.send({"type": "websocket.close", "code": code, "reason": reason})


_TOO_FAST = Refusal(
    "too_fast",
    f"At most {limits.FRAMES_PER_SECOND} frames a second, in bursts of {limits.FRAME_BURST}.",
    limit=limits.FRAMES_PER_SECOND,
    burst=limits.FRAME_BURST,
)

MessageHandler = Callable[[ClientMessage], Awaitable[None] | None]
"""If it can't finish at once, it returns the rest of its work, and later messages wait."""

Now = Callable[[], int]


class Socket:
    __slots__ = ("_connection", "_rate_limit", "request", "viewer")

    def __init__(self, request: HTTPConnection) -> None:
        self._connection: SocketConnection = request.scope["state"].pop("connection")
        self._rate_limit = _RateLimit()
        self.request = request
        self.viewer = Sender(self._connection)

    async def listen(self, handle: MessageHandler, now: Now) -> None:
        """Handle messages one at a time, until the client goes or is dismissed.

        Pongs tell the time by ``now``, which must be the clock of the socket's other frames.
        """
        code = await self._connection.read_frames(partial(self._take, handle, now))
        self.viewer.cut_off |= code == status.WS_1012_SERVICE_RESTART

    def _take(self, handle: MessageHandler, now: Now, frame: str | bytes) -> Awaitable[None] | None:
        viewer = self.viewer
        if viewer.closing:
            return None
        if not self._rate_limit.allows_frame():
            if self._rate_limit.flooded:
                viewer.dismiss(Close.MISBEHAVED, _TOO_FAST)
            viewer.refuse(_TOO_FAST, command_id(frame))
            return None
        try:
            message = client_message.validate_json(frame)
        except ValidationError as error:
            viewer.refuse(refuse_invalid("bad_message", error.errors()), command_id(frame))
            return None
        if type(message) is Ping:
            viewer.send(pong(now()))
            return None
        return handle(message)


class _RateLimit:
    """A token bucket."""

    __slots__ = ("_at", "_refused", "_tokens")

    def __init__(self) -> None:
        self._tokens = float(limits.FRAME_BURST)
        self._at = time.monotonic()
        self._refused = 0

    @property
    def flooded(self) -> bool:
        return self._refused > limits.FRAME_BURST

    def allows_frame(self) -> bool:
        now = time.monotonic()
        self._tokens += (now - self._at) * limits.FRAMES_PER_SECOND
        self._at = now
        if self._tokens >= limits.FRAME_BURST:
            self._tokens, self._refused = limits.FRAME_BURST, 0
        if self._tokens < 1:
            self._refused += 1
            return False
        self._tokens -= 1
        return True
