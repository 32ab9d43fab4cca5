"""The one entry to the rules: a command and the time go in, events come out."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import assert_never

from canfield_race.race import commands, events, hosting, playing, seating, talking
from canfield_race.race.apply import apply
from canfield_race.race.commands import Command
from canfield_race.race.deadlines import next_event
from canfield_race.race.events import Event
from canfield_race.race.room import Room
from canfield_race.wire import from_client as said
from canfield_race.wire.errors import Refusal


@dataclass(slots=True)
class Decision:
    room: Room
    """The room after the events."""
    events: list[Event] = field(default_factory=list)
    refusal: Refusal | None = None
    """A refusal can come with events: overdue deadlines, or the moves before an illegal one."""
    routine: bool = True
    """It holds only moves that end no run and no idle countdown, so the clock is as it was."""

    def add(self, event: Event) -> None:
        idling = self.room.round and self.room.round.idle_ends_at
        self.room = apply(self.room, event)
        self.events.append(event)
        if idling or not (isinstance(event, events.Moved) and self.room.is_racing(event.player)):
            self.routine = False
        if isinstance(event, events.Closed | events.Erased):
            self.events.append(events.Snapshot(event.at, self.room))

    def add_overdue(self, now: int) -> None:
        while (event := next_event(self.room, now)) and event.at <= now:
            self.add(event)


def decide(room: Room, command: Command, now: int) -> Decision:
    now = max(now, room.at)  # Processes' readings of Redis's clock differ a little.
    decision = Decision(room)
    decision.add_overdue(now)
    try:
        for event in _rule(decision.room, command, now):
            decision.add(event)
    except Refusal as refusal:
        decision.refusal = refusal
    if not decision.routine:
        decision.add_overdue(now)
    return decision


def _rule(room: Room, command: Command, now: int) -> Iterator[Event]:
    match command:
        case commands.FromSeat():
            yield from _from_seat(room, command, now)
        case commands.FromSpectator(player, name, message):
            yield from talking.say(room, player, name, message, now, spectator=True)
        case commands.Join():
            yield from seating.join(room, command, now)
        case commands.Disconnect():
            yield from seating.disconnect(room, command, now)
        case commands.ForgetReplica():
            yield from seating.forget_replica(room, command)
        case commands.SupplyDeal(deal):
            if room.deal is None and deal.grade == room.settings.grade:
                yield events.DealChosen(now, deal)
        case commands.SupplyScript(deal_id, player, script):
            if room.deal and room.deal.id == deal_id and room.seats.get(player) in room.unscripted:
                yield events.Scripted(now, player, script)
        case commands.CountWatchers(replica, watchers):
            if room.watchers.get(replica, 0) != watchers:
                yield events.Watched(now, replica, watchers)
        case commands.Erase(player):
            yield events.Erased(now, player)
            if player in room.seats:
                yield from seating.leave(room, player, now)
        case commands.Tick():
            pass
        case _:
            assert_never(command)


def _from_seat(room: Room, command: commands.FromSeat, now: int) -> Iterator[Event]:
    player, message = command.player, command.message
    if player not in room.seats:
        raise Refusal("no_seat", "You have no seat in this room.")
    match message:
        case said.Moves():
            yield from playing.move(room, player, message, now)
        case said.Finish():
            yield from playing.finish(room, player, message, now)
        case said.Ready(ready=ready):
            if room.solo and ready and not room.open_round:
                yield from hosting.start(room, now)
            # One that crosses the start on the wire must not count for the round after.
            elif not room.is_racing(player):
                yield events.Readied(now, player, ready)
        case said.Rename(name=name):
            yield events.Renamed(now, player, name)
        case said.Leave():
            yield from seating.leave(room, player, now)
        case said.Say() | said.React():
            name = room.seats[player].name
            yield from talking.say(room, player, name, message, now, spectator=False)
        case said.Ping():
            pass
        case _ if player != room.host:
            raise Refusal("not_host", "Only the host can do that.")
        case said.Start():
            yield from hosting.start(room, now)
        case said.Configure():
            yield from hosting.configure(room, message, command.deal, now)
        case said.AddBot():
            yield from hosting.add_bot(room, message, now)
        case said.Remove():
            yield from hosting.remove(room, message.player, now)
        case said.Mute():
            yield from talking.mute(room, message, now)
        case _:
            assert_never(message)
