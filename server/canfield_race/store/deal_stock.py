"""Graded deals that were found in advance, so that a room needn't wait for a search."""

from pydantic import TypeAdapter

from canfield_race.solver.grading import GradedDeal, ProvenGrade
from canfield_race.store import keys
from canfield_race.store.client import RedisClient

_GradedDeal = TypeAdapter(GradedDeal)


class DealStock:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    async def count(self, grade: ProvenGrade) -> int:
        return int(await self._client.call("SCARD", keys.deal_stock(grade)))

    async def add(self, grade: ProvenGrade, deal: GradedDeal) -> None:
        await self._client.call("SADD", keys.deal_stock(grade), _GradedDeal.dump_json(deal))

    async def take(self, grade: ProvenGrade) -> GradedDeal | None:
        """Removes a deal as it reads it, so no two callers get the same one."""
        stored = await self._client.call("SPOP", keys.deal_stock(grade))
        return _GradedDeal.validate_json(stored) if stored else None
