"""How a room passes from one phase to the next: the countdown, the deal and the results."""

from itertools import count

from msgspec.structs import replace

from canfield_race.engine.game import Game
from canfield_race.race import events
from canfield_race.race.match import PAUSE_MS
from canfield_race.race.points import entries_of, points
from canfield_race.race.room import Room, Seat
from canfield_race.race.round import FIRST_MOVE_MS, Ending, Round
from canfield_race.race.run import Run
from canfield_race.race.teams import line_up
from canfield_race.wire import limits


def _give_marks(room: Room) -> Room:
    """Give the lowest free mark to each seat that has none. Nobody's mark ever changes."""
    taken = {seat.mark for seat in (*room.seats.values(), *room.former.values())}
    free = (mark for mark in count(1) if mark not in taken)
    seats = {who: replace(seat, mark=seat.mark or next(free)) for who, seat in room.seats.items()}
    return replace(room, seats=seats)


def begin_countdown(room: Room, event: events.CountdownBegan) -> Room:
    room = _give_marks(room)
    assert room.deal
    game = Game.deal(room.deal.deck, room.settings.rules)
    runs, teams = {}, line_up(room)
    for player, seat in room.seats.items():
        if not (seat.away or seat.sitting_out or player in event.sitting_out):
            script = room.scripts.get(player)
            run = Run(player, seat.name, seat.kind, game, seat.bot, script)
            run = replace(run, program=seat.program, mark=seat.mark)
            run = replace(run, team=teams.get(player), handicap=seat.handicap)
            for move, at_ms in zip(room.head_start, room.head_start_ms, strict=True):
                run = run.play((move,), at_ms)
            runs[player] = run
    round = Round(
        number=room.round.number + 1 if room.round else 1,
        deal=room.deal,
        rules=room.settings.rules,
        watch=room.watch,
        time_limit=room.settings.time_limit,
        starts_at=event.starts_at,
        runs=runs,
        inherited=len(room.head_start),
        first_move_by=None if room.solo else event.starts_at + FIRST_MOVE_MS,
    )
    room = replace(room, deal=None, scripts={}, head_start=(), head_start_ms=(), pause_ends_at=None)
    return replace(room, round=round, previous=room.round, start_at=None, hurried=False)


def call_off(room: Room, at: int) -> Room:
    assert room.round
    return replace(
        room,
        round=room.previous,
        previous=None,
        deal=room.round.deal,
        scripts={run.player: run.script for run in room.round.runs.values() if run.script},
        start_at=at if room.starts_itself else None,
        pause_ends_at=at + PAUSE_MS if room.mid_match else None,
        automatic_start=False,
    )


def deal(room: Room, event: events.Dealt) -> Room:
    assert room.round
    runs = {who: run for who, run in room.round.runs.items() if who not in event.absent}
    return replace(
        room,
        round=replace(room.round, runs=runs, dealt=True).follow_scripts(event.at),
        seats={
            player: replace(seat, ready=False) if player in room.round.runs else seat
            for player, seat in room.seats.items()
        },
        match=room.next_match,
        previous=None,
        automatic_start=False,
    )


def close_round(room: Room, ending: Ending) -> Room:
    assert room.round
    round = room.round.close(ending)
    match = room.match and room.match.after(round)
    # After a round that nobody started, a match waits for its host.
    goes_on = match and match.under_way and match is not room.match
    pause_ends_at = ending.at + PAUSE_MS if goes_on else None
    return replace(
        _add_to_table(room, round), round=round, match=match, pause_ends_at=pause_ends_at
    )


def _add_to_table(room: Room, round: Round) -> Room:
    """The evening's table counts every round, whether it was part of a match or not."""
    entries = entries_of(round)
    earned = points(entries)

    def tallied(seat: Seat) -> Seat:
        if (entry := entries.get(seat.player)) is None:
            return seat
        return replace(
            seat,
            rounds=seat.rounds + 1,
            wins=seat.wins + entry.won,
            bankroll=seat.bankroll + round.runs[seat.player].score.payout,
            points=seat.points + earned[seat.player],
            cards=seat.cards + entry.cards,
            time_ms=seat.time_ms + entry.time_ms,
        )

    former = [seat for seat in map(tallied, room.former.values()) if seat.has_scored]
    best = sorted(former, key=lambda seat: seat.total.order)[: limits.SEATS]
    return replace(
        room,
        seats={player: tallied(seat) for player, seat in room.seats.items()},
        former={seat.player: seat for seat in best},
    )
