"""The receiving half of a socket. It parses frames, limits their rate and answers pings."""

import time
from collections.abc import Awaitable, Callable

from fastapi.requests import HTTPConnection
from pydantic import ValidationError
from starlette.types import Message, Receive, Scope

from canfield_race.api.sender import Sender
from canfield_race.race.messages import pong
from canfield_race.wire import limits
from canfield_race.wire.errors import Close, Refusal, refuse_invalid
from canfield_race.wire.from_client import ClientMessage, Ping, client_message, command_id

_TOO_FAST = Refusal(
    "too_fast",
    f"At most {limits.FRAMES_PER_SECOND} frames a second, in bursts of {limits.FRAME_BURST}.",
    limit=limits.FRAMES_PER_SECOND,
    burst=limits.FRAME_BURST,
)

Handler = Callable[[ClientMessage], Awaitable[None]]


class Transport:
    __slots__ = ("_now", "_rate_limit", "_receive", "_scope", "viewer")

    def __init__(self, scope: Scope, receive: Receive, now: Callable[[], int]) -> None:
        self.viewer = Sender(scope["state"].pop("connection"))
        self._scope, self._receive, self._now = scope, receive, now
        self._rate_limit = _RateLimit()

    @property
    def request(self) -> HTTPConnection:
        """A new object each time, because one that was kept would cache its parsed headers."""
        return HTTPConnection(self._scope)

    def forget_headers(self) -> None:
        """Frees a kilobyte or two. Afterwards, ``request`` no longer identifies the player."""
        self._scope["headers"] = []

    async def listen(self, handle: Handler) -> None:
        """Handle messages one at a time, until the client goes or is dismissed."""
        while not self.viewer.closing and await self._take(await self._receive(), handle):
            pass

    async def _take(self, frame: Message, handle: Handler) -> bool:
        """Handles one frame, and returns whether to wait for another."""
        viewer = self.viewer
        if viewer.closing or frame["type"] == "websocket.disconnect":
            return False
        text = frame.get("text") or frame.get("bytes", "")
        if not self._rate_limit.allows_frame():
            if self._rate_limit.flooded:
                viewer.dismiss(Close.MISBEHAVED, _TOO_FAST)
            viewer.refuse(_TOO_FAST, command_id(text))
            return True
        try:
            message = client_message.validate_json(text)
        except ValidationError as error:
            viewer.refuse(refuse_invalid("bad_message", error.errors()), command_id(text))
            return True
        if type(message) is Ping:
            viewer.send(pong(self._now()))
        else:
            await handle(message)
        return True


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
