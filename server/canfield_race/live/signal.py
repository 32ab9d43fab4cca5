"""Waking one task. There are several to a socket, so it is far lighter than ``asyncio.Event``."""

import asyncio


class Signal:
    __slots__ = ("_is_set", "_waiter")

    def __init__(self) -> None:
        self._is_set = False
        self._waiter: asyncio.Future[None] | None = None

    async def wait(self) -> None:
        """Until it has been set since the last wait."""
        if not self._is_set:
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        self._is_set = False

    def set(self) -> None:
        self._is_set = True
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)
