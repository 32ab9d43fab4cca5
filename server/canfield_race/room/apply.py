"""How each event changes a room. Applying a log's events in order gives the room."""

from itertools import count
from typing import TypeVar, assert_never

from msgspec.structs import replace

from canfield_race.engine.game import Game
from canfield_race.room import deadlines, events, head_starts, matched_bots
from canfield_race.room.events import Event
from canfield_race.room.match import (
    PAUSE_MS,
    Entrant,
    Match,
    entrant_of,
    only_bots_are_in,
    playing_for_fun,
)
from canfield_race.room.room import ANONYMOUS, GHOST, Room, Seat, recent_chat
from canfield_race.room.round import (
    DROPPED_IDLE_MS,
    FIRST_MOVE_MS,
    IDLE_MS,
    Ending,
    Round,
    entries_of,
)
from canfield_race.room.run import Run, judged
from canfield_race.room.scoring import points
from canfield_race.room.teams import keep_teams, line_up, next_line_up
from canfield_race.wire import limits

COMMANDS_REMEMBERED = 256

T = TypeVar("T")

HasName = TypeVar("HasName", Seat, Run, Entrant)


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
            seat = replace(room.seats[player], away=True, ready=False, playing_on=False, left=left)
            return room.with_seat(seat)
        case events.Renamed(player=player, name=name):
            return _rename(room, player, name)
        case events.Readied(player=player, ready=ready):
            sitting_out = room.seats[player].sitting_out and not ready
            return room.with_seat(replace(room.seats[player], ready=ready, sitting_out=sitting_out))
        case events.SatOut(player=player, sitting_out=sitting_out):
            ready = room.seats[player].ready and not sitting_out
            return room.with_seat(replace(room.seats[player], ready=ready, sitting_out=sitting_out))
        case events.SeatConfigured():
            return _configure_seat(room, event)
        case events.HandedOver(player=player):
            owner = player if room.host == room.owner else room.owner
            return replace(room, first_owner=room.maker, owner=owner, stand_in=player)
        case events.Configured(settings=settings):
            return replace(room, settings=settings)
        case events.DealChosen(deal=deal):
            return replace(room, deal=deal, scripts={}, inherited=(), inherited_ms=())
        case events.Scripted(player=player, script=script):
            return replace(room, scripts=room.scripts | {player: script})
        case events.StartCalled(start_at=start_at, automatic=automatic, hurried=hurried):
            return replace(room, start_at=start_at, automatic_start=automatic, hurried=hurried)
        case events.PauseHeld(until=until):
            return replace(room, pause_ends_at=until) if until else _stop_starting(room)
        case events.MatchEnded():
            assert room.match
            return replace(_stop_starting(room), match=replace(room.match, ended_early=True))
        case events.Struck(record=record, player=player, struck=struck):
            assert room.match
            return replace(room, match=room.match.with_strike(record, player, struck))
        case events.Banned(player=player, banned=banned):
            assert room.match
            return replace(room, match=room.match.with_ban(player, banned))
        case events.MembersSet(members=members, barred=barred):
            if room.stand_in in room.members and room.stand_in not in members:
                room = replace(room, stand_in=None)
            room = replace(room, members=members, removed=room.removed.difference(members) | barred)
            return _with_paces(room, event.paces | room.paces)
        case events.CountdownBegan():
            return _begin_countdown(room, event)
        case events.CalledOff():
            return _call_off(room, event.at)
        case events.Dealt():
            return _deal_cards(room, event)
        case events.Erased(player=player):
            return _erase(room, player)
        case events.Closed(at=at, reason=reason):
            return _close_round(room, Ending(at, reason))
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
            return deadlines.resumed(room, at)
        case events.ClockSet():
            return deadlines.with_clock_set(room, event)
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
            return deadlines.postponed(round, starts_at)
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


def _configure_seat(room: Room, event: events.SeatConfigured) -> Room:
    """A bot whose head start changes needs another run."""
    seat = room.seats[event.player]
    if seat.head_start != event.head_start:
        room = replace(room, scripts=_without(room.scripts, seat.player))
    seat = replace(seat, team=event.team, handicap=event.handicap, head_start=event.head_start)
    return room.with_seat(seat)


def _with_paces(room: Room, paces: dict[str, int]) -> Room:
    """A room keeps the paces of its seats and its group's members only."""
    kept = {who: ms for who, ms in paces.items() if who in room.seats or who in room.members}
    return replace(room, paces=kept)


