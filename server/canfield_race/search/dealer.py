"""Supplies deals and bots' runs. The dealer has its own pool, so it never waits for a review."""

import asyncio
import secrets
from contextlib import suppress

from canfield_race.engine.deals import Deck, shuffle
from canfield_race.engine.moves import Move, Script
from canfield_race.engine.variants import VariantName
from canfield_race.room import head_starts
from canfield_race.room.round import Deal
from canfield_race.search.pool import Pool
from canfield_race.search.store import DealKind, DealStock
from canfield_race.solver import rivals
from canfield_race.solver.bots import bot_run, pick_rivals
from canfield_race.solver.grading import GradedDeal, find_deal
from canfield_race.storage import Unavailable, random_id
from canfield_race.wire.fields import Grade
from canfield_race.wire.from_client import RoomOptions
from canfield_race.wire.records import Record
from canfield_race.wire.room import Bot


class Dealer:
    def __init__(self, pool: Pool, stock: DealStock | None = None) -> None:
        self._pool, self._stock = pool, stock
        self._searching = asyncio.Lock()

    async def deal(self, grade: Grade, variant: VariantName = "standard") -> Deal:
        """A deal that nobody has seen. It is searched for only if the stock has none."""
        seed, proof = _entropy(), None
        if grade != "random":
            kind = DealKind(variant, grade)
            seed, proof = await self._take(kind) or await self._search(kind)
        return _seal(shuffle(seed), seed, grade, proof, known=False)

    async def put_back(self, deal: Deal, variant: VariantName) -> None:
        """Stock a deal that a room has given up before anybody saw it."""
        if self._stock and deal.seed and deal.proof and deal.grade and deal.grade != "random":
            with suppress(Unavailable):  # The refill makes up for it.
                await self._stock.add(
                    DealKind(variant, deal.grade), GradedDeal(deal.seed, deal.proof)
                )

    async def script(
        self, deal: Deal, bot: Bot, variant: VariantName, head_start: int, ties: rivals.Ties | None
    ) -> Script:
        slowness = None if ties is None else rivals.slowness(ties)
        given = head_starts.moves_of(deal.proof, head_start)
        return await self._pool.run(bot_run, deal.deck, bot, _entropy(), variant, given, slowness)

    async def rivals_for(self, efforts: list[rivals.Effort]) -> rivals.Trio:
        return await self._pool.run(pick_rivals, efforts)

    async def _take(self, kind: DealKind) -> GradedDeal | None:
        return await self._stock.take(kind) if self._stock else None

    async def _search(self, kind: DealKind) -> GradedDeal:
        """Searches take turns, so that a bot's run never waits for more than one of them.

        By its turn, a room may find that the refill has stocked a deal for it.
        """
        async with self._searching:
            stocked = await self._take(kind)
            return stocked or await self._pool.run(find_deal, kind.grade, _entropy(), kind.variant)


def typed_deal(options: RoomOptions) -> Deal | None:
    deck = shuffle(options.seed) if options.seed else options.deck
    return _seal(deck, options.seed, None, None, known=True) if deck else None


def deal_again(record: Record) -> Deal:
    return _seal(record.deck, record.seed, record.grade, record.proof, known=True)


def _seal(
    deck: Deck,
    seed: str | None,
    grade: Grade | None,
    proof: tuple[Move, ...] | None,
    *,
    known: bool,
) -> Deal:
    return Deal(random_id(), deck, _entropy(), seed, grade, known, proof)


def _entropy() -> str:
    return secrets.token_hex(16)
