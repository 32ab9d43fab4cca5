"""Python's cycle collector, run only when there is something to collect.

Moves make no cycles, but each replaces some objects of its room and its socket. Left to itself, the
collector keeps visiting those, at a tenth of the server's time and in pauses that racers feel.
"""

import asyncio
import gc
import sys

WEIGH_EVERY_S = 1
GROWTH = 1.25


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
