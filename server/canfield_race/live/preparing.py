"""What a room needs before its next round: a deal, and its bots' runs on that deal."""

from canfield_race.engine.variants import VariantName
from canfield_race.room.commands import RoomCommand, SupplyDeal, SupplyScript
from canfield_race.room.events import CountdownBegan, DealChosen, Event
from canfield_race.room.room import Room
from canfield_race.room.round import Deal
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
    script = await dealer.script(room.deal, seat.bot, variant, seat.head_start or 0, seat.ties)
    return SupplyScript(room.deal.id, seat.player, script, variant, seat.head_start)


def unused_deal(
    before: Room, command: RoomCommand, events: list[Event]
) -> tuple[Deal, VariantName] | None:
    """A secret deal that this command has left without a room, and the variant that it is for."""
    if isinstance(command, SupplyDeal):
        taken = any(isinstance(event, DealChosen) for event in events)
        return None if taken else (command.deal, command.variant)
    if before.deal is None or before.deal.known or before.open_round or before.one_round:
        return None
    kinds = set(map(type, events))
    replaced = DealChosen in kinds and CountdownBegan not in kinds
    return (before.deal, before.settings.rules.variant) if replaced else None
