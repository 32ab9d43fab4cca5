"""How each event changes a room. A room is the fold of its log."""

from itertools import count
from typing import TypeVar, assert_never

from msgspec.structs import replace

from canfield_race.engine.game import Game
from canfield_race.race import events
from canfield_race.race.events import Event
from canfield_race.race.room import ANONYMOUS, GHOST, Room, Seat, recent_chat
from canfield_race.race.round import (
    DROPPED_IDLE_MS,
    FIRST_MOVE_MS,
    IDLE_MS,
    Ending,
    Round,
    standings,
)
from canfield_race.race.run import Run
from canfield_race.wire.verdict import winners

COMMANDS_REMEMBERED = 256

T = TypeVar("T")
Named = TypeVar("Named", Seat, Run)


def apply(room: Room, event: Event) -> Room:
    at = max(room.at, event.at)
    if isinstance(event, events.RoundEvent):
        assert room.round
        return replace(room, round=_change_round(room.round, event), at=at)
    return replace(_change(room, event), at=at)


def advance(room: Room, now: int) -> Room:
    """Play the bots' moves that are due. They follow from the clock, so no event stores them."""
    round = room.open_round
    if round and round.dealt and (due := round.next_scripted_at) and due <= now:
        return replace(room, round=round.follow_scripts(now))
    return room


def _change(room: Room, event: events.RoomEvent) -> Room:
    match event:
        case events.Snapshot():
            return event.room
        case events.Seated(seat=seat):
            return replace(room.with_seat(seat), former=_without(room.former, seat.player))
        case events.Unseated(player=player, barred=barred):
            return _unseat(room, player, barred)
        case events.Connected(player=player, socket=socket):
            room = _excuse(room, player, event.at, IDLE_MS)
            seat = replace(room.seats[player], socket=socket, away=False, left=False)
            return room.with_seat(seat)
        case events.Disconnected(player=player):
            room = _excuse(room, player, event.at, DROPPED_IDLE_MS)
            return room.with_seat(replace(room.seats[player], socket=None, left_at=event.at))
        case events.WentAway(player=player, left=left):
            return room.with_seat(replace(room.seats[player], away=True, ready=False, left=left))
        case events.Renamed(player=player, name=name):
            return _rename(room, player, name)
        case events.Readied(player=player, ready=ready):
            return room.with_seat(replace(room.seats[player], ready=ready))
        case events.Configured(settings=settings):
            return replace(room, settings=settings)
        case events.DealChosen(deal=deal):
            return replace(room, deal=deal, scripts={}, head_start=(), head_start_ms=())
        case events.Scripted(player=player, script=script):
            return replace(room, scripts=room.scripts | {player: script})
        case events.StartCalled(start_at=start_at, automatic=automatic, hurried=hurried):
            return replace(room, start_at=start_at, automatic_start=automatic, hurried=hurried)
        case events.CountdownBegan():
            return _begin_countdown(room, event)
        case events.CalledOff():
            return _call_off(room, event.at)
        case events.Dealt():
            return _deal(room, event)
        case events.Erased(player=player):
            return _erase(room, player)
        case events.Closed(at=at, reason=reason):
            return _close_round(room, Ending(at, reason))
        case events.Said(remark=remark):
            return replace(room, chat=recent_chat((*room.chat, remark)))
        case events.Muted(player=player, muted=muted):
            return replace(room, muted=room.muted | {player} if muted else room.muted - {player})
        case events.Watched(replica=replica, watchers=watchers):
            counts = room.watchers | {replica: watchers}
            return replace(room, watchers={where: n for where, n in counts.items() if n})
        case events.CommandDone(key=key):
            return replace(room, done=(*room.done, key)[-COMMANDS_REMEMBERED:])
    assert_never(event)


def _change_round(round: Round, event: events.RoundEvent) -> Round:
    match event:
        case events.Moved(player=player, moves=moves):
            run = round.runs[player]
            return round.after_move(run.play(moves, _elapsed_ms(round, run, event.at)))
        case events.Finished(player=player):
            run = round.runs[player]
            return round.with_run(run.end(_elapsed_ms(round, run, event.at)))
        case events.ShowedUp(player=player):
            round = round.excuse(player, event.at, IDLE_MS)
            return round.with_run(replace(round.runs[player], present=True))
        case events.DidNotStart(player=player):
            run = round.runs[player].end(event.at - round.starts_at)
            return round.with_run(replace(run, started=False))
        case events.WentIdle(ends_at=ends_at):
            return replace(round, idle_ends_at=ends_at)
    assert_never(event)


