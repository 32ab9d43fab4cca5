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
from canfield_race.wire.from_client import ClientMessage, client_message

FAREWELL_S = 2
"""How long a client that isn't reading gets to take its last frames."""

_CLOSE_CODES = {
    "unknown_player": Close.UNKNOWN_PLAYER,
    "no_such_room": Close.NO_SUCH_ROOM,
    "unavailable": Close.TRY_AGAIN,
}
_TOO_FAST = Refusal(
    "too_fast",
    f"At most {limits.FRAMES_PER_SECOND} frames a second, in bursts of {limits.FRAME_BURST}.",
)


@asynccontextmanager
async def accepted(websocket: WebSocket) -> AsyncIterator[Viewer]:
    """A refusal raised inside is sent to the client, and closes the socket."""
    await websocket.accept()
    viewer = Viewer()
    writer = asyncio.create_task(_write(websocket, viewer))
    try:
        yield viewer
    except Refusal as refusal:
        viewer.dismiss(_CLOSE_CODES.get(refusal.code, Close.TURNED_AWAY), refusal)
    finally:
        if viewer.dismissed:
            await asyncio.wait([writer], timeout=FAREWELL_S)
        writer.cancel()


async def listen(
    websocket: WebSocket, viewer: Viewer, handle: Callable[[ClientMessage], Awaitable[None]]
) -> None:
    """Handle messages one at a time, until the client goes or is dismissed."""
    reader = asyncio.create_task(_read(websocket, viewer, handle))
    viewer.on_dismissal = reader.cancel
    try:
        await asyncio.wait([reader])
    finally:
        reader.cancel()
    if not reader.cancelled():
        reader.result()


async def _read(
    websocket: WebSocket, viewer: Viewer, handle: Callable[[ClientMessage], Awaitable[None]]
) -> None:
    pace = _Pace()
    while not viewer.dismissed:
        frame = await websocket.receive()
        if frame["type"] == "websocket.disconnect":
            return
        if not pace.allows_frame():
            if pace.flooded:
                viewer.dismiss(Close.MISBEHAVED, _TOO_FAST)
            viewer.refuse(_TOO_FAST)
            continue
        try:
            message = client_message.validate_json(frame.get("text") or frame.get("bytes") or "")
        except ValidationError as error:
            viewer.refuse(Refusal("bad_message", explain(error.errors())))
        else:
            await handle(message)


async def _write(websocket: WebSocket, viewer: Viewer) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # Both mean that the socket has closed.
        while not isinstance(frame := await viewer.next(), Farewell):
            await websocket.send_text(frame)
        await websocket.close(frame.code, frame.reason.encode()[:120].decode(errors="ignore"))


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
