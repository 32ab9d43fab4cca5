"""What time does to a room.

The first half finds the events that fall due by themselves. The second makes up for an outage, in
which no process served the room, and for a wall clock that has been set.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from canfield_race.room import events, starting
from canfield_race.room.commands import Resume
from canfield_race.room.events import Event
from canfield_race.room.room import Room
from canfield_race.room.round import (
    DROPPED_IDLE_MS,
    FIRST_MOVE_MS,
    IDLE_COUNTDOWN_MS,
    Round,
    earliest,
)

AWAY_MS = 60_000
"""A player who has been disconnected for this long is marked as away."""

QUICK_AWAY_MS = 5_000

LONGEST_COMMIT_MS = 10_000
"""By this long after a move arrived, its process has either stored it or given up."""

UNATTENDED_MS = 2_000
"""A process that is serving a room is never this late with a deadline."""

CLOCKS_DIFFER_MS = 1_000
"""No process's clock is this far ahead of another's."""


def overdue_event(room: Room, now: int, settled_at: int) -> Event | None:
    """The earliest event that should have happened by now.

    An event that ends people's runs is held back until ``settled_at`` is later than it, because a
    move that arrived in time may still be waiting in another process.
    """
    if (event := _next_event(room, now)) is None or event.at > now:
        return None
    unsettled = event.at > max(settled_at, now - LONGEST_COMMIT_MS)
    return None if unsettled and _cuts_runs_short(event) else event


def awaits_late_moves(room: Room, now: int) -> bool:
    """Whether an event is due that must wait for other processes to store their moves."""
    event = _next_event(room, now)
    return event is not None and event.at <= now and _cuts_runs_short(event)


def is_unattended(room: Room, now: int) -> bool:
    """Whether the processes that hold the room's sockets have all let a deadline pass."""
    event = _next_event(room, now - UNATTENDED_MS)
    return bool(room.connected) and event is not None and event.at < now - UNATTENDED_MS


def _cuts_runs_short(event: Event) -> bool:
    timed_out = isinstance(event, events.Closed) and event.reason != "done"
    return timed_out or isinstance(event, events.DidNotStart)


def next_change_at(room: Room, now: int) -> int | None:
    """When the room next changes by itself: by an event, or by a bot's move."""
    event, round = _next_event(room, now), room.open_round
    scripted_at = round.next_scripted_at if round and round.dealt else None
    return earliest(event.at if event else None, scripted_at)


def same_deadlines(before: Room, after: Room) -> bool:
    """Whether a running round has the same events ahead of it, as it has after most moves."""
    old, new = before.round, after.round
    if not (old and new and old.dealt and new.dealt and before.seats is after.seats):
        return False
    return not new.closed and old.deadlines == new.deadlines


def _next_event(room: Room, now: int) -> Event | None:
    round = room.open_round
    first = _in_round(room, round, now) if round else starting.between_rounds(room, now)
    for seat in room.seats.values():
        if seat.socket is None and seat.kind == "person" and not seat.away:
            # Nobody should be matched with a stranger who has closed the tab.
            at = seat.left_at + (QUICK_AWAY_MS if room.matching else AWAY_MS)
            if first is None or at <= first.at:
                first = events.WentAway(at, seat.player)
    return first


def _in_round(room: Room, round: Round, now: int) -> Event | None:
    if not round.dealt:
        return starting.end_of_countdown(room, round, now)
    ahead = round.deadlines
    ending, idle_at, no_show_at = ahead.ending, ahead.idle_at, ahead.no_show_at
    soonest = earliest(no_show_at, idle_at)
    if soonest is None or (ending and ending.at <= soonest):
        return ending and events.Closed(ending.at, ending.reason)
    if soonest == no_show_at:
        return events.DidNotStart(soonest, round.yet_to_start[0].player)
    return events.WentIdle(soonest, soonest + IDLE_COUNTDOWN_MS)


def resume(room: Room, command: Resume) -> Iterator[Event]:
    """The events that make up for an outage. If the log grew meanwhile, there was no outage."""
    at = command.since + room.skew
    if at <= room.at:
        return
    deal_is_near = room.phase == "countdown" or room.start_at or room.pause_ends_at
    if command.afresh and deal_is_near:
        # These sockets may have died, so they get no cards. A live one will simply reconnect.
        for seat in room.connected:
            yield events.Disconnected(at, seat.player, cut_off=True)
    if room.open_round or any(seat.socket is None for seat in room.present):
        yield events.Resumed(at)


def resumed(room: Room, at: int) -> Room:
    """The room after an outage, which counts as nobody's idling. The time limit has run on."""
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


def start_later(room: Room, by_ms: int, now: int) -> Iterator[Event]:
    """Start the clock from when the cards could be seen, unless somebody is already playing."""
    round = room.open_round
    if round and round.dealt and all(run.open and not run.has_moved for run in round.people):
        yield events.Postponed(now, round.starts_at + by_ms)


def postponed(round: Round, starts_at: int) -> Round:
    return _moved(round, starts_at - round.starts_at)


def clock_step(room: Room, now: int, skew: int) -> events.ClockSet | None:
    """The event that brings the room's times into line with the clock, if they are not.

    The skew is the sum of the clock's known steps. If the clock was set back while no process was
    running, the room is ahead of it. The room's time then continues from its latest event.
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
