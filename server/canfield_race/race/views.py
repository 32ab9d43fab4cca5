"""The parts of a room as the wire shows them."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import asdict

from canfield_race.engine.board import lay_out
from canfield_race.engine.deals import deck_hash
from canfield_race.engine.game import Game
from canfield_race.race.chat import Line
from canfield_race.race.hosting import why_not_remove
from canfield_race.race.match_table import table
from canfield_race.race.points import ranked
from canfield_race.race.room import Room, Seat
from canfield_race.race.round import Round
from canfield_race.race.seating import has_free_seat
from canfield_race.race.starting import unready
from canfield_race.race.teams import line_up
from canfield_race.race.visibility import Visibility
from canfield_race.wire import views as wire
from canfield_race.wire.http import Invitation, ListedRoom, OwnRoom
from canfield_race.wire.matches import Match


def lobby(room: Room) -> wire.Lobby:
    settings, teams = room.settings, line_up(room)
    former = [seat for seat in room.former.values() if seat.has_scored]
    ranks = ranked({s.player: s.total.order for s in (*room.seats.values(), *former) if s.rounds})

    def shown(seat: Seat) -> wire.Seat:
        return _seat(room, seat, teams.get(seat.player), ranks.get(seat.player))

    return wire.Lobby(
        host=room.host if room.policy.has_host else None,
        seats=tuple(map(shown, room.seats.values())),
        former=tuple(map(shown, former)),
        settings=wire.Settings(
            grade=settings.grade,
            variant=settings.rules.variant,
            known_deal=room.deal is not None and room.deal.known,
            time_limit=settings.time_limit,
            watch=room.watch,
            public=settings.public,
            second_chances=settings.rules.restart,
            locked=settings.locked,
            spectator_chat=settings.spectator_chat,
            name=settings.name,
            rounds=settings.rounds,
            format=settings.format,
            teams=settings.teams,
        ),
        starting=_starting(room),
        deadline=room.start_at if unready(room) else None,
        pause_ends_at=room.pause_ends_at,
        muted=tuple(sorted(room.silenced)),
        day=room.deal.daily.day if room.deal and room.deal.daily else None,
        watchers=sum(room.watchers.values()),
        of_group=room.group is not None,
    )


def _starting(room: Room) -> Literal["gathering", "preparing"] | None:
    if room.start_at is None:
        return None
    return "gathering" if room.prepared else "preparing"


def _seat(room: Room, seat: Seat, team: int | None, rank: int | None) -> wire.Seat:
    person = seat.kind == "person"
    return wire.Seat(
        player=seat.player,
        name=seat.name,
        kind=seat.kind,
        bot=seat.bot,
        program=seat.program,
        removable=seat.player in room.seats and not why_not_remove(room, seat),
        guest=person and room.is_guest(seat.player),
        presence="away" if seat.away else "here" if seat.socket or not person else "reconnecting",
        ready=seat.ready or not person,
        sitting_out=seat.sitting_out,
        team=team,
        handicap=seat.handicap,
        rank=rank,
        points=seat.points,
        cards=seat.cards,
        rounds=seat.rounds,
        wins=seat.wins,
        bankroll=seat.bankroll,
    )


def match(room: Room) -> Match | None:
    return table(shown) if (shown := room.shown_match) else None


def clock(round: Round) -> wire.Clock:
    ends_at, reason = round.ending or (None, "limit")
    return wire.Clock(
        starts_at=round.starts_at, ends_at=ends_at, reason=reason, first_move_by=round.first_move_by
    )


def announcement(round: Round) -> wire.Deal:
    deal = round.deal
    return wire.Deal(
        deck_hash=deck_hash(deal.deck, deal.salt),
        grade=deal.grade,
        known=deal.known,
        rules=round.rules,
        watch=round.watch,
        day=deal.daily.day if deal.daily else None,
        inherited=round.inherited,
    )


def opening(round: Round) -> wire.Board:
    return wire.Board.of(lay_out(round.deal.deck, round.rules.variant))


def run_update(player: str, game: Game, seq: int) -> wire.RunUpdate:
    return wire.RunUpdate(
        player=player,
        seq=seq,
        moves=game.moves_since(seq),
        uncovered=game.uncovered,
        board=wire.Board.of(game.board),
    )


def chat(room: Room, visibility: Visibility) -> tuple[Line, ...]:
    hidden = room.round.number if room.round and not visibility.sideline_chat else 0
    return tuple(remark.line for remark in room.chat if remark.sideline_of != hidden)


def chat_lines(lines: Iterable[Line]) -> tuple[wire.ChatLine, ...]:
    return tuple(wire.ChatLine(**asdict(line)) for line in lines)


def listing(room: Room) -> ListedRoom | None:
    """How the home page shows a room, if it is public and somebody is in it."""
    if not (room.settings.public and room.connected):
        return None
    return ListedRoom(
        code=room.code,
        watch_code=room.watch_code,
        kind=room.kind,
        name=room.settings.name,
        host=room.seats[room.host].name,
        host_id=room.host,
        phase=room.phase,
        people=len(room.present),
        bots=sum(seat.kind == "bot" for seat in room.seats.values()),
        open=has_free_seat(room) and not room.settings.locked,
        grade=room.settings.grade,
        variant=room.settings.rules.variant,
        watch=room.open_round.watch if room.open_round else room.watch,
        watchers=sum(room.watchers.values()),
    )


def invitation(room: Room) -> Invitation:
    host = room.host_name if room.policy.has_host else None
    return Invitation(name=room.settings.name, host=host, people=len(room.present))


def way_back(room: Room, player: str) -> OwnRoom | None:
    """How the home page leads a player back to a room, if there is anything to go back to."""
    seat = room.seats.get(player)
    if seat is None or seat.left:
        return None
    others = [other for other in room.connected if other is not seat]
    racing = room.is_racing(player)
    # Among friends, a seat outlasts everybody's absence until the room expires.
    friends = [s for s in room.seats.values() if s.kind == "person" and not s.left]
    evening = room.policy.has_host and not room.solo and (room.round is None or len(friends) > 1)
    if not (racing or evening or (not room.solo and (not seat.away or (others and seat.rounds)))):
        return None
    return OwnRoom(
        code=room.code,
        watch_code=room.watch_code,
        kind=room.kind,
        name=room.settings.name,
        phase=room.phase,
        racing=racing,
        others=tuple(other.name for other in others),
    )