def _elapsed_ms(round: Round, run: Run, at: int) -> int:
    """A run's times never go back, even if its moves came through processes whose clocks differ."""
    return max(at - round.starts_at, run.last_move_ms)


def _without(by_player: dict[str, T], *players: str) -> dict[str, T]:
    return {player: value for player, value in by_player.items() if player not in players}


def _unseat(room: Room, player: str, barred: bool) -> Room:
    seat = replace(room.seats[player], socket=None, away=True, ready=False)
    in_tally = seat.kind == "person" and (seat.wins or (room.open_round and room.run_of(player)))
    return replace(
        room,
        seats=_without(room.seats, player),
        scripts=_without(room.scripts, player),
        former=room.former | {player: seat} if in_tally else room.former,
        removed=room.removed | {player} if barred else room.removed,
    )


def _excuse(room: Room, player: str, at: int, for_ms: int) -> Room:
    round = room.open_round
    return replace(room, round=round.excuse(player, at, for_ms)) if round else room


def _give_marks(room: Room) -> Room:
    """Give the lowest free mark to each seat that has none. Nobody's mark ever changes."""
    taken = {seat.mark for seat in (*room.seats.values(), *room.former.values())}
    free = (mark for mark in count(1) if mark not in taken)
    seats = {who: replace(seat, mark=seat.mark or next(free)) for who, seat in room.seats.items()}
    return replace(room, seats=seats)


def _begin_countdown(room: Room, event: events.CountdownBegan) -> Room:
    room = _give_marks(room)
    assert room.deal
    game = Game.deal(room.deal.deck, room.settings.rules)
    runs = {}
    for player, seat in room.seats.items():
        if not (seat.away or player in event.sitting_out):
            script = room.scripts.get(player)
            run = Run(player, seat.name, seat.kind, game, seat.bot, script)
            run = replace(run, program=seat.program, mark=seat.mark)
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
    room = replace(room, deal=None, scripts={}, head_start=(), head_start_ms=())
    return replace(room, round=round, previous=room.round, start_at=None, hurried=False)


def _call_off(room: Room, at: int) -> Room:
    assert room.round
    return replace(
        room,
        round=room.previous,
        previous=None,
        deal=room.round.deal,
        scripts={run.player: run.script for run in room.round.runs.values() if run.script},
        start_at=at if room.starts_itself else None,
        automatic_start=False,
    )


def _deal(room: Room, event: events.Dealt) -> Room:
    assert room.round
    runs = _without(room.round.runs, *event.absent)
    return replace(
        room,
        round=replace(room.round, runs=runs, dealt=True).follow_scripts(event.at),
        seats={
            player: replace(seat, ready=False) if player in room.round.runs else seat
            for player, seat in room.seats.items()
        },
        previous=None,
        automatic_start=False,
    )


def _rename(room: Room, player: str, name: str) -> Room:
    def renamed(by_player: dict[str, Named]) -> dict[str, Named]:
        return {
            who: replace(named, name=name) if who in (player, GHOST + player) else named
            for who, named in by_player.items()
        }

    round, previous = (
        each and replace(each, runs=renamed(each.runs)) for each in (room.round, room.previous)
    )
    seats, former = renamed(room.seats), renamed(room.former)
    chat = tuple(
        replace(remark, line=replace(remark.line, name=name))
        if remark.line.player == player
        else remark
        for remark in room.chat
    )
    return replace(room, round=round, previous=previous, seats=seats, former=former, chat=chat)


def _erase(room: Room, player: str) -> Room:
    room = _rename(room, player, ANONYMOUS)
    chat = tuple(remark for remark in room.chat if remark.line.player != player)
    # The player is barred too, since an open tab would reconnect and bring the name back.
    return replace(room, chat=chat, removed=room.removed | {player})


def _close_round(room: Room, ending: Ending) -> Room:
    assert room.round
    round = room.round.close(ending)
    won = winners(standings(round.runs.values()))

    def tallied(seat: Seat) -> Seat:
        if (run := round.runs.get(seat.player)) is None or not run.started:
            return seat
        wins, bankroll = seat.wins + (seat.player in won), seat.bankroll + run.score.payout
        return replace(seat, rounds=seat.rounds + 1, wins=wins, bankroll=bankroll)

    seats = {seat.player: seat for seat in map(tallied, room.seats.values())}
    former = {seat.player: seat for seat in map(tallied, room.former.values()) if seat.wins}
    return replace(room, round=round, seats=seats, former=former)
