"""Background work that must outlive any one failure."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

log = logging.getLogger(__name__)

PAUSE_S = 1


async def keep_running(work: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await work()
        except Exception:
            log.exception("A background task failed, and starts again")
        await asyncio.sleep(PAUSE_S)
