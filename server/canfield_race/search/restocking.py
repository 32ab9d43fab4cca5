"""Refills the stock of deals in the background, with CPU time that nothing else wants."""

import asyncio
import secrets
import time
from contextlib import suppress
from typing import get_args

from canfield_race.search.pool import Busy, Pool
from canfield_race.solver.grading import ProvenGrade, find_deal
from canfield_race.store.deal_stock import DealStock
from canfield_race.store.pipeline import Unavailable

CHECK_EVERY_S = 10
"""The first check waits this long too, so that players get back in first after a restart."""
LOW_SHARE = 0.9
"""A refill starts a process, so it waits until a grade has fallen below this share of its size."""


async def keep_stocked(stock: DealStock, size: int) -> None:
    while True:
        await asyncio.sleep(CHECK_EVERY_S)
        with suppress(Busy, Unavailable):  # The next check tries again.
            await refill(stock, size)


async def refill(stock: DealStock, size: int) -> None:
    """Brings each grade that is low up to ``size`` deals, starting with the default grade."""
    low = [grade for grade in get_args(ProvenGrade) if await stock.count(grade) < size * LOW_SHARE]
    if not low:
        return
    # The refill has a process of its own, so no room or hint ever queues behind it.
    pool = Pool(workers=1, queue=0, niceness=19)
    try:
        for grade in low:
            while await stock.count(grade) < size:
                began = time.monotonic()
                await stock.add(grade, await pool.run(find_deal, grade, secrets.token_hex(16)))
                # Resting for as long as the search took holds the refill to half a core.
                await asyncio.sleep(time.monotonic() - began)
    finally:
        await asyncio.to_thread(pool.close)
