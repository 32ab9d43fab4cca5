"""Supplies a room with its next deal, and its bots with their runs on that deal."""

import asyncio
from typing import TYPE_CHECKING

from canfield_race.room.commands import SupplyDeal, SupplyScript
from canfield_race.room.room import Room
from canfield_race.search.dealer import Dealer
from canfield_race.search.pool import Busy

if TYPE_CHECKING:
    from canfield_race.live.replica import Replica


def needs_preparing(room: Room) -> bool:
    """A room takes a deal once a start is called, so a lobby that never starts uses none.

    A room with bots takes it sooner, because their runs take time to work out.
    """
    if room.open_round or room.prepared or room.one_round:
        return False
    return room.start_at is not None or bool(room.unscripted)


async def prepare(replica: "Replica", dealer: Dealer) -> None:
    while needs_preparing(room := replica.room):
        variant = room.settings.rules.variant
        try:
            if room.deal is None:
                deal = await dealer.deal(room.settings.grade, variant)
                await replica.submit(SupplyDeal(deal, variant))
                continue
            seat = room.unscripted[0]
            assert seat.bot
            script = await dealer.script(room.deal, seat.bot, variant)
            await replica.submit(SupplyScript(room.deal.id, seat.player, script, variant))
        except Busy:
            await asyncio.sleep(0.5)
