"""One socket, as a room sees it: a queue that never makes the room wait."""

from collections.abc import Callable
from typing import NamedTuple

from canfield_race.live.signal import Signal
from canfield_race.race.room import Socket
from canfield_race.wire import limits
from canfield_race.wire.errors import Close, Refusal
from canfield_race.wire.from_server import Refused, ServerMessage


class Farewell(NamedTuple):
    code: Close
    reason: str


class Viewer:
    def __init__(self) -> None:
        self.seat: tuple[str, Socket] | None = None
        self.on_dismissal: Callable[[], object] | None = None
        self._frames: list[str] = []
        self._unread = 0
        self._farewell: Farewell | None = None
        self._ready = Signal()

    @property
    def dismissed(self) -> bool:
        return self._farewell is not None

    def send(self, message: ServerMessage) -> None:
        self.send_encoded(message.model_dump_json())

    def send_encoded(self, frame: str) -> None:
        if self._farewell:
            return
        if self._unread > limits.UNREAD_BYTES:
            self._frames.clear()
            self._close(
                Close.TRY_AGAIN, f"More than {limits.UNREAD_BYTES // 1024} KiB went unread."
            )
            return
        self._frames.append(frame)
        self._unread += len(frame)
        self._ready.set()

    def refuse(self, refusal: Refusal) -> None:
        self.send(Refused(code=refusal.code, message=refusal.message))

    def dismiss(self, code: Close, why: Refusal) -> None:
        self.refuse(why)
        self._close(code, why.message)

    async def next(self) -> str | Farewell:
        while not self._frames:
            if self._farewell:
                return self._farewell
            await self._ready.wait()
        self._unread -= len(self._frames[0])
        return self._frames.pop(0)

    def _close(self, code: Close, reason: str) -> None:
        self._farewell = self._farewell or Farewell(code, reason)
        self._ready.set()
        if self.on_dismissal:
            self.on_dismissal()
