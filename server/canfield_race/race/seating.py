"""Taking, keeping and losing a seat."""

from collections.abc import Iterator

from canfield_race.race import events
from canfield_race.race.commands import Disconnect, ForgetReplica, Join
from canfield_race.race.events import Event
from canfield_race.race.room import Room, Seat
from canfield_race.wire import limits
from canfield_race.wire.errors import Refusal

REMOVED = ("removed", "The host removed you from this room.")


def join(room: Room, command: Join, now: int) -> Iterator[Event]:
    player = command.player
    if player in room.removed:
        raise Refusal(*REMOVED)
    if player not in room.seats:
        if room.solo:
            raise Refusal("solo_room", "This is someone's solo game.")
        if room.settings.locked:
            raise Refusal("room_locked", "The host has locked this room's seats.")
        yield from take_seat(room, Seat(player, command.name), now)
    elif room.seats[player].name != command.name:
        yield events.Renamed(now, player, command.name)
    yield events.Connected(now, player, command.socket)
    if room.kind == "quick" and room.round is None:
        yield events.Readied(now, player, True)


def take_seat(room: Room, seat: Seat, now: int) -> Iterator[Event]:
    if len(room.seats) >= limits.SEATS:
        vacant = vacant_seat(room)
        if vacant is None:
            raise Refusal("room_full", f"All {limits.SEATS} seats in this room are taken.")
        yield events.Unseated(now, vacant.player, barred=False)
    yield events.Seated(now, seat)


def vacant_seat(room: Room) -> Seat | None:
    """In a full room, whoever has been away longest gives way to a newcomer."""
    away = [
        seat
        for seat in room.seats.values()
        if seat.away and seat.player != room.creator and not room.is_racing(seat.player)
    ]
    return min(away, key=lambda seat: seat.left_at, default=None)


def disconnect(room: Room, command: Disconnect, now: int) -> Iterator[Event]:
    seat = room.seats.get(command.player)
    if seat and seat.socket == command.socket:
        yield events.Disconnected(now, seat.player)


def leave(room: Room, player: str, now: int) -> Iterator[Event]:
    if room.is_racing(player):
        yield events.Finished(now, player)
    yield events.Disconnected(now, player)
    yield events.WentAway(now, player)


def forget_replica(room: Room, command: ForgetReplica) -> Iterator[Event]:
    for seat in room.seats.values():
        if seat.socket and seat.socket.replica == command.replica:
            yield events.Disconnected(command.last_seen, seat.player)
    if command.replica in room.watchers:
        yield events.Watched(command.last_seen, command.replica, 0)
