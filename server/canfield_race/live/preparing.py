"""What a room needs before its next round: a deal, and its bots' runs on that deal."""

from canfield_race.room.commands import SupplyDeal, SupplyScript
from canfield_race.room.room import Room
from canfield_race.search.dealer import Dealer


def needs_preparing(room: Room) -> bool:
    """A room takes a deal once a start is called, so a lobby that never starts uses none.

    A room with bots takes it sooner, because their runs take time to work out.
    """
    if room.open_round or room.prepared or room.one_round:
        return False
    return room.start_at is not None or bool(room.unscripted)


async def next_supply(room: Room, dealer: Dealer) -> SupplyDeal | SupplyScript:
    """The command that gives the room the next thing that it lacks. It may raise ``Busy``."""
    variant = room.settings.rules.variant
    if room.deal is None:
        return SupplyDeal(await dealer.deal(room.settings.grade, variant), variant)
    seat = room.unscripted[0]
    assert seat.bot
    script = await dealer.script(room.deal, seat.bot, variant)
    return SupplyScript(room.deal.id, seat.player, script, variant)
