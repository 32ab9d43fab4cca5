"""Graded deals that were found in advance, so that a room needn't wait for a search."""

from typing import NamedTuple, get_args

from pydantic import TypeAdapter

from canfield_race.engine.variants import VARIANTS, VariantName
from canfield_race.solver.grading import GradedDeal, ProvenGrade
from canfield_race.store import keys
from canfield_race.store.client import RedisClient

_GradedDeal = TypeAdapter(GradedDeal)


class Shelf(NamedTuple):
    """The part of the stock that holds one kind of deal."""

    variant: VariantName
    grade: ProvenGrade


SHELVES = [Shelf(variant, grade) for variant in VARIANTS for grade in get_args(ProvenGrade)]
"""The first is the one that a room with the default options uses."""


class DealStock:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    async def count(self, shelf: Shelf) -> int:
        return int(await self._client.call("SCARD", keys.deal_stock(*shelf)))

    async def add(self, shelf: Shelf, deal: GradedDeal) -> None:
        await self._client.call("SADD", keys.deal_stock(*shelf), _GradedDeal.dump_json(deal))

    async def take(self, shelf: Shelf) -> GradedDeal | None:
        """Removes a deal as it reads it, so no two callers get the same one."""
        stored = await self._client.call("SPOP", keys.deal_stock(*shelf))
        return _GradedDeal.validate_json(stored) if stored else None
