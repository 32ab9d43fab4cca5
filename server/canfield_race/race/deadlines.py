"""What a room does by itself as time passes."""

from canfield_race.race import events, starting
from canfield_race.race.events import Event
from canfield_race.race.room import Room
from canfield_race.race.round import IDLE_COUNTDOWN_MS, Round, earliest

AWAY_MS = 60_000
QUICK_AWAY_MS = 5_000

LONGEST_COMMIT_MS = 10_000
"""By this long after a move arrived, its process has either stored it or given up."""
UNATTENDED_MS = 2_000
"""A process that is serving a room is never this late with a deadline."""


def overdue_event(room: Room, now: int, settled_at: int) -> Event | None:
    """The earliest event that should have happened by now.

    What cuts runs short waits until ``settled_at`` has passed its time, because a move that arrived
    in time may still be waiting in another process.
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
    return not new.closed and old.clock == new.clock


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
    ending, idle_at, no_show_at = round.clock.ending, round.clock.idle_at, round.clock.no_show_at
    soonest = earliest(no_show_at, idle_at)
    if soonest is None or (ending and ending.at <= soonest):
        return ending and events.Closed(ending.at, ending.reason)
    if soonest == no_show_at:
        return events.DidNotStart(soonest, round.yet_to_start[0].player)
    return events.WentIdle(soonest, soonest + IDLE_COUNTDOWN_MS)
