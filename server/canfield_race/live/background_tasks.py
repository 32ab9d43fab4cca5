"""Background work that must outlive any one failure."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

log = logging.getLogger(__name__)

PAUSE_S = 1


async def keep_running(work: Callable[[], Awaitable[None]]) -> None:
    """Work that keeps failing in the same way is logged only the first time."""
    logged: set[type[Exception]] = set()
    while True:
        try:
            await work()
        except Exception as error:
            if type(error) not in logged:
                logged.add(type(error))
                log.exception("A background task failed, and starts again")
        await asyncio.sleep(PAUSE_S)
