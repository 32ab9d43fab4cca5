"""The sending half of a socket. It has a writer task only while there is something to send."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from starlette.types import Message, Send

from canfield_race.live.viewer import Viewer
from canfield_race.wire import limits
from canfield_race.wire.errors import Close

LAST_FRAMES_S = 2
"""How long a dismissed client has to read its last frames."""

_REASON_BYTES = 123
_SOCKET_CLOSED = (OSError, RuntimeError)


class SendQueue(Viewer):
    __slots__ = ("_blocked", "_queue", "_send", "_unread", "_writer", "closed", "on_close")

    def __init__(self, send: Send) -> None:
        super().__init__()
        self.closed = False
        self.on_close: Callable[[], object] | None = None
        self._send = send
        self._writer: asyncio.Task[None] | None = None
        self._queue: list[Message] = []
        self._unread = 0
        self._blocked = False
        """Whether the writer is waiting for the client to read."""

    def send(self, frame: str) -> None:
        if self.closed:
            return
        if self._blocked and self._unread > limits.UNREAD_BYTES:
            self._queue.clear()
            self.close(Close.TRY_AGAIN, f"More than {limits.UNREAD_BYTES // 1024} KiB went unread.")
        else:
            self._unread += len(frame)
            self._put({"type": "websocket.send", "text": frame})

    def close(self, code: Close, reason: str) -> None:
        if not self.closed:
            self.closed = True
            reason = reason.encode()[:_REASON_BYTES].decode(errors="ignore")
            self._put({"type": "websocket.close", "code": code, "reason": reason})
            if self.on_close:
                self.on_close()

    async def finish(self) -> None:
        """Ends the writer, once a dismissed client has had time to learn why."""
        if writer := self._writer:
            try:
                await asyncio.wait([writer], timeout=LAST_FRAMES_S if self.closed else 0)
            finally:
                writer.cancel()

    def _put(self, message: Message) -> None:
        self._queue.append(message)
        self._writer = self._writer or asyncio.create_task(self._write())

    async def _write(self) -> None:
        self._blocked = True  # Other code can only see this while a send below is waiting.
        while self._queue:
            message = self._queue.pop(0)
            self._unread -= len(message.get("text", ""))
            with suppress(*_SOCKET_CLOSED):
                await self._send(message)
        self._writer, self._blocked = None, False
