"""What one viewer is told: the whole room, or the answer to their moves or their ping."""

from typing import Any, TypeAlias

from msgspec import Raw, Struct, json
from pydantic_core import to_json

from canfield_race.engine.cards import Card
from canfield_race.race import views
from canfield_race.race.holding import HeldBoards
from canfield_race.race.room import Room
from canfield_race.race.round import standings
from canfield_race.race.visibility import Visibility, own_game
from canfield_race.wire import from_server as wire
from canfield_race.wire.errors import Refusal
from canfield_race.wire.verdict import winners
from canfield_race.wire.views import Board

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
    return {name: Raw(to_json(value)) for name, value in own.items()}


def shared_fields(room: Room, sees: Visibility, held: HeldBoards, now: int) -> Fields:
    """The ``room`` message as it is for all who see the same, without anybody's own run."""
    round = room.round
    fields: dict[str, Any] = {}
    ranked = standings(round.runs.values()) if round else ()
    if round:
        fields |= {"clock": views.clock(round), "deal": views.announcement(round)}
        if sees.own_board or sees.all_boards:
            fields["opening"] = views.opening(round)
        if sees.all_boards:
            shown = held.latest(round, sees.hidden)
            updates = (views.run_update(player, game, 0) for player, game in shown.games.items())
            fields |= {"boards": tuple(updates), "hold": shown.hold}
        if round.closed:
            fields |= {"record": round.deal.id, "winners": winners(ranked)}
    message = wire.RoomMessage(
        kind=room.kind,
        watch_code=room.watch_code,
        you=None,
        phase=room.phase,
        round=round.number if round else 1,
        now=now,
        lobby=views.lobby(room),
        standings=ranked,
        match=views.match(room),
        chat=views.chat_lines(views.chat(room, sees)),
        challenge=room.challenge,
        **fields,
    )
    return json.decode(message.model_dump_json(), type=Fields)


def answer_to_moves(room: Room, player: str, refusal: Refusal | None) -> str:
    number = room.round.number if room.round else 1
    if refusal:
        run = _own_run(room, player)
        return wire.Refused(**dict(refusal.problem), round=number, **run).model_dump_json()
    game = own_game(room, player)
    assert game
    board = game.board
    return _Ack(number, game.seq, board.reserve_top, len(board.reserve), game.uncovered).encode()


def pong(now: int) -> str:
    return _Pong(now).encode()


def _own_run(room: Room, viewer: str | None) -> dict[str, Any]:
    if (game := own_game(room, viewer)) is None:
        return {}
    board = Board.of(game.board)
    return {"board": board, "seq": game.seq, "moves": game.moves, "uncovered": game.uncovered}
