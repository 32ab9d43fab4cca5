"""How each event changes a room. A room is the fold of its log."""

from typing import assert_never

from msgspec.structs import replace

from canfield_race.engine.game import Game
from canfield_race.race import events
from canfield_race.race.events import Event
from canfield_race.race.room import ANONYMOUS, CHAT_HISTORY, GHOST, Room
from canfield_race.race.round import Ending, Round, standings
from canfield_race.race.run import Run
from canfield_race.race.scoring import is_win


def apply(room: Room, event: Event) -> Room:
    at = max(room.at, event.at)
    if isinstance(event, events.RoundEvent):
        assert room.round
        return replace(room, round=_change_round(room.round, event), at=at)
    return replace(_change(room, event), at=at)


def advance(room: Room, now: int) -> Room:
    """Disclose the bots' moves that are due. They follow from the clock, so they need no event."""
    round = room.open_round
    if round and round.dealt and (due := round.next_scripted_at) and due <= now:
        return replace(room, round=round.follow_scripts(now))
    return room


def _change(room: Room, event: events.RoomEvent) -> Room:
    match event:
        case events.Snapshot():
            return event.room
        case events.Seated(seat=seat):
            return room.with_seat(seat)
        case events.Unseated(player=player, barred=barred):
            return replace(
                room,
                seats={other: seat for other, seat in room.seats.items() if other != player},
                scripts={other: run for other, run in room.scripts.items() if other != player},
                removed=room.removed | {player} if barred else room.removed,
            )
        case events.Connected(player=player, socket=socket):
            return room.with_seat(replace(room.seats[player], socket=socket, away=False))
        case events.Disconnected(player=player):
            return room.with_seat(replace(room.seats[player], socket=None, left_at=event.at))
        case events.WentAway(player=player):
            return room.with_seat(replace(room.seats[player], away=True, ready=False))
        case events.Renamed(player=player, name=name):
            return _rename(room, player, name)
        case events.Readied(player=player, ready=ready):
            return room.with_seat(replace(room.seats[player], ready=ready))
        case events.Configured(settings=settings):
            return replace(room, settings=settings)
        case events.DealChosen(deal=deal):
            return replace(room, deal=deal, scripts={}, head_start=())
        case events.Scripted(player=player, script=script):
            return replace(room, scripts=room.scripts | {player: script})
        case events.StartCalled(start_at=start_at):
            return replace(room, start_at=start_at)
        case events.CountdownBegan(starts_at=starts_at):
            return _begin_round(room, starts_at)
        case events.CalledOff():
            assert room.round
            return replace(room, round=None, deal=room.round.deal)
        case events.Erased(player=player):
            return _erase(room, player)
        case events.Closed(at=at, reason=reason):
            return _close_round(room, Ending(at, reason))
        case events.Said(remark=remark):
            return replace(room, chat=(*room.chat, remark)[-CHAT_HISTORY:])
        case events.Muted(player=player, muted=muted):
            return replace(room, muted=room.muted | {player} if muted else room.muted - {player})
        case events.Watched(replica=replica, watchers=watchers):
            counts = room.watchers | {replica: watchers}
            return replace(room, watchers={where: n for where, n in counts.items() if n})
    assert_never(event)


def _change_round(round: Round, event: events.RoundEvent) -> Round:
    elapsed_ms = max(event.at - round.starts_at, 0)
    match event:
        case events.Moved(player=player, moves=moves):
            round = round.with_run(round.runs[player].play(moves, elapsed_ms))
            return replace(round, idle_ends_at=None) if round.idle_ends_at else round
        case events.Finished(player=player):
            return round.with_run(round.runs[player].end(elapsed_ms))
        case events.Dealt():
            return replace(round, dealt=True).follow_scripts(event.at)
        case events.WentIdle(ends_at=ends_at):
            return replace(round, idle_ends_at=ends_at)
    assert_never(event)


def _begin_round(room: Room, starts_at: int) -> Room:
    assert room.deal
    game = Game.deal(room.deal.deck, room.settings.rules)
    runs = (
        Run(seat.player, seat.name, seat.kind, game, seat.bot, room.scripts.get(seat.player))
        for seat in room.seats.values()
        if not seat.away
    )
    round = Round(
        number=room.round.number + 1 if room.round else 1,
        deal=room.deal,
        rules=room.settings.rules,
        watch=room.watch,
        time_limit=room.settings.time_limit,
        starts_at=starts_at,
        runs={run.player: run.play(room.head_start, 0) for run in runs},
    )
    seats = {player: replace(seat, ready=False) for player, seat in room.seats.items()}
    return replace(
        room, round=round, seats=seats, start_at=None, deal=None, scripts={}, head_start=()
    )


def _rename(room: Room, player: str, name: str) -> Room:
    for theirs in (player, GHOST + player):
        if room.round and (run := room.run_of(theirs)):
            room = replace(room, round=room.round.with_run(replace(run, name=name)))
        if seat := room.seats.get(theirs):
            room = room.with_seat(replace(seat, name=name))
    chat = tuple(
        replace(remark, line=remark.line.model_copy(update={"name": name}))
        if remark.line.player == player
        else remark
        for remark in room.chat
    )
    return replace(room, chat=chat)


def _erase(room: Room, player: str) -> Room:
    room = _rename(room, player, ANONYMOUS)
    chat = tuple(remark for remark in room.chat if remark.line.player != player)
    # Barred, or an open tab would reconnect and bring the name back.
    return replace(room, chat=chat, removed=room.removed | {player})


def _close_round(room: Room, ending: Ending) -> Room:
    assert room.round
    round = room.round.close(ending)
    for place in standings(round.runs.values()):
        if seat := room.seats.get(place.player):
            wins = seat.wins + is_win(place.rank, place.cards, len(round.runs))
            bankroll = seat.bankroll + round.runs[seat.player].score.payout
            room = room.with_seat(
                replace(seat, rounds=seat.rounds + 1, wins=wins, bankroll=bankroll)
            )
    return replace(room, round=round)
