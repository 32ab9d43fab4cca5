"""Serves a crowd that asks for one thing together, as a match's players do when it ends.

``Queues`` lets only a few of them work at a time, so that other rooms' moves pass between them.
An answer that is the same for them all is ``Popular``, and is built once.
"""

import asyncio
import gzip
from collections.abc import Awaitable, Callable, Hashable
from contextvars import ContextVar
from functools import cached_property
from typing import Generic, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from fastapi import Request, Response
from pydantic import BaseModel
from starlette.types import ASGIApp, Message, Receive, Scope, Send

AT_ONCE = 8

GZIP_LEVEL = 3
"""Compression runs on the event loop, so the level is low."""

GATHER_S = 0.05
"""Those who come during a build wait this long after it, so that more can share the next."""

M = TypeVar("M", bound=BaseModel)
P = ParamSpec("P")


class _Place:
    """One request's place among the few that may work."""

    def __init__(self, places: asyncio.Semaphore) -> None:
        self._places, self._held = places, False

    async def take(self) -> None:
        self._held = await self._places.acquire()
        await asyncio.sleep(0)  # Work that awaits nothing would let a whole crowd by in one turn.

    def leave(self) -> None:
        if self._held:
            self._held = False
            self._places.release()


_place = ContextVar[_Place | None]("place", default=None)


class Queues:
    """Each path has a queue of its own, in which nobody waits for a slow client.

    So a request that has a body to read is not queued, and a place is left before the answer is
    sent. Nor is the health check, which every page that has lost its socket is waiting for.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._places = WeakValueDictionary[str, asyncio.Semaphore]()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or scope["path"] == "/healthz":
            await self._app(scope, receive, send)
            return
        place = _Place(self._places.setdefault(scope["path"], asyncio.Semaphore(AT_ONCE)))

        async def leave_and_send(message: Message) -> None:
            place.leave()
            await send(message)

        outer = _place.set(place)
        try:
            await place.take()
            await self._app(scope, receive, leave_and_send)
        finally:
            place.leave()
            _place.reset(outer)


class Built(Generic[M]):
    """A model, which is encoded and compressed at most once."""

    def __init__(self, model: M) -> None:
        self.model, self.turn = model, asyncio.Lock()

    def response(self, request: Request) -> Response:
        headers = {"Cache-Control": "no-store", "Vary": "Accept-Encoding"}
        if "gzip" not in request.headers.get("Accept-Encoding", ""):
            return Response(self._json, headers=headers, media_type="application/json")
        headers["Content-Encoding"] = "gzip"
        return Response(self._gzipped, headers=headers, media_type="application/json")

    @cached_property
    def _json(self) -> bytes:
        return self.model.model_dump_json().encode()

    @cached_property
    def _gzipped(self) -> bytes:
        return gzip.compress(self._json, GZIP_LEVEL)


class Popular(Generic[P, M]):
    """Callers with equal arguments share a build. It must not depend on who is asking.

    A reader joins only a build that has yet to begin, and nothing is kept afterwards. So an answer
    is never older than its request, and a rename, a ban or a deletion has no cache to clear.
    """

    def __init__(self, build: Callable[P, Awaitable[M]]) -> None:
        self._build = build
        self._running: dict[Hashable, asyncio.Task[Built[M]]] = {}
        self._next: dict[Hashable, asyncio.Task[Built[M]]] = {}

    async def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Built[M]:
        key = args, tuple(kwargs.items())

        async def build() -> Built[M]:
            if running := self._running.get(key):
                await asyncio.wait([running])
                await asyncio.sleep(GATHER_S)
            self._running[key] = self._next.pop(key)
            try:
                return Built(await self._build(*args, **kwargs))
            finally:
                del self._running[key]

        if key not in self._next:
            self._next[key] = asyncio.create_task(build())
        if place := _place.get():  # The rest of the crowd can then join this build.
            place.leave()
        built = await asyncio.shield(self._next[key])
        async with built.turn:  # Readers go on one by one, since each may have more to do.
            await asyncio.sleep(0)
        return built
