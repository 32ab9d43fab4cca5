"""How each event changes a room. A room is the fold of its log."""

from typing import TypeVar, assert_never

from msgspec.structs import replace

from canfield_race.race import events, outages, phases
from canfield_race.race.chat import recent_chat
from canfield_race.race.events import Event
from canfield_race.race.match import Entrant
from canfield_race.race.room import ANONYMOUS, GHOST, Room, Seat
from canfield_race.race.round import DROPPED_IDLE_MS, IDLE_MS, Ending, Round
from canfield_race.race.run import Run
from canfield_race.race.teams import keep_teams

COMMANDS_REMEMBERED = 256

T = TypeVar("T")
Named = TypeVar("Named", Seat, Run, Entrant)


def apply(room: Room, event: Event) -> Room:
    if isinstance(event, events.RoundEvent):
        assert room.round
        return replace(room, round=_change_round(room.round, event), at=max(room.at, event.at))
    changed = _change(room, event)
    if not isinstance(event, events.Snapshot):
        changed = keep_teams(room, changed)
    return replace(changed, at=max(changed.at, event.at))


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
            seat = replace(room.seats[player], socket=socket, away=False, left=False, cut_off=False)
            return room.with_seat(seat)
        case events.Disconnected(player=player, cut_off=cut_off):
            room = _excuse(room, player, event.at, DROPPED_IDLE_MS)
            seat = replace(room.seats[player], socket=None, left_at=event.at, cut_off=cut_off)
            return room.with_seat(seat)
        case events.WentAway(player=player, left=left):
            return room.with_seat(replace(room.seats[player], away=True, ready=False, left=left))
        case events.Renamed(player=player, name=name):
            return _rename(room, player, name)
        case events.Readied(player=player, ready=ready):
            sitting_out = room.seats[player].sitting_out and not ready
            return room.with_seat(replace(room.seats[player], ready=ready, sitting_out=sitting_out))
        case events.SatOut(player=player, sitting_out=sitting_out):
            ready = room.seats[player].ready and not sitting_out
            return room.with_seat(replace(room.seats[player], ready=ready, sitting_out=sitting_out))
        case events.SeatConfigured(player=player, team=team, handicap=handicap):
            return room.with_seat(replace(room.seats[player], team=team, handicap=handicap))
        case events.HandedOver(player=player):
            owner = player if room.host == room.owner else room.owner
            return replace(room, first_owner=room.maker, owner=owner, stand_in=player)
        case events.Configured(settings=settings):
            return replace(room, settings=settings)
        case events.DealChosen(deal=deal):
            return replace(room, deal=deal, scripts={}, head_start=(), head_start_ms=())
        case events.Scripted(player=player, script=script):
            return replace(room, scripts=room.scripts | {player: script})
        case events.StartCalled(start_at=start_at, automatic=automatic, hurried=hurried):
            return replace(room, start_at=start_at, automatic_start=automatic, hurried=hurried)
        case events.PauseHeld():
            return _stop_starting(room)
        case events.MatchEnded():
            assert room.match
            return replace(_stop_starting(room), match=replace(room.match, ended_early=True))
        case events.Struck(record=record, player=player, struck=struck):
            assert room.match
            return replace(room, match=room.match.with_strike(record, player, struck))
        case events.Banned(player=player, banned=banned):
            assert room.match
            return replace(room, match=room.match.with_ban(player, banned))
        case events.Enrolled(members=members, barred=barred):
            if room.stand_in in room.members and room.stand_in not in members:
                room = replace(room, stand_in=None)
            return replace(room, members=members, removed=room.removed.difference(members) | barred)
        case events.CountdownBegan():
            return phases.begin_countdown(room, event)
        case events.CalledOff():
            return phases.call_off(room, event.at)
        case events.Dealt():
            return phases.deal(room, event)
        case events.Erased(player=player):
            return _erase(room, player)
        case events.Closed(at=at, reason=reason):
            return phases.close_round(room, Ending(at, reason))
        case events.Said(remark=remark):
            return replace(room, chat=recent_chat((*room.chat, remark)))
        case events.Muted(player=player, muted=muted):
            if muted and player == room.stand_in:
                room = replace(room, stand_in=None)
            return replace(room, muted=room.muted | {player} if muted else room.muted - {player})
        case events.Watched(replica=replica, watchers=watchers):
            counts = room.watchers | {replica: watchers}
            return replace(room, watchers={where: n for where, n in counts.items() if n})
        case events.CommandDone(key=key):
            return replace(room, done=(*room.done, key)[-COMMANDS_REMEMBERED:])
        case events.Resumed(at=at):
            return outages.resumed(room, at)
        case events.ClockSet():
            return outages.with_clock_set(room, event)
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
        case events.CutShort(ends_at=ends_at):
            return replace(round, cut_short_at=ends_at)
        case events.Postponed(starts_at=starts_at):
            return outages.postponed(round, starts_at)
    assert_never(event)


def _elapsed_ms(round: Round, run: Run, at: int) -> int:
    """A run's times never go back, even if its moves came through processes whose clocks differ."""
    return max(at - round.starts_at, run.last_move_ms)


def _without(by_player: dict[str, T], gone: str) -> dict[str, T]:
    return {player: value for player, value in by_player.items() if player != gone}


def _stop_starting(room: Room) -> Room:
    """Nobody stays ready, or the round would be called again at once."""
    seats = {player: replace(seat, ready=False) for player, seat in room.seats.items()}
    room = replace(room, start_at=None, automatic_start=False, hurried=False)
    return replace(room, seats=seats, pause_ends_at=None)


def _unseat(room: Room, player: str, barred: bool) -> Room:
    seat = replace(room.seats[player], socket=None, away=True, ready=False)
    racing = room.open_round and room.run_of(player)
    in_table = seat.kind == "person" and (seat.has_scored or racing)
    return replace(
        room,
        seats=_without(room.seats, player),
        scripts=_without(room.scripts, player),
        former=room.former | {player: seat} if in_table else room.former,
        removed=room.removed | {player} if barred else room.removed,
    )


def _excuse(room: Room, player: str, at: int, for_ms: int) -> Room:
    round = room.open_round
    return replace(room, round=round.excuse(player, at, for_ms)) if round else room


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
    match = room.match and replace(room.match, entrants=renamed(room.match.entrants))
    room = replace(room, round=round, previous=previous, match=match)
    return replace(room, seats=seats, former=former, chat=chat)


def _erase(room: Room, player: str) -> Room:
    room = _rename(room, player, ANONYMOUS)
    chat = tuple(remark for remark in room.chat if remark.line.player != player)
    # The player is barred too, since an open tab would reconnect and bring the name back.
    members = _without(room.members, player)
    return replace(room, chat=chat, members=members, removed=room.removed | {player})
