"""Getting the next deal and the bots' runs ready while people are still in the lobby."""

import asyncio

from canfield_race.live.committer import Committer
from canfield_race.race.commands import SupplyDeal, SupplyScript
from canfield_race.race.room import Room
from canfield_race.search.dealer import Dealer
from canfield_race.search.pool import Busy


def needs_preparing(room: Room) -> bool:
    return room.open_round is None and not room.prepared and not room.one_round


async def prepare(replica: Committer, dealer: Dealer) -> None:
    while needs_preparing(room := replica.room):
        try:
            if room.deal is None:
                await replica.submit(SupplyDeal(await dealer.deal(room.settings.grade)))
                continue
            seat = room.unscripted[0]
            assert seat.bot
            script = await dealer.script(room.deal, seat.bot)
            await replica.submit(SupplyScript(room.deal.id, seat.player, script))
        except Busy:
            await asyncio.sleep(0.5)
