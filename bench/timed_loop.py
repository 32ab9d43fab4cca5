"""Runs ``canfield-race`` with a timer on its event loop: ``timed_loop.py FILE serve …``.

Each time that the loop pauses, a line of JSON is added to FILE: when the pause began and ended, its
CPU time, and how much of that was garbage collection, all in milliseconds. The timer is inside the
server, so a slow load generator can't make or hide a pause.
"""

import asyncio
import gc
import json
import sys
import time
from pathlib import Path
from typing import Any, TextIO

import uvicorn

from canfield_race import cli

TICK_S = 0.005
SHORTEST_PAUSE_S = 0.015


async def note_pauses(file: TextIO) -> None:
    """The CPU times tell the loop's own work from garbage collection and from a wait for a core."""
    collecting: list[float] = []
    gc.callbacks.append(lambda *_: collecting.append(time.thread_time()))  # At each start and stop.
    while True:
        began, cpu_before = time.time(), time.thread_time()
        collecting.clear()
        await asyncio.sleep(TICK_S)
        if (ended := time.time()) - began >= SHORTEST_PAUSE_S:
            cpu_s = time.thread_time() - cpu_before
            gc_s = sum(collecting[1::2]) - sum(collecting[::2])
            print(
                json.dumps([s * 1000 for s in (began, ended, cpu_s, gc_s)]), file=file, flush=True
            )


def main() -> None:
    main_loop = uvicorn.Server.main_loop

    async def timed_main_loop(server: Any) -> None:
        timer = asyncio.create_task(note_pauses(file))
        await main_loop(server)
        timer.cancel()

    uvicorn.Server.main_loop = timed_main_loop
    with Path(sys.argv.pop(1)).open("a") as file:
        cli.main()


if __name__ == "__main__":
    main()
