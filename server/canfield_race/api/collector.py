"""Python's cycle collector, run only when there is something to collect.

Moves make no cycles, but each replaces some objects of its room and its socket. Left to itself, the
collector keeps visiting those, at a tenth of the server's time and in pauses that racers feel.
"""

import asyncio
import gc
import sys

WEIGH_EVERY_S = 1
GROWTH = 1.25
REQUEST_BYTES_BETWEEN_COLLECTIONS = 4 * 2**20

_request_bytes = 0


async def collect_garbage() -> None:
    least = sys.getallocatedblocks()
    if not least:  # Another allocator, which can't be weighed: Python's own schedule stands.
        await asyncio.Future()
    gc.freeze()
    gc.disable()
    try:
        while True:
            await asyncio.sleep(WEIGH_EVERY_S)
            least = min(least, blocks := sys.getallocatedblocks())
            if blocks > least * GROWTH:
                gc.collect()
                least = sys.getallocatedblocks()
    finally:
        gc.enable()


def count_request_bytes(size: int) -> None:
    """A refused request can be left in a cycle, where a large header or body weighs one block."""
    global _request_bytes
    _request_bytes += size
    if _request_bytes > REQUEST_BYTES_BETWEEN_COLLECTIONS:
        _request_bytes = 0
        gc.collect(generation=0)
