"""Refills the stock of deals in the background, with CPU time that nothing else wants."""

import asyncio
import secrets
import time
from collections.abc import Container
from contextlib import suppress
from math import ceil

from canfield_race.search.pool import Busy, Pool
from canfield_race.solver.grading import find_deal
from canfield_race.store.deal_stock import SHELVES, DealStock, Shelf
from canfield_race.store.pipeline import Unavailable

CHECK_EVERY_S = 10
LOW_SHARE = 0.9
"""A refill starts a process, so it waits until a shelf has fallen below this share of its size."""


async def keep_stocked(stock: DealStock, size: int) -> None:
    """The first check is at once, so that a new server has deals before its first visitor."""
    while True:
        with suppress(Busy, Unavailable):  # The next check tries again.
            await refill(stock, size)
        await asyncio.sleep(CHECK_EVERY_S)


async def refill(stock: DealStock, size: int) -> None:
    """Fills each shelf that is low, always adding to the one that is least full."""
    if not size or not (low := await _to_fill(stock, size, begun=())):
        return
    # The refill has a process of its own, so no room or hint ever queues behind it.
    pool = Pool(workers=1, queue=0, niceness=19)
    try:
        while low:
            shelf, began = min(low, key=low.__getitem__), time.monotonic()
            found = await pool.run(find_deal, shelf.grade, secrets.token_hex(16), shelf.variant)
            await stock.add(shelf, found)
            # The rest grows as the shelf fills, so a top-up takes about half a core, and a shelf
            # that rooms are draining gets nearly a whole one.
            await asyncio.sleep((time.monotonic() - began) * low[shelf])
            low = await _to_fill(stock, size, begun=low)
    finally:
        # On a busy machine a search at this priority would hold up the server's stop for long.
        await asyncio.to_thread(pool.abandon)


async def _to_fill(stock: DealStock, size: int, begun: Container[Shelf]) -> dict[Shelf, float]:
    """How full each shelf is, of those that are low and those begun that are not yet full."""
    counts = await asyncio.gather(*map(stock.count, SHELVES))
    shares = (count / _capacity(shelf, size) for shelf, count in zip(SHELVES, counts, strict=True))
    return {
        shelf: share
        for shelf, share in zip(SHELVES, shares, strict=True)
        if share < (1 if shelf in begun else LOW_SHARE)
    }


def _capacity(shelf: Shelf, size: int) -> int:
    """The other variants have a fifth as many deals, because far fewer rooms play them."""
    return size if shelf.variant == "standard" else ceil(size / 5)
