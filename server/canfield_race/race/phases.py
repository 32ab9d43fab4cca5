"""How a room passes from one phase to the next: the countdown, the deal and the results."""

from itertools import count

from msgspec.structs import replace

from canfield_race.engine.game import Game
from canfield_race.race import events
from canfield_race.race.match import PAUSE_MS, Entrant, Match, entrant_of
from canfield_race.race.match_table import only_bots_are_in, playing_for_fun
from canfield_race.race.pace import judged
from canfield_race.race.points import entries_of, points
from canfield_race.race.room import Room, Seat
from canfield_race.race.round import FIRST_MOVE_MS, Ending, Round
from canfield_race.race.run import Run
from canfield_race.race.teams import line_up, next_line_up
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
    runs, teams, match = {}, line_up(room), room.next_match
    for_fun = playing_for_fun(match, {who: teams.get(who) for who in room.seats}) if match else ()
    for player, seat in room.seats.items():
        if not (seat.away or seat.sitting_out or player in event.sitting_out):
            script = room.scripts.get(player)
            run = Run(player, seat.name, seat.kind, game, seat.bot, script)
            run = replace(run, program=seat.program, mark=seat.mark, for_fun=player in for_fun)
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
        first_move_by=event.starts_at + FIRST_MOVE_MS if len(room.present) > 1 else None,
    )
    room = replace(room, deal=None, scripts={}, head_start=(), head_start_ms=(), pause_ends_at=None)
    return replace(room, round=round, previous=room.round, start_at=None, hurried=False)


def call_off(room: Room, at: int) -> Room:
    """If somebody whom the server cut off is still missing, a match waits for its host."""
    assert room.round
    goes_on = room.mid_match and not any(seat.cut_off for seat in room.present)
    return replace(
        room,
        seats={player: replace(seat, cut_off=False) for player, seat in room.seats.items()},
        round=room.previous,
        previous=None,
        deal=room.round.deal,
        scripts={run.player: run.script for run in room.round.runs.values() if run.script},
        start_at=at if room.starts_itself else None,
        pause_ends_at=at + PAUSE_MS if goes_on else None,
        automatic_start=False,
    )


def deal(room: Room, event: events.Dealt) -> Room:
    assert room.round
    runs = {who: run for who, run in room.round.runs.items() if who not in event.absent}
    sitting_out = {seat.player: None for seat in room.present if seat.sitting_out}
    absent = tuple(dict.fromkeys(event.absent) | sitting_out)
    return replace(
        room,
        round=replace(room.round, runs=runs, dealt=True, absent=absent).follow_scripts(event.at),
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
    round = (room.round if room.solo else room.round.without_no_shows()).close(ending)
    if room.solo and room.policy.counts:
        round = replace(round, runs={player: judged(run) for player, run in round.runs.items()})
    match = room.match
    if match and (any(run.counts for run in round.people) or only_bots_are_in(match)):
        match = match.after(round, _missing_the_start(room, match, round))
    # After a round that didn't count, a match waits for its host.
    goes_on = match and match.under_way and match is not room.match
    pause_ends_at = ending.at + PAUSE_MS if goes_on else None
    return replace(
        _add_to_table(room, round), round=round, match=match, pause_ends_at=pause_ends_at
    )


def _missing_the_start(room: Room, match: Match, round: Round) -> dict[str, Entrant]:
    """Those who miss a knockout's first round, and are in it all the same, as its lowest.

    A host who sits out is only running the match, and a team needs just one member to play.
    """
    if match.format != "knockout" or match.played:
        return {}
    teams = next_line_up(room)
    missing = {
        seat.player: Entrant(seat.name, seat.kind, seat.program, seat.mark, teams.get(seat.player))
        for seat in room.seats.values()
        if seat.player in round.absent and not (seat.sitting_out and seat.player in room.hosts)
    }
    missing |= {run.player: entrant_of(run) for run in round.people if not run.started}
    if not match.teams:
        return missing
    played = {run.team for run in round.runs.values() if run.started}
    return {who: each for who, each in missing.items() if each.team and each.team not in played}


def _add_to_table(room: Room, round: Round) -> Room:
    """The evening's table counts every round, whether it was part of a match or not."""
    entries = {who: entry for who, entry in entries_of(round).items() if round.runs[who].counts}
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
