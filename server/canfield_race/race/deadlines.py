"""What a room does by itself as time passes."""

from collections.abc import Iterator
from operator import attrgetter

from canfield_race.race import events, starting
from canfield_race.race.events import Event
from canfield_race.race.room import Room
from canfield_race.race.round import IDLE_COUNTDOWN_MS, Round, earliest

AWAY_MS = 60_000
QUICK_AWAY_MS = 5_000

LONGEST_COMMIT_MS = 10_000
"""By this long after a move arrived, its process has either stored it or given up."""

_time_of = attrgetter("at")


def overdue_event(room: Room, now: int, settled_at: int) -> Event | None:
    """The earliest event that should have happened by now.

    A round that has run out of time stays open until ``settled_at`` has passed its end, because a
    move that arrived in time may still be waiting in another process.
    """
    event = _next_event(room, now)
    if event is None or event.at > now:
        return None
    timed_out = isinstance(event, events.Closed) and event.reason != "done"
    return None if timed_out and event.at > max(settled_at, now - LONGEST_COMMIT_MS) else event


def next_change_at(room: Room, now: int) -> int | None:
    """When the room next changes by itself: by an event, or by a bot's move."""
    event, round = _next_event(room, now), room.open_round
    scripted_at = round.next_scripted_at if round and round.dealt else None
    return earliest(event.at if event else None, scripted_at)


def _next_event(room: Room, now: int) -> Event | None:
    coming = _absences(room)
    if round := room.open_round:
        coming += _in_round(room, round)
    elif start := starting.between_rounds(room, now):
        coming.append(start)
    return min(coming, key=_time_of) if coming else None


def _absences(room: Room) -> list[Event]:
    # Nobody should be matched with a stranger who has closed the tab.
    patience = QUICK_AWAY_MS if room.matching else AWAY_MS
    return [
        events.WentAway(seat.left_at + patience, seat.player)
        for seat in room.seats.values()
        if seat.socket is None and seat.kind == "person" and not seat.away
    ]


def _in_round(room: Room, round: Round) -> Iterator[Event]:
    if not round.dealt:
        yield starting.end_of_countdown(room, round)
        return
    if ending := round.ending:
        yield events.Closed(ending.at, ending.reason)
    if idle_at := round.idle_at:
        yield events.WentIdle(idle_at, idle_at + IDLE_COUNTDOWN_MS)
