"""The stock of graded deals, found in advance so that a room needn't wait for a search."""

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
from canfield_race.storage import Key, Store, Unavailable

STOCK = Key("stock:<variant>:<grade>", "Secret deals that no room has taken.", backed_up=False)

CHECK_EVERY_S = 10

LOW_SHARE = 0.9
"""A refill starts a process, so it waits until a kind has fallen below this share of its size."""

_GradedDeal = TypeAdapter(GradedDeal)


class DealKind(NamedTuple):
    variant: VariantName
    grade: ProvenGrade


DEAL_KINDS = [DealKind(variant, grade) for variant in VARIANTS for grade in get_args(ProvenGrade)]
"""The first is the one that a room with the default options uses."""


class DealStock(Store):
    async def count(self, kind: DealKind) -> int:
        return int(await self._redis.call("SCARD", STOCK(*kind)))

    async def add(self, kind: DealKind, deal: GradedDeal) -> None:
        await self._redis.call("SADD", STOCK(*kind), _GradedDeal.dump_json(deal))

    async def take(self, kind: DealKind) -> GradedDeal | None:
        """Removes a deal as it reads it, so no two callers get the same one."""
        stored = await self._redis.call("SPOP", STOCK(*kind))
        return _GradedDeal.validate_json(stored) if stored else None


async def keep_stocked(stock: DealStock, size: int) -> None:
    """The first check is at once, so that a new server has deals before its first visitor."""
    while True:
        with suppress(Busy, Unavailable):  # The next check tries again.
            await refill(stock, size)
        await asyncio.sleep(CHECK_EVERY_S)


async def refill(stock: DealStock, size: int) -> None:
    """Fill the stock of each kind that is low, always adding to the one that is least full."""
    if not size or not (low := await _to_fill(stock, size, begun=())):
        return
    # The refill has a process of its own, so no room or hint ever queues behind it.
    pool = Pool(workers=1, queue=0, niceness=19)
    try:
        while low:
            kind, began = min(low, key=low.__getitem__), time.monotonic()
            found = await pool.run(find_deal, kind.grade, secrets.token_hex(16), kind.variant)
            await stock.add(kind, found)
            # The pause grows as the stock fills, so a top-up takes about half a core, and a kind
            # that rooms are draining gets nearly a whole one.
            await asyncio.sleep((time.monotonic() - began) * low[kind])
            low = await _to_fill(stock, size, begun=low)
    finally:
        # On a busy machine a search at this priority would hold up the server's stop for long.
        await asyncio.to_thread(pool.abandon)


async def _to_fill(
    stock: DealStock, size: int, begun: Container[DealKind]
) -> dict[DealKind, float]:
    """How full each kind is that needs filling. One that is ``begun`` is filled to the top."""
    counts = await asyncio.gather(*map(stock.count, DEAL_KINDS))
    shares = (count / _capacity(kind, size) for kind, count in zip(DEAL_KINDS, counts, strict=True))
    return {
        kind: share
        for kind, share in zip(DEAL_KINDS, shares, strict=True)
        if share < (1 if kind in begun else LOW_SHARE)
    }


def _capacity(kind: DealKind, size: int) -> int:
    """The other variants have a fifth as many deals, because far fewer rooms play them."""
    return size if kind.variant == "standard" else ceil(size / 5)
