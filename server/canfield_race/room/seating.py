"""Taking, keeping and losing a seat."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from canfield_race.room import events
from canfield_race.room.commands import Disconnect, ForgetReplica, Join, Reserve, SetMembers
from canfield_race.room.events import Event
from canfield_race.room.room import GHOST, Line, Room, Seat, SocketId
from canfield_race.room.run import Run
from canfield_race.wire import limits
from canfield_race.wire.errors import Close, Refusal


def removed(room: Room) -> Refusal:
    if room.group:  # Its host removes guests, and the group's owner removes members.
        return Refusal("removed", "You were removed from this group or its room.", case="club")
    return Refusal("removed", "The host removed you from this room.", case="room")


def check_not_removed(room: Room, player: str | None) -> None:
    """Whoever was removed gets nothing of the room, by its code or by its watch code."""
    if player in room.removed:
        raise removed(room)


def _taken_over() -> Refusal:
    return Refusal("taken_over", "You have opened this room somewhere else.")


def people_only() -> Refusal:
    return Refusal("people_only", "Quick race is for people. A bot can join any other room.")


def require_seat(room: Room, player: str) -> None:
    if player not in room.seats:
        raise Refusal("no_seat", "You have no seat in this room.", case="stranger")


def seat_of(room: Room, player: str) -> Seat:
    if player not in room.seats:
        raise Refusal("no_such_seat", "They have no seat in this room.", case="unseated")
    return room.seats[player]


def join(room: Room, command: Join, now: int) -> Iterator[Event]:
    player, seat = command.player, room.seats.get(command.player)
    if command.reconnecting and seat and seat.socket and seat.socket.tab != command.socket.tab:
        raise _taken_over()
    newcomer = Seat(player, command.name, program=command.program, emoji=command.emoji)
    yield from _admit(room, newcomer, now)
    yield events.Connected(now, player, command.socket)
    if room.matching:
        yield events.Readied(now, player, True)


def reserve(room: Room, command: Reserve, now: int) -> Iterator[Event]:
    """Seats are given out as people ask, so that a crowd can't all be sent to one room."""
    if not room.matching:
        raise Refusal("round_running", "This quick race has started.", case="quick")
    yield from _admit(room, Seat(command.player, command.name, emoji=command.emoji), now)


def set_members(room: Room, command: SetMembers, now: int) -> Iterator[Event]:
    """Whoever is removed from the group is removed from its room too.

    Whoever has left the group stays as a guest if they are here. Otherwise they lose their seat,
    which would let them past a lock.
    """
    barred = command.barred - room.removed
    for player in sorted(barred & room.seats.keys()):
        yield from end_run(room, player, now)
        yield events.Unseated(now, player, barred=True)
    for player in sorted(room.members.keys() - command.members.keys() - barred):
        if (seat := room.seats.get(player)) and not (seat.socket or room.is_racing(player)):
            yield events.Unseated(now, player, barred=False)
    paces = {player: ms for player, ms in command.paces.items() if player not in room.paces}
    if barred or paces or command.members != room.members:
        yield events.MembersSet(now, command.members, barred, paces)


def check_open_to(room: Room, player: str, program: bool) -> None:
    """Refuse a spectator who asks for the room's code, unless it is public and would seat them."""
    check_not_removed(room, player)
    if not room.settings.public:
        raise Refusal("private_room", "This room is private. Ask its host for an invitation.")
    check_would_seat(room, player, program)


def check_would_seat(room: Room, player: str = "", program: bool = False) -> None:
    """Raise the refusal that this player, or else a stranger, would get on joining."""
    list(_admit(room, Seat(player, "", program=program), room.at))


def _admit(room: Room, newcomer: Seat, now: int) -> Iterator[Event]:
    """Give them a seat, or bring the one that they have up to date."""
    player, seat = newcomer.player, room.seats.get(newcomer.player)
    check_not_removed(room, player)
    if newcomer.program and not room.policy.admits_programs:
        raise people_only()
    if player in room.silenced:
        newcomer = replace(newcomer, name=min(_names_of(room, player), default=newcomer.name))
    back = partial(replace, away=False, left_at=now, program=newcomer.program, emoji=newcomer.emoji)
    if seat is None:
        if room.solo:
            raise Refusal("solo_room", "This is someone's solo game.", case="join")
        if room.settings.locked and player not in room.members:
            raise Refusal(
                "room_locked", "The host has locked this room's seats.", watch_code=room.watch_code
            )
        seat = room.former.get(player, newcomer)
        yield from take_seat(room, back(seat), now)
    elif seat.away or (seat.program, seat.emoji) != (newcomer.program, newcomer.emoji):
        if not (room.solo or _is_taken(room, seat)) and _taken(room) >= room.policy.seats:
            raise _full(room)
        yield events.Seated(now, back(seat))
    if seat.name != newcomer.name:
        yield events.Renamed(now, player, newcomer.name)


