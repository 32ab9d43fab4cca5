"""What a room does when no process has served it for a while, or when the clock has been set."""

from collections.abc import Iterator

from msgspec.structs import replace

from canfield_race.race import events
from canfield_race.race.commands import Resume
from canfield_race.race.events import Event
from canfield_race.race.room import Room
from canfield_race.race.round import DROPPED_IDLE_MS, FIRST_MOVE_MS, Round

CLOCKS_DIFFER_MS = 1_000
"""No process's clock is this far ahead of another's."""


def resume(room: Room, command: Resume) -> Iterator[Event]:
    """There is nothing to make up for if some process has stored an event since."""
    at = command.since + room.skew
    if at <= room.at:
        return
    deal_is_near = room.phase == "countdown" or room.start_at or room.pause_ends_at
    if command.afresh and deal_is_near:
        # No card may be dealt to a dead socket. One that is alive after all connects again.
        for seat in room.connected:
            yield events.Disconnected(at, seat.player, cut_off=True)
    if room.open_round or any(seat.socket is None for seat in room.present):
        yield events.Resumed(at)


def resumed(room: Room, at: int) -> Room:
    """Nobody was idle, away or late during the outage. The time limit has run on."""
    dropped = {s.player: replace(s, left_at=at) for s in room.present if s.socket is None}
    room = replace(room, seats=room.seats | dropped)
    if (round := room.open_round) is None:
        return room
    if not round.dealt:
        starts_at = max(round.starts_at, at + room.policy.countdown_ms)
        return replace(room, round=postponed(round, starts_at))
    until_ms = at + DROPPED_IDLE_MS - round.starts_at
    excused = {run.player: replace(run, excused_until_ms=until_ms) for run in round.people}
    first_move_by = round.first_move_by and at + FIRST_MOVE_MS
    round = replace(round, runs=round.runs | excused, first_move_by=first_move_by)
    return replace(room, round=replace(round, idle_ends_at=None))


def postponed(round: Round, starts_at: int) -> Round:
    return _moved(round, starts_at - round.starts_at)


def clock_step(room: Room, now: int, skew: int) -> events.ClockSet | None:
    """The event that brings the room's times into line with the clock, if they are not.

    The skew is the sum of the clock's known steps. A room can also be ahead of the clock by a step
    that nobody saw, and its time then goes on from its latest event.
    """
    by_ms = skew - room.skew
    if room.at + by_ms > now + CLOCKS_DIFFER_MS:
        by_ms = now - room.at
    elif not by_ms:
        return None
    return events.ClockSet(room.at + by_ms, by_ms, skew)


def with_clock_set(room: Room, event: events.ClockSet) -> Room:
    """A closed round keeps the times that its record has."""
    by_ms, round = event.by_ms, room.open_round
    return replace(
        room,
        at=event.at,
        skew=event.skew,
        round=_moved(round, by_ms) if round else room.round,
        seats={
            who: replace(seat, left_at=seat.left_at + by_ms) for who, seat in room.seats.items()
        },
        start_at=_later(room.start_at, by_ms),
        pause_ends_at=_later(room.pause_ends_at, by_ms),
    )


def _moved(round: Round, by_ms: int) -> Round:
    return replace(
        round,
        starts_at=round.starts_at + by_ms,
        first_move_by=_later(round.first_move_by, by_ms),
        idle_ends_at=_later(round.idle_ends_at, by_ms),
        cut_short_at=_later(round.cut_short_at, by_ms),
    )


def _later(at: int | None, by_ms: int) -> int | None:
    return None if at is None else at + by_ms
