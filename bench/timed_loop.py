"""Runs ``canfield-race`` with a timer on its event loop: ``timed_loop.py FILE serve …``.

Each time that the loop pauses, a line of JSON is added to FILE. The timer is inside the server, so
a slow load generator can't make or hide a pause.
"""

import asyncio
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
    while True:
        began, cpu_before = time.time(), time.thread_time()
        await asyncio.sleep(TICK_S)
        if (ended := time.time()) - began >= SHORTEST_PAUSE_S:
            # CPU time tells the loop's own work from a wait for a core.
            cpu_s = time.thread_time() - cpu_before
            print(json.dumps([began * 1000, ended * 1000, cpu_s * 1000]), file=file, flush=True)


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
