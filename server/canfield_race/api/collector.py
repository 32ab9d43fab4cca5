"""Python's cycle collector, run only when there is something to collect.

Moves make no cycles, but each replaces some objects of its room and its socket. Left to itself, the
collector keeps visiting those, at a tenth of the server's time and in pauses that racers feel.
"""

import asyncio
import gc
import sys

from starlette.types import ASGIApp, Message, Receive, Scope, Send

WEIGH_EVERY_S = 1
GROWTH = 1.25
BODY_BYTES_BETWEEN_COLLECTIONS = 2**20


async def collect_garbage() -> None:
    gc.freeze()
    gc.disable()
    least = sys.getallocatedblocks()
    try:
        while True:
            await asyncio.sleep(WEIGH_EVERY_S)
            least = min(least, blocks := sys.getallocatedblocks())
            if blocks > least * GROWTH:
                gc.collect()
                least = sys.getallocatedblocks()
    finally:
        gc.enable()


class BodiesCollected:
    """FastAPI leaves an invalid body in a cycle, where it weighs one block whatever its size."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._received = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def receive_counted() -> Message:
            message = await receive()
            self._received += len(message.get("body", b""))
            if self._received > BODY_BYTES_BETWEEN_COLLECTIONS:
                self._received = 0
                gc.collect(generation=0)
            return message

        await self._app(scope, receive_counted, send)