def _unseat(room: Room, player: str, barred: bool) -> Room:
    seat = replace(room.seats[player], socket=None, away=True, ready=False, playing_on=False)
    racing = room.open_round and room.run_of(player)
    in_table = seat.kind == "person" and (seat.has_scored or racing)
    room = replace(
        room,
        seats=_without(room.seats, player),
        scripts=_without(room.scripts, player),
        former=room.former | {player: replace(seat, emoji=None)} if in_table else room.former,
        removed=room.removed | {player} if barred else room.removed,
    )
    return _with_paces(room, room.paces)


def _excuse(room: Room, player: str, at: int, for_ms: int) -> Room:
    round = room.open_round
    return replace(room, round=round.excuse(player, at, for_ms)) if round else room


def _rename(room: Room, player: str, name: str) -> Room:
    def renamed(by_player: dict[str, HasName]) -> dict[str, HasName]:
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
    members, paces = _without(room.members, player), _without(room.paces, player)
    return replace(room, chat=chat, members=members, paces=paces, removed=room.removed | {player})


def _give_marks(room: Room) -> Room:
    """Give the lowest free mark to each seat that has none. Nobody's mark ever changes."""
    taken = {seat.mark for seat in (*room.seats.values(), *room.former.values())}
    free = (mark for mark in count(1) if mark not in taken)
    seats = {who: replace(seat, mark=seat.mark or next(free)) for who, seat in room.seats.items()}
    return replace(room, seats=seats)


def _begin_countdown(room: Room, event: events.CountdownBegan) -> Room:
    room = _give_marks(room)
    assert room.deal
    dealt = Run("", "", "person", Game.deal(room.deal.deck, room.settings.rules))
    for move, at_ms in zip(room.inherited, room.inherited_ms, strict=True):
        dealt = dealt.play((move,), at_ms)
    starts = head_starts.given(dealt, room.deal.proof, event.head_starts.values())
    runs, teams, match = {}, line_up(room), room.next_match
    for_fun = playing_for_fun(match, {who: teams.get(who) for who in room.seats}) if match else ()
    for player, seat in room.seats.items():
        if not (seat.away or seat.sitting_out or player in event.sitting_out):
            run = starts.get(event.head_starts.get(player, 0), dealt)
            run = replace(run, player=player, name=seat.name, kind=seat.kind)
            run = replace(run, bot=seat.bot, script=room.scripts.get(player))
            run = replace(run, program=seat.program, mark=seat.mark, for_fun=player in for_fun)
            runs[player] = replace(run, team=teams.get(player), handicap=seat.handicap)
    round = Round(
        number=room.round.number + 1 if room.round else 1,
        deal=room.deal,
        rules=room.settings.rules,
        watch=room.watch,
        time_limit=room.settings.time_limit,
        after_win=room.settings.after_win,
        starts_at=event.starts_at,
        runs=runs,
        inherited=len(room.inherited),
        first_move_by=event.starts_at + FIRST_MOVE_MS if len(room.present) > 1 else None,
    )
    room = replace(room, deal=None, scripts={}, inherited=(), inherited_ms=(), pause_ends_at=None)
    return replace(room, round=round, previous=room.round, start_at=None, hurried=False)


def _call_off(room: Room, at: int) -> Room:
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


def _deal_cards(room: Room, event: events.Dealt) -> Room:
    assert room.round
    runs = {who: run for who, run in room.round.runs.items() if who not in event.absent}
    sitting_out = {seat.player: None for seat in room.present if seat.sitting_out}
    absent = tuple(dict.fromkeys(event.absent) | sitting_out)
    return replace(
        room,
        round=replace(room.round, runs=runs, dealt=True, absent=absent).follow_scripts(event.at),
        seats={
            player: replace(
                seat, ready=seat.ready and player not in room.round.runs, playing_on=False
            )
            for player, seat in room.seats.items()
        },
        match=room.next_match,
        previous=None,
        automatic_start=False,
    )


def _close_round(room: Room, ending: Ending) -> Room:
    assert room.round
    round = (room.round if room.solo else room.round.without_no_shows()).close(ending)
    if room.solo and room.policy.counts:
        round = replace(round, runs={player: judged(run) for player, run in round.runs.items()})
    if not room.solo:
        room = _with_paces(room, head_starts.paces_after(room, round))
        room = matched_bots.after(room, round)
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
    """The players who missed a knockout's first round. They still enter it, in last place.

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
