"""The limits on open sockets. Each process counts its own, since it is what they use up."""

import resource
from collections import Counter
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from canfield_race.api.quotas import address_of
from canfield_race.wire.errors import Close
from canfield_race.wire.from_server import Refused

_ENOUGH_FILES = 2**16
"""The hard limit may be infinite, which macOS does not accept as a soft one."""


def allow_more_open_files() -> None:
    """The usual soft limit, 1,024 or less, is too few for one room's spectators."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _ENOUGH_FILES if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def open_files() -> int:
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


class SocketLimits:
    def __init__(self, app: ASGIApp, in_all: int, per_address: int) -> None:
        self._app, self._per_address = app, per_address
        # The other files are for requests and for Redis.
        self._in_all = min(in_all, open_files() * 3 // 4)
        self._open = 0
        self._open_from: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            await self._app(scope, receive, send)
            return
        websocket = WebSocket(scope, receive, send)
        address = address_of(websocket)
        if self._open_from[address] >= self._per_address:
            await _refuse(websocket, f"An address has at most {self._per_address:,} sockets open.")
            return
        if self._open >= self._in_all:
            await _refuse(websocket, f"The server is full, with {self._in_all:,} sockets open.")
            return
        self._count(address, +1)
        try:
            await self._app(scope, receive, send)
        finally:
            self._count(address, -1)

    def _count(self, address: str, change: int) -> None:
        self._open += change
        self._open_from[address] += change
        if not self._open_from[address]:
            del self._open_from[address]


async def _refuse(websocket: WebSocket, why: str) -> None:
    with suppress(WebSocketDisconnect):
        await websocket.accept()
        await websocket.send_text(Refused(code="too_many_sockets", message=why).model_dump_json())
        await websocket.close(Close.TRY_AGAIN, why)
