"""The sending half of a socket. What a client has yet to read waits in its connection's buffer."""

import asyncio
from contextlib import suppress

from canfield_race.api.socket_connection import SocketConnection
from canfield_race.live.viewer import Viewer
from canfield_race.wire import limits
from canfield_race.wire.errors import Close

_REASON_BYTES = 123


class Sender(Viewer):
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
