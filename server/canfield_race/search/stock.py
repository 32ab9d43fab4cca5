"""Graded deals that were found in advance, so that a room needn't wait for a search."""
# JOINED: Refills the stock of deals in the background, with CPU time that nothing else wants.

import asyncio
import secrets
import time
from collections.abc import Container
from contextlib import suppress
from math import ceil
from typing import NamedTuple, get_args

from pydantic import TypeAdapter

from canfield_race.engine.variants import VARIANTS, VariantName
from canfield_race.search.pool import Busy, Pool
from canfield_race.solver.grading import GradedDeal, ProvenGrade, find_deal
from canfield_race.storage import keys
from canfield_race.storage.database import Store
from canfield_race.storage.pipeline import Unavailable

_GradedDeal = TypeAdapter(GradedDeal)


class Shelf(NamedTuple):
    """The part of the stock that holds one kind of deal."""

    variant: VariantName
    grade: ProvenGrade


SHELVES = [Shelf(variant, grade) for variant in VARIANTS for grade in get_args(ProvenGrade)]
"""The first is the one that a room with the default options uses."""


class DealStock(Store):
    async def count(self, shelf: Shelf) -> int:
        return int(await self._redis.call("SCARD", keys.deal_stock(*shelf)))

    async def add(self, shelf: Shelf, deal: GradedDeal) -> None:
        await self._redis.call("SADD", keys.deal_stock(*shelf), _GradedDeal.dump_json(deal))

    async def take(self, shelf: Shelf) -> GradedDeal | None:
        """Removes a deal as it reads it, so no two callers get the same one."""
        stored = await self._redis.call("SPOP", keys.deal_stock(*shelf))
        return _GradedDeal.validate_json(stored) if stored else None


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
