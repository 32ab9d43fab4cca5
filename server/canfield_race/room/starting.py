"""How a round gets going: who is ready, the countdown, and who is there for the cards."""

from canfield_race.room import events, head_starts
from canfield_race.room.events import Event
from canfield_race.room.match import playing_for_fun
from canfield_race.room.room import Room, Seat
from canfield_race.room.round import Round
from canfield_race.room.teams import next_line_up

GATHER_MS = 4_000
"""A quick race waits this long after its second racer, for more to join."""

LAST_CALL_MS = 30_000
"""Two who are ready wait this long for the rest, in a public room or if they ask to hurry."""

COME_BACK_MS = 10_000
"""Those who are ready wait this long for someone whose connection has dropped."""

OVERSLEPT_MS = 10_000
"""A pause that ended longer ago than this ended while no server had the room open."""


def between_rounds(room: Room, now: int) -> Event | None:
    """The next step toward a round.

    A start is never dated back, since nobody's clock may run before they can see the cards.
    """
    if room.start_at is None or room.automatic_start:
        wanted = _automatic_start(room, now)
        if wanted is None and room.start_at is not None:
            return events.StartCalled(now, None)
        if wanted is not None and (room.start_at is None or wanted < room.start_at):
            return events.StartCalled(now, wanted, automatic=True, hurried=room.hurried)
    if room.pause_ends_at and (room.start_at is None or room.automatic_start):
        event = _end_of_pause(room, room.pause_ends_at, now)
        if room.start_at is None or event.at < room.start_at:
            return event
    if room.start_at is None or not (room.prepared and room.racers):
        return None
    at = max(room.start_at, now)
    # When practice takes over a recorded run, the clock carries on from its last move.
    starts_at = at + room.policy.countdown_ms - max(room.inherited_ms, default=0)
    left_out = tuple(seat.player for seat in unready(room) if not seat.playing_on)
    percents = head_starts.for_next_round(room, left_out)
    return events.CountdownBegan(at, starts_at, left_out, percents)


def _end_of_pause(room: Room, ends_at: int, now: int) -> Event:
    """Call a match's next round. An empty room waits, or the first to return would race alone."""
    # In a large room somebody has nearly always just dropped, so the wait for them has an end.
    at = min(_after_reconnections(room, ends_at), ends_at + COME_BACK_MS)
    if room.racers and now <= at + OVERSLEPT_MS:
        return events.StartCalled(at, at)
    return events.PauseHeld(at)


def _after_reconnections(room: Room, at: int) -> int:
    dropped = [seat for seat in room.present if not (seat.socket or seat.sitting_out)]
    return max([at, *(seat.left_at + COME_BACK_MS for seat in dropped)])


def end_of_countdown(room: Room, round: Round, now: int) -> Event:
    """Deal to those who are connected. A race that started by itself is called off without two.

    Whoever was cut off by the server is waited for. If they stay away, a match waits for its host.
    """
    cut_off = [seat for seat in room.present if seat.cut_off and seat.player in round.runs]
    if any(now < seat.left_at + COME_BACK_MS for seat in cut_off):
        return events.Postponed(round.starts_at, now + room.policy.countdown_ms)
    if cut_off and room.next_match:
        return events.CalledOff(round.starts_at)
    there = {seat.player for seat in room.racers}
    absent = tuple(run.player for run in round.people if run.player not in there)
    if sum(run.player in there for run in round.contenders) >= (2 if room.automatic_start else 1):
        return events.Dealt(round.starts_at, absent)
    return events.CalledOff(round.starts_at)


def can_hurry(room: Room) -> bool:
    """Friends who are ready can start a rematch themselves if their host has wandered off.

    They can't in a match, where whoever missed the round would lose points or be knocked out.
    """
    waiting = room.phase == "results" and room.start_at is None and not room.mid_match
    return waiting and _two_people_are_ready(room) and not room.seats[room.host].ready


def starts_when_ready(room: Room) -> bool:
    """Whether the next round will start without the host, once its racers are all ready."""
    # A private room's first round waits for its host, since friends may still be arriving.
    if room.round is None and not room.settings.public:
        return False
    return not room.mid_match or room.pause_ends_at is not None


def last_call(now: int) -> Event:
    return events.StartCalled(now, now + LAST_CALL_MS, automatic=True, hurried=True)


def unready(room: Room) -> list[Seat]:
    """Those whom a last call is for. Unless they are playing on, they will sit the round out."""
    if room.mid_match or not (room.automatic_start and (room.settings.public or room.hurried)):
        return []
    return [seat for seat in room.present if not (seat.ready or seat.sitting_out)]


def _automatic_start(room: Room, now: int) -> int | None:
    """When the next round should start by itself, if it should."""
    if not starts_when_ready(room):
        return None
    here = room.racers
    ready = [seat for seat in here if seat.ready]
    if len(ready) == len(here) >= 2 and len(_contenders(room, ready)) >= 2:
        if room.matching:
            return now + GATHER_MS
        return _after_reconnections(room, now)
    # A match's pause is shorter than a last call, and everybody is dealt in when it runs out.
    if room.pause_ends_at:
        return None
    if (room.settings.public or room.hurried) and _two_people_are_ready(room):
        return now + LAST_CALL_MS
    return None


def _contenders(room: Room, seats: list[Seat]) -> set[str]:
    """Those of these people whose runs will count in the next round."""
    players, teams = {seat.player for seat in seats}, next_line_up(room)
    if (match := room.next_match) is None:
        return players
    return players - playing_for_fun(match, {player: teams.get(player) for player in players})


def _two_people_are_ready(room: Room) -> bool:
    return sum(seat.ready and not seat.program for seat in room.connected) >= 2