def rename(
    room: Room, player: str, name: str, now: int, *, by_operator: bool = False
) -> Iterator[Event]:
    """A muted player keeps their name in this room, or they could still talk through it."""
    if (by_operator or player not in room.silenced) and _names_of(room, player) - {name}:
        yield events.Renamed(now, player, name)


def set_emoji(room: Room, player: str, emoji: str | None, now: int) -> Iterator[Event]:
    """The event holds the whole seat as it is now, so it must come before any other change."""
    if (seat := room.seats.get(player)) and seat.emoji != emoji:
        yield events.Seated(now, replace(seat, emoji=emoji))


def _names_of(room: Room, player: str) -> set[str]:
    runs = room.round.runs.values() if room.round else ()
    lines = (remark.line for remark in room.chat)
    bearers: tuple[Seat | Run | Line, ...] = (
        *room.seats.values(),
        *room.former.values(),
        *runs,
        *lines,
    )
    names = {each.name for each in bearers if each.player in (player, GHOST + player)}
    if room.match and (entrant := room.match.entrants.get(player)):
        names.add(entrant.name)
    return names


def has_free_seat(room: Room) -> bool:
    can_add_one = len(room.seats) < limits.SEATS or vacant_seat(room) is not None
    return can_add_one and _taken(room) < room.policy.seats


def _taken(room: Room) -> int:
    return sum(_is_taken(room, seat) for seat in room.seats.values())


def _is_taken(room: Room, seat: Seat) -> bool:
    return not seat.away or room.is_racing(seat.player)


def _full(room: Room) -> Refusal:
    return Refusal(
        "room_full",
        f"All {room.policy.seats} seats in this room are taken.",
        seats=room.policy.seats,
        watch_code=room.watch_code,
    )


def take_seat(room: Room, seat: Seat, now: int) -> Iterator[Event]:
    if not has_free_seat(room):
        raise _full(room)
    if len(room.seats) >= limits.SEATS and (vacant := vacant_seat(room)):
        yield events.Unseated(now, vacant.player, barred=False)
    yield events.Seated(now, seat)


def vacant_seat(room: Room) -> Seat | None:
    """In a full room, whoever has been away longest gives way to a newcomer."""
    away = [
        seat
        for seat in room.seats.values()
        if seat.away and not (room.keeps_seat(seat.player) or room.is_racing(seat.player))
    ]
    return min(away, key=lambda seat: seat.left_at, default=None)


def how_lost(room: Room, player: str, socket: SocketId) -> tuple[Close, Refusal] | None:
    """How to close a socket that no longer holds its player's seat. None if it still does."""
    seat = room.seats.get(player)
    if seat is None:
        return Close.TURNED_AWAY, removed(room)
    if seat.socket == socket:
        return None
    # A stalled process can seat a connection that the same tab gave up on. That is no takeover.
    if seat.socket and not (socket.tab and socket.tab == seat.socket.tab):
        return Close.TAKEN_OVER, _taken_over()
    return Close.TRY_AGAIN, Refusal("seat_lapsed", "The connection was lost.")


def disconnect(room: Room, command: Disconnect, now: int) -> Iterator[Event]:
    seat = room.seats.get(command.player)
    if seat and seat.socket == command.socket:
        yield events.Disconnected(now, seat.player, command.cut_off)


def leave(room: Room, player: str, now: int) -> Iterator[Event]:
    yield from end_run(room, player, now)
    yield events.Disconnected(now, player)
    yield events.WentAway(now, player, left=True)


def ban(room: Room, player: str, banned: bool, now: int) -> Iterator[Event]:
    """Nobody waits for a banned player, and somebody else hosts at once."""
    if banned:
        yield from set_emoji(room, player, None, now)
    if room.match and banned != (player in room.match.banned):
        yield events.Banned(now, player, banned)
    if banned and not room.solo and (seat := room.seats.get(player)) and not seat.left:
        yield from leave(room, player, now)


def sit_out(room: Room, player: str, sitting_out: bool, now: int) -> Iterator[Event]:
    if room.solo or room.matching:
        raise Refusal("cannot_sit_out", "You can't sit this round out, but you can leave.")
    yield events.SatOut(now, player, sitting_out)


def end_run(room: Room, player: str, now: int) -> Iterator[Event]:
    """End the player's open run. In a countdown there is no need, since they won't be dealt in."""
    if room.phase == "racing" and (run := room.run_of(player)) and run.open:
        started = run.has_moved or room.solo
        yield events.Finished(now, player) if started else events.DidNotStart(now, player)


def forget_replica(room: Room, command: ForgetReplica) -> Iterator[Event]:
    at = command.last_seen + room.skew
    for seat in room.seats.values():
        if seat.socket and seat.socket.replica == command.replica:
            yield events.Disconnected(at, seat.player, cut_off=True)
    if command.replica in room.watchers:
        yield events.Watched(at, command.replica, 0)
