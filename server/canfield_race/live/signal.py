"""Waking one task. There are several to a socket, so it is far lighter than ``asyncio.Event``."""

import asyncio


class Signal:
    __slots__ = ("_waiter",)

    def __init__(self) -> None:
        self._waiter: asyncio.Future[None] | None = None

    def wait(self) -> asyncio.Future[None]:
        """Until the next ``set``. One that came earlier is not remembered."""
        self._waiter = asyncio.get_running_loop().create_future()
        return self._waiter

    def set(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)
