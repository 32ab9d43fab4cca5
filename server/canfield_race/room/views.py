"""A room as the wire shows it: each of its parts, and the messages that go to a single viewer.

``visibility`` decides which cards a viewer may see, and ``broadcast`` tells viewers of changes.
"""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

from msgspec import Raw, Struct, json
from msgspec.structs import asdict
from pydantic_core import to_json

from canfield_race.engine.board import lay_out
from canfield_race.engine.cards import Card
from canfield_race.engine.deals import deck_hash
from canfield_race.engine.game import Game
from canfield_race.room import head_starts
from canfield_race.room.hosting import why_not_remove
from canfield_race.room.match import table
from canfield_race.room.room import Line, Room, Seat
from canfield_race.room.round import Round, standings
from canfield_race.room.scoring import ranked
from canfield_race.room.seating import has_free_seat
from canfield_race.room.starting import can_hurry, starts_when_ready, unready
from canfield_race.room.teams import line_up
from canfield_race.room.visibility import HeldBoards, Visibility, own_game, reserve_to_play_on
from canfield_race.wire import from_server, limits
from canfield_race.wire import room as wire
from canfield_race.wire.errors import Refusal
from canfield_race.wire.lobby import Invitation, ListedRoom, OwnRoom
from canfield_race.wire.matches import Match
from canfield_race.wire.verdict import winners


def lobby(room: Room) -> wire.Lobby:
    settings, teams = room.settings, line_up(room)
    former = [seat for seat in room.former.values() if seat.has_scored]
    ranks = ranked({s.player: s.total.order for s in (*room.seats.values(), *former) if s.rounds})
    racers = sum(not seat.sitting_out for seat in room.present)
    if round := room.open_round:
        percents = {player: run.head_start.percent for player, run in round.runs.items()}
    else:
        percents = head_starts.for_next_round(room)

    def shown(seat: Seat) -> wire.Seat:
        player = seat.player
        return _seat(room, seat, teams.get(player), ranks.get(player), percents.get(player, 0))

    return wire.Lobby(
        host=room.host if room.policy.has_host else None,
        seats=tuple(map(shown, room.seats.values())),
        former=tuple(map(shown, former)),
        settings=wire.Settings(
            grade=settings.grade,
            variant=settings.rules.variant,
            known_deal=room.deal is not None and room.deal.known,
            time_limit=settings.time_limit,
            after_win=settings.after_win,
            watch=room.watch,
            public=settings.public,
            second_chances=settings.rules.restart,
            locked=settings.locked,
            spectator_chat=settings.spectator_chat,
            reactions=settings.reactions,
            name=settings.name,
            rounds=settings.rounds,
            format=settings.format,
            teams=settings.teams,
            head_starts=settings.head_starts,
        ),
        starting=_starting(room),
        deadline=room.start_at if unready(room) else None,
        pause_ends_at=room.pause_ends_at,
        muted=tuple(sorted(room.silenced)),
        day=room.deal.daily.day if room.deal and room.deal.daily else None,
        watchers=sum(room.watchers.values()),
        of_group=room.group is not None,
        starts_when_ready=starts_when_ready(room) and racers >= 2,
        can_hurry=can_hurry(room),
        head_starts_suggested=head_starts.are_suggested(room),
    )


def policy(room: Room) -> wire.RoomPolicy:
    return wire.RoomPolicy(
        seats=room.policy.seats,
        bots=0 if room.solo else limits.BOTS,
        finds_rivals=room.policy.first_start == "matching",
        one_round=room.policy.one_round,
        counts=room.policy.counts,
        hints=room.policy.hints,
    )


def _starting(room: Room) -> Literal["gathering", "preparing"] | None:
    if room.start_at is None:
        return None
    return "gathering" if room.prepared else "preparing"


