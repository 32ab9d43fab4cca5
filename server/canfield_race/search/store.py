"""The stock of graded deals, found in advance so that a room needn't wait for a search."""

import asyncio
import secrets
import time
from collections import Counter
from collections.abc import Callable, Container
from contextlib import suppress
from functools import partial
from math import ceil
from typing import NamedTuple, get_args

from pydantic import TypeAdapter

from canfield_race.engine.variants import VARIANTS, VariantName
from canfield_race.search.pool import Busy, Pool
from canfield_race.solver.grading import GradedDeal, ProvenGrade, find_deal
from canfield_race.storage import DAY_S, Key, Store, Unavailable

STOCK = Key("stock:<variant>:<grade>", "Secret deals that no room has taken.", backed_up=False)

MEMORY_S = 30 * DAY_S

DEMAND = Key(
    "stock:demand",
    "For each kind of deal, the most rooms that have been open at once.",
    MEMORY_S,
    backed_up=False,
)

DEALS_PER_ROOM = 2
"""One is for the room's next round. The other lets the stock run ahead of a growing crowd."""

MOST_ROOMS = 2_000
"""However many more are opened, the stock grows no further."""

CHECK_EVERY_S = 2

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

    async def peaks(self, rooms: Counter[DealKind]) -> Counter[DealKind]:
        """The most rooms that have lately been open for each kind. ``rooms`` are open now."""
        stored = await self._redis.call("HGETALL", DEMAND())
        known = Counter({kind: int(stored.get(":".join(kind), 0)) for kind in DEAL_KINDS})
        for kind in rooms - known:
            raised = partial(_at_least, rooms[kind])
            await self._redis.update(DEMAND(), raised, field=":".join(kind), lifetime_s=MEMORY_S)
        return known | rooms


def _at_least(count: int, stored: str | None) -> str:
    return str(max(count, int(stored or 0)))


OpenRooms = Callable[[], Counter[DealKind]]
"""Counts this process's rooms by the kind of deal that each will want next."""


async def keep_stocked(stock: DealStock, least: int, rooms: OpenRooms) -> None:
    """The first check is at once, so that a new server has deals before its first visitor."""
    while True:
        with suppress(Busy, Unavailable):  # The next check tries again.
            await refill(stock, least, rooms)
        await asyncio.sleep(CHECK_EVERY_S)


async def refill(stock: DealStock, least: int, rooms: OpenRooms = Counter) -> None:
    """Fill the stock of each kind that is low, always adding to the one that is least full."""
    if not least or not (low := await _to_fill(stock, least, rooms(), begun=())):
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
            low = await _to_fill(stock, least, rooms(), begun=low)
    finally:
        # On a busy machine a search at this priority would hold up the server's stop for long.
        await asyncio.to_thread(pool.abandon)


async def _to_fill(
    stock: DealStock, least: int, rooms: Counter[DealKind], begun: Container[DealKind]
) -> dict[DealKind, float]:
    """How full each kind is that needs filling. One that is ``begun`` is filled to the top."""
    peaks, counts = await stock.peaks(rooms), await asyncio.gather(*map(stock.count, DEAL_KINDS))
    return {
        kind: share
        for kind, count in zip(DEAL_KINDS, counts, strict=True)
        if (share := count / capacity(kind, least, peaks[kind]))
        < (1 if kind in begun else LOW_SHARE)
    }


def capacity(kind: DealKind, least: int, rooms: int) -> int:
    """The other variants begin with a fifth as many deals, because far fewer rooms play them."""
    for_nobody = least if kind.variant == "standard" else ceil(least / 5)
    return for_nobody + DEALS_PER_ROOM * min(rooms, MOST_ROOMS)
