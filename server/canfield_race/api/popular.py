"""Builds an answer once for all who ask for it together, as a match's players do when it ends.

A reader joins only a build that has yet to begin, and nothing is kept afterwards. So an answer is
never older than its request, and a rename, a ban or a deletion has no cache to clear.
"""

import asyncio
import gzip
from collections.abc import Awaitable, Callable, Hashable
from functools import cached_property
from typing import Generic, ParamSpec, TypeVar

from fastapi import Request, Response
from pydantic import BaseModel

GZIP_LEVEL = 3
"""Compression runs on the event loop, so the level is low."""

GATHER_S = 0.05
"""Those who come during a build wait this long after it, so that more can share the next."""

M = TypeVar("M", bound=BaseModel)
P = ParamSpec("P")


class Built(Generic[M]):
    """A model, which is encoded and compressed at most once."""

    def __init__(self, model: M) -> None:
        self.model = model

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
    """Callers with equal arguments share a build. It must not depend on who is asking."""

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
        return await asyncio.shield(self._next[key])
