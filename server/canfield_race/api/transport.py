"""A websocket's frames in and out, within the limits. It knows nothing of rooms."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from canfield_race.live.viewer import Farewell, Viewer
from canfield_race.wire import limits
from canfield_race.wire.errors import Close, Refusal, explain
from canfield_race.wire.from_client import ClientMessage, Ping, client_message
from canfield_race.wire.from_server import Pong

FAREWELL_S = 2
"""How long a client that isn't reading gets to take its last frames."""

_REASON_BYTES = 123
_CLOSE_CODES = {
    "unknown_player": Close.UNKNOWN_PLAYER,
    "no_such_room": Close.NO_SUCH_ROOM,
    "unavailable": Close.TRY_AGAIN,
}
_TOO_FAST = Refusal(
    "too_fast",
    f"At most {limits.FRAMES_PER_SECOND} frames a second, in bursts of {limits.FRAME_BURST}.",
)


Handler = Callable[[ClientMessage], Awaitable[None]]


class Transport:
    def __init__(self, websocket: WebSocket, now: Callable[[], int]) -> None:
        self.viewer = Viewer()
        self._websocket, self._now = websocket, now

    async def listen(self, handle: Handler) -> None:
        """Handle messages one at a time, until the client goes or is dismissed."""
        reader = asyncio.create_task(self._read(handle))
        self.viewer.on_dismissal = reader.cancel
        try:
            await asyncio.wait([reader])
        finally:
            reader.cancel()
            self.viewer.on_dismissal = None
        if not reader.cancelled():
            reader.result()

    async def write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # Both mean that the socket has closed.
            while not isinstance(frame := await self.viewer.next(), Farewell):
                await self._websocket.send_text(frame)
            reason = frame.reason.encode()[:_REASON_BYTES].decode(errors="ignore")
            await self._websocket.close(frame.code, reason)

    async def _read(self, handle: Handler) -> None:
        viewer, pace = self.viewer, _Pace()
        while not viewer.dismissed:
            frame = await self._websocket.receive()
            if frame["type"] == "websocket.disconnect":
                return
            if not pace.allows_frame():
                if pace.flooded:
                    viewer.dismiss(Close.MISBEHAVED, _TOO_FAST)
                viewer.refuse(_TOO_FAST)
                continue
            try:
                message = client_message.validate_json(frame.get("text") or frame.get("bytes", ""))
            except ValidationError as error:
                viewer.refuse(Refusal("bad_message", explain(error.errors())))
                continue
            if isinstance(message, Ping):
                viewer.send(Pong(now=self._now()))
            else:
                await handle(message)


@asynccontextmanager
async def accepted(websocket: WebSocket, now: Callable[[], int]) -> AsyncIterator[Transport]:
    """A refusal raised inside is sent to the client, and closes the socket."""
    await websocket.accept()
    transport = Transport(websocket, now)
    writer = asyncio.create_task(transport.write())
    try:
        yield transport
    except Refusal as refusal:
        transport.viewer.dismiss(_CLOSE_CODES.get(refusal.code, Close.TURNED_AWAY), refusal)
    finally:
        if transport.viewer.dismissed:
            await asyncio.wait([writer], timeout=FAREWELL_S)
        writer.cancel()


class _Pace:
    """A token bucket."""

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
