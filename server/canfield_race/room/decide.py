"""The one entry to the rules: a command and the time go in, events come out."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from msgspec import Struct, field

from canfield_race.engine.moves import IllegalMove
from canfield_race.room import (
    chat,
    codec,
    commands,
    deadlines,
    events,
    hosting,
    playing,
    seating,
    starting,
)
from canfield_race.room.apply import apply
from canfield_race.room.commands import RoomCommand
from canfield_race.room.events import Event
from canfield_race.room.room import GHOST, Room
from canfield_race.room.round import Deal
from canfield_race.wire import from_client as said
from canfield_race.wire.errors import Refusal

_SNAPSHOT_AFTER = (events.Closed, events.MatchEnded, events.MembersSet)
"""These events are followed by a snapshot. Once its results are recorded, the log is trimmed up to
it, which drops a closed round's moves or a former member's id."""


class Decision(Struct):
    room: Room
    """The room after the events."""
    events: list[Event] = field(default_factory=list)
    refusal: Refusal | None = None
    """A refusal can come with events: overdue deadlines, or the moves before an illegal one."""

    def add(self, event: Event) -> None:
        try:
            self.room = apply(self.room, event)
        except IllegalMove as illegal:
            assert isinstance(event, events.Moved)
            if (legal := playing.legal_part(self.room, event)).moves:
                self.add(legal)
            raise Refusal(illegal.code, illegal.reason, **illegal.params) from None
        self.events.append(event)
        if isinstance(event, _SNAPSHOT_AFTER):
            self.events.append(events.Snapshot(event.at, self.room))

    def add_overdue(self, now: int, settled_at: int) -> None:
        while event := deadlines.overdue_event(self.room, now, settled_at):
            self.add(event)


def decide(room: Room, command: RoomCommand, arrived_at: int) -> Decision:
    """The events of a command: those that were overdue, its own, and those that it makes due."""
    # Another process may have stored a later event, and the room's time must not run back.
    # Only a move keeps the time at which it arrived.
    now = max(arrived_at, room.at)
    settled_at = command.settled_at if isinstance(command, commands.Tick) else 0
    decision = Decision(room)
    if isinstance(command, commands.Resume):  # An outage changes what has fallen due.
        for event in deadlines.resume(room, command):
            decision.add(event)
    decision.add_overdue(now, settled_at)
    room = decision.room
    try:
        for event in _rule(room, command, arrived_at, now):
            decision.add(event)
    except Refusal as refusal:
        decision.refusal = refusal.with_traceback(None)
    if not deadlines.same_deadlines(room, decision.room):
        decision.add_overdue(now, settled_at)
    return decision


def _rule(room: Room, command: RoomCommand, arrived_at: int, now: int) -> Iterable[Event]:
    match command:
        case commands.FromSeat(player, said.Moves() as message):
            return playing.move(room, player, message, arrived_at)
        case commands.FromSeat(player, said.Command() as message):
            effects = _from_seat(room, player, message, command.deal, now)
            return _once(room, player, message, effects, now)
        case commands.FromSpectator(player, name, message):
            saying = chat.say(room, player, name, message, now, spectator=True)
            return _once(room, player, message, saying, now)
        case commands.Join():
            return seating.join(room, command, now)
        case commands.Reserve():
            return seating.reserve(room, command, now)
        case commands.Disconnect():
            return seating.disconnect(room, command, now)
        case commands.ForgetReplica():
            return seating.forget_replica(room, command)
        case commands.SupplyDeal() | commands.SupplyScript() if (
            command.variant != room.settings.rules.variant
        ):
            pass
        case commands.SupplyDeal(deal):
            if room.deal is None and deal.grade == room.settings.grade:
                return [events.DealChosen(now, deal)]
        case commands.SupplyScript(deal_id, player, script):
            seat = room.seats.get(player)
            wanted = seat and seat in room.unscripted and seat.head_start == command.head_start
            if wanted and room.deal and room.deal.id == deal_id:
                return [events.Scripted(now, player, script)]
        case commands.CountWatchers(replica, watchers):
            if room.watchers.get(replica, 0) != watchers:
                return [events.Watched(now, replica, watchers)]
        case commands.RenamePlayer(player, name, by_operator, emoji):
            renaming = seating.rename(room, player, name, now, by_operator=by_operator)
            return *seating.set_emoji(room, player, emoji, now), *renaming
        case commands.Erase(player):
            leaving = seating.leave(room, player, now) if player in room.seats else ()
            return *seating.set_emoji(room, player, None, now), events.Erased(now, player), *leaving
        case commands.TrimLog(aliases):
            gone = {old: new for old, new in aliases.items() if not has_run_under_way(room, old)}
            return [codec.with_ids_replaced(events.Snapshot(now, room), gone)]
        case commands.Strike(record, player, struck):
            if room.match and room.match.with_strike(record, player, struck) != room.match:
                return [events.Struck(now, record, player, struck)]
        case commands.Ban(player, banned):
            return seating.ban(room, player, banned, now)
        case commands.SetMembers():
            return seating.set_members(room, command, now)
        case commands.DealtLate(by_ms):
            return deadlines.start_later(room, by_ms, now)
        case commands.Tick() | commands.Resume() | commands.FromSeat():
            pass
        case _:
            assert_never(command)
    return ()


def has_run_under_way(room: Room, player: str) -> bool:
    """Whether the round that is being raced has a run of this player's, or of their ghost's."""
    return room.phase == "racing" and bool(room.run_of(player) or room.run_of(GHOST + player))


def is_repeat(room: Room, player: str, message: said.Command) -> bool:
    # To send a leave again, the player had to come back, so it must be done again too.
    done = bool(message.id) and f"{player}:{message.id}" in room.done
    return done and not isinstance(message, said.Leave)


def _once(
    room: Room, player: str, message: said.Command, effects: Iterator[Event], now: int
) -> Iterator[Event]:
    """Carry out a command unless it is done already or stale. Clients may send one again."""
    if is_repeat(room, player, message):
        return
    if _is_stale(room, player, message):
        raise Refusal("too_late", "A new round began before that reached the server.")
    yield from effects
    if message.id:
        yield events.CommandDone(now, f"{player}:{message.id}")


def _is_stale(room: Room, player: str, message: said.Command) -> bool:
    """Whether a later round has been dealt since the command was given.

    A countdown doesn't count.
    """
    if message.round is None or room.round is None or isinstance(message, said.Finish):
        return False
    # A player whose leave was delayed past the deal must not be waited for, unless they play on.
    if isinstance(message, said.Leave) and not ((run := room.run_of(player)) and run.has_moved):
        return False
    return message.round < room.round.number - (room.phase == "countdown")


def _from_seat(
    room: Room, player: str, message: said.AnyCommand, deal: Deal | None, now: int
) -> Iterator[Event]:
    seating.require_seat(room, player)
    match message:
        case said.Finish():
            yield from playing.finish(room, player, message, now)
        case said.Here():
            yield from playing.show_up(room, player, now)
        case said.PlayOn(playing_on=playing_on):
            yield from playing.play_on(room, player, playing_on, now)
        case said.Ready(ready=ready):
            if room.solo and ready and not room.open_round:
                yield from hosting.start(room, now)
            # A ready that arrives just after the start must not count for the following round.
            elif not room.is_racing(player):
                yield events.Readied(now, player, ready)
        case said.SitOut(sitting_out=sitting_out):
            yield from seating.sit_out(room, player, sitting_out, now)
        case said.Rename(name=name):
            yield from seating.rename(room, player, name, now)
        case said.Leave():
            yield from seating.leave(room, player, now)
        case said.Say() | said.React():
            name = room.seats[player].name
            yield from chat.say(room, player, name, message, now, spectator=False)
        case _ if not room.policy.has_host:
            raise Refusal(
                "not_host", "A quick race has no host. It runs by itself.", case="no_host"
            )
        case said.Start() if room.seats[player].ready and starting.can_hurry(room):
            yield starting.last_call(now)
        case _ if player != room.host:
            raise Refusal("not_host", "Only the host can do that.", case="guest")
        case said.Start():
            yield from hosting.start(room, now)
        case said.Configure():
            yield from hosting.configure(room, message, deal, now)
        case said.ConfigureSeat():
            yield from hosting.configure_seat(room, message, now)
        case said.HoldPause():
            yield from hosting.hold_pause(room, now)
        case said.EndRound():
            yield from hosting.end_round(room, now)
        case said.EndMatch():
            yield from hosting.end_match(room, now)
        case said.HandOver():
            yield from hosting.hand_over(room, message.player, now)
        case said.AddBot():
            yield from hosting.add_bot(room, message, now)
        case said.Remove():
            yield from hosting.remove(room, message.player, now)
        case said.Mute():
            yield from chat.mute(room, message, now)
        case _:
            assert_never(message)
