"""The sending half of a socket. Only one whose client has fallen behind needs a task."""

import asyncio
import types
from collections.abc import Awaitable, Callable, Generator
from contextlib import suppress
from typing import Any

from starlette.types import Message, Send

from canfield_race.live.viewer import Viewer
from canfield_race.wire import limits
from canfield_race.wire.errors import Close

FAREWELL_S = 2
"""How long a client that isn't reading gets to take its last frames."""

_REASON_BYTES = 123
_SOCKET_CLOSED = (OSError, RuntimeError)


class SendQueue(Viewer):
    __slots__ = ("_backlog", "_send", "_unread", "_writer", "closed", "on_close")

    def __init__(self, send: Send) -> None:
        super().__init__()
        self.closed = False
        self.on_close: Callable[[], object] | None = None
        self._send = send
        self._writer: asyncio.Task[None] | None = None
        self._backlog: list[Message] = []
        self._unread = 0

    def send(self, frame: str) -> None:
        if self.closed:
            return
        if self._unread > limits.UNREAD_BYTES:
            self._backlog.clear()
            self.close(Close.TRY_AGAIN, f"More than {limits.UNREAD_BYTES // 1024} KiB went unread.")
        else:
            self._put({"type": "websocket.send", "text": frame})

    def close(self, code: Close, reason: str) -> None:
        if not self.closed:
            self.closed = True
            reason = reason.encode()[:_REASON_BYTES].decode(errors="ignore")
            self._put({"type": "websocket.close", "code": code, "reason": reason})
            if self.on_close:
                self.on_close()

    async def finish(self) -> None:
        if writer := self._writer:
            try:
                await asyncio.wait([writer], timeout=FAREWELL_S if self.closed else 0)
            finally:
                writer.cancel()

    def _put(self, message: Message) -> None:
        if self._writer:
            self._backlog.append(message)
            self._unread += len(message.get("text", ""))
            return
        # A send seldom has to wait, so it starts here and now, as Python 3.12's eager tasks do.
        try:
            sending = self._send(message).__await__()
            for obstacle in sending:
                self._writer = asyncio.create_task(self._catch_up(_resume(sending, obstacle)))
                break
        except _SOCKET_CLOSED:
            pass

    async def _catch_up(self, sending: Awaitable[None]) -> None:
        with suppress(*_SOCKET_CLOSED):
            await sending
            while self._backlog:
                message = self._backlog.pop(0)
                self._unread -= len(message.get("text", ""))
                await self._send(message)
        self._writer = None


@types.coroutine
def _resume(begun: Generator[Any, Any, None], obstacle: Any) -> Generator[Any, Any, None]:
    yield obstacle
    yield from begun