def _seat(room: Room, seat: Seat, team: int | None, rank: int | None, head_start: int) -> wire.Seat:
    person = seat.kind == "person"
    return wire.Seat(
        player=seat.player,
        name=seat.name,
        kind=seat.kind,
        emoji=None if seat.emoji and seat.player in room.silenced else seat.emoji,
        bot=seat.bot,
        program=seat.program,
        removable=seat.player in room.seats and not why_not_remove(room, seat),
        guest=person and room.is_guest(seat.player),
        presence="away" if seat.away else "here" if seat.socket or not person else "reconnecting",
        ready=seat.ready or not person,
        sitting_out=seat.sitting_out,
        playing_on=seat.playing_on,
        team=team,
        handicap=seat.handicap,
        head_start=head_start,
        head_start_chosen=seat.head_start,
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
    return tuple(
        remark.line
        for remark in room.chat
        if remark.sideline_of != hidden or (remark.line.reaction and visibility.sideline_reactions)
    )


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


Fields: TypeAlias = dict[str, Raw]
"""A message's fields, each already encoded."""


class Frame(Struct, tag_field="type"):
    """A message that is sent so often that it skips its Pydantic model. Tests compare the two."""

    def encode(self) -> str:
        return json.encode(self).decode()


class _Ack(Frame, tag="ack"):
    round: int
    seq: int
    reserve_top: Card | None
    reserve_count: int
    uncovered: tuple[Card, ...]


class _Pong(Frame, tag="pong"):
    now: int


def whole_room(room: Room, viewer: str | None, sees: Visibility, held: HeldBoards, now: int) -> str:
    return json.encode(shared_fields(room, sees, held, now) | own_fields(room, viewer)).decode()


def own_fields(room: Room, viewer: str | None) -> Fields:
    run = room.run_of(viewer)
    own = {"you": viewer, "showed_up": bool(run and run.present), **_own_run(room, viewer)}
    own["play_on"] = reserve_to_play_on(room, viewer)
    if room.round and run:
        own["inherited"] = room.round.inherited_by(run)
    return {name: Raw(to_json(value)) for name, value in own.items()}


def shared_fields(room: Room, sees: Visibility, held: HeldBoards, now: int) -> Fields:
    """The ``room`` message as it is for all who see the same, without anybody's own run."""
    round = room.round
    fields: dict[str, Any] = {}
    places = standings(round.runs.values()) if round else ()
    if round:
        fields |= {"clock": clock(round), "deal": announcement(round)}
        if sees.own_board or sees.all_boards:
            fields["opening"] = opening(round)
        if sees.all_boards:
            shown = held.latest(round, sees.hidden)
            updates = (run_update(player, game, 0) for player, game in shown.games.items())
            fields |= {"boards": tuple(updates), "hold": shown.hold}
        if round.closed:
            fields |= {"record": round.deal.id, "winners": winners(places)}
    deal = round.deal if round else room.deal
    message = from_server.RoomMessage(
        kind=room.kind,
        policy=policy(room),
        watch_code=room.watch_code,
        you=None,
        phase=room.phase,
        round=round.number if round else 1,
        now=now,
        lobby=lobby(room),
        standings=places,
        match=match(room),
        chat=chat_lines(chat(room, sees)),
        group_deal=deal.posted.id if deal and deal.posted else None,
        challenge=room.challenge,
        **fields,
    )
    return json.decode(message.model_dump_json(), type=Fields)


def answer_to_moves(room: Room, player: str, refusal: Refusal | None) -> str:
    number = room.round.number if room.round else 1
    if refusal:
        run = _own_run(room, player)
        return from_server.Refused(**dict(refusal.problem), round=number, **run).model_dump_json()
    game = own_game(room, player)
    assert game
    board = game.board
    return _Ack(number, game.seq, board.reserve_top, len(board.reserve), game.uncovered).encode()


def pong(now: int) -> str:
    return _Pong(now).encode()


def _own_run(room: Room, viewer: str | None) -> dict[str, Any]:
    if (game := own_game(room, viewer)) is None:
        return {}
    board = wire.Board.of(game.board)
    return {"board": board, "seq": game.seq, "moves": game.moves, "uncovered": game.uncovered}
