"""What a room does by itself as time passes."""

from collections.abc import Iterator
from operator import attrgetter

from canfield_race.race import events
from canfield_race.race.events import Event
from canfield_race.race.room import Room
from canfield_race.race.round import IDLE_COUNTDOWN_MS, Round, earliest

COUNTDOWN_MS = 3_000
AWAY_MS = 60_000
QUICK_AWAY_MS = 5_000
GATHER_MS = 4_000

_time_of = attrgetter("at")


def next_event(room: Room, now: int) -> Event | None:
    """What happens next if nobody acts. It is overdue unless its time is after ``now``."""
    round = room.open_round
    coming = _absences(room)
    coming += _in_round(room, round) if round else _between_rounds(room, now)
    return min(coming, key=_time_of) if coming else None


def next_change_at(room: Room, now: int) -> int | None:
    """When the room next changes by itself: by an event, or by a bot's move."""
    event, round = next_event(room, now), room.open_round
    scripted_at = round.next_scripted_at if round and round.dealt else None
    return earliest(event.at if event else None, scripted_at)


def _absences(room: Room) -> list[Event]:
    # Nobody should be matched with a stranger who has closed the tab.
    patience = QUICK_AWAY_MS if _matching(room) else AWAY_MS
    return [
        events.WentAway(seat.left_at + patience, seat.player)
        for seat in room.seats.values()
        if seat.socket is None and seat.kind == "person" and not seat.away
    ]


def _in_round(room: Room, round: Round) -> Iterator[Event]:
    if not round.dealt:
        unattended = room.kind == "daily" and not room.connected
        yield events.CalledOff(round.starts_at) if unattended else events.Dealt(round.starts_at)
        return
    if ending := round.ending:
        yield events.Closed(ending.at, ending.reason)
    if idle_at := round.idle_at:
        yield events.WentIdle(idle_at, idle_at + IDLE_COUNTDOWN_MS)


def _between_rounds(room: Room, now: int) -> Iterator[Event]:
    # A start is never dated back: nobody's clock may run before they can see the cards.
    if room.start_at is None:
        if _all_ready(room):
            yield events.StartCalled(now, now + (GATHER_MS if _matching(room) else 0))
    elif room.prepared and room.connected:
        at = max(room.start_at, now)
        yield events.CountdownBegan(at, at + (0 if room.kind == "practice" else COUNTDOWN_MS))


def _all_ready(room: Room) -> bool:
    """A private room's first round waits for its host, since friends may still be arriving."""
    if room.round is None and not room.settings.public:
        return False
    return len(room.connected) >= 2 and all(seat.ready for seat in room.present)


def _matching(room: Room) -> bool:
    return room.kind == "quick" and room.round is None
