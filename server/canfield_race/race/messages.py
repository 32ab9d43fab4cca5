"""What to tell a viewer: the whole room, the answer to a command, or what has changed.

Each comes as a frame, ready to send. The three most common skip their models in ``wire``, to
which tests hold them.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import json

from canfield_race.race import views
from canfield_race.race.room import Room, recent_chat
from canfield_race.race.round import Round, places, standings
from canfield_race.race.run import Run
from canfield_race.race.visibility import Visibility, visibility
from canfield_race.wire import from_server as wire
from canfield_race.wire.errors import Refusal
from canfield_race.wire.verdict import winners
from canfield_race.wire.views import Board


def whole_room(room: Room, viewer: str | None, now: int, insider: bool = False) -> str:
    round, sees = room.round, visibility(room, viewer, insider)
    fields = _own_run(room, viewer)
    ranked = standings(round.runs.values()) if round else ()
    if round:
        fields |= {"clock": views.clock(round), "deal": views.announcement(round)}
        if sees.own_board or sees.all_boards:
            fields["opening"] = views.opening(round)
        if sees.all_boards:
            fields["boards"] = tuple(views.run_update(run, 0) for run in round.runs.values())
        if round.closed:
            fields |= {"record": round.deal.id, "winners": winners(ranked)}
    return wire.RoomMessage(
        kind=room.kind,
        watch_code=room.watch_code,
        you=viewer,
        phase=room.phase,
        round=round.number if round else 1,
        now=now,
        lobby=views.lobby(room),
        standings=ranked,
        chat=views.chat(room, sees),
        challenge=room.challenge,
        **fields,
    ).model_dump_json()


def answer_to_moves(room: Room, player: str, refusal: Refusal | None) -> str:
    number = room.round.number if room.round else 1
    if refusal:
        run = _own_run(room, player)
        return wire.Refused(
            code=refusal.code, message=refusal.message, round=number, **run
        ).model_dump_json()
    assert room.round
    game = room.round.runs[player].game
    ack = {
        "type": "ack",
        "round": number,
        "seq": len(game.moves),
        "reserve_top": game.board.reserve_top,
        "reserve_count": len(game.board.reserve),
        "uncovered": game.uncovered,
    }
    return json.encode(ack).decode()


def pong(now: int) -> str:
    return json.encode({"type": "pong", "now": now}).decode()


def _own_run(room: Room, viewer: str | None) -> dict[str, Any]:
    run = room.run_of(viewer)
    if run is None or not visibility(room, viewer).own_board:
        return {}
    game = run.game
    board = Board.of(game.board)
    return {
        "board": board,
        "seq": len(game.moves),
        "moves": game.moves,
        "uncovered": game.uncovered,
    }


def same_phase(before: Room, after: Room) -> bool:
    """If so, ``changes`` can tell a viewer the difference. If not, they need the whole room."""
    if before.chat is not after.chat and _lines_were_rewritten(before, after):
        return False
    if before.round is None or after.round is None:
        return before.round is after.round
    old, new = ((each.deal.id, each.starts_at) for each in (before.round, after.round))
    return before.phase == after.phase and old == new


def _lines_were_rewritten(before: Room, after: Room) -> bool:
    """Whether lines were erased or renamed, rather than only added."""
    latest = before.chat[-1].line.id if before.chat else 0
    added = tuple(remark for remark in after.chat if remark.line.id > latest)
    return recent_chat(before.chat + added) != after.chat


def changes(before: Room, saw: Visibility, after: Room, sees: Visibility) -> Iterator[str]:
    """The same for all viewers with the same sight, so that it is encoded once."""
    if _lobby_inputs(before) != _lobby_inputs(after):
        yield wire.LobbyMessage(lobby=views.lobby(after)).model_dump_json()
    if (old := before.round) and (new := after.round):
        if sees.all_boards and (frame := new_boards(old if saw.all_boards else None, new)):
            yield frame
        if frame := new_standings(old, new):
            yield frame
        if old.ending != new.ending:
            yield wire.ClockMessage(clock=views.clock(new)).model_dump_json()
    if before.chat is not after.chat or saw != sees:
        read = {line.id for line in views.chat(before, saw)}
        if lines := tuple(line for line in views.chat(after, sees) if line.id not in read):
            yield wire.ChatMessage(lines=lines).model_dump_json()


def _lobby_inputs(room: Room) -> tuple[object, ...]:
    known = room.deal is not None and room.deal.known
    start = room.start_at and (room.start_at, room.automatic_start, room.prepared)
    return room.seats, room.former, room.settings, known, start, room.muted, room.watchers


def new_standings(before: Round, after: Round) -> str | None:
    """Most moves change no count, and then rivals are told nothing."""
    for player, new in after.runs.items():
        if (old := before.runs[player]) is not new and _counts(old) != _counts(new):
            message = {"type": "standings", "standings": places(after.runs.values())}
            return json.encode(message).decode()
    return None


def _counts(run: Run) -> tuple[object, ...]:
    return run.game.best, len(run.game.board.reserve), run.ended_ms, run.name


def new_boards(before: Round | None, after: Round) -> str | None:
    """For a viewer who may see all boards, and saw them ``before`` unless that is None."""
    seen = {player: len(run.game.moves) for player, run in before.runs.items()} if before else {}
    boards = tuple(
        views.run_update(run, seen.get(player, 0))
        for player, run in after.runs.items()
        if seen.get(player) != len(run.game.moves)
    )
    if not boards:
        return None
    opening = None if before else views.opening(after)
    return wire.BoardsMessage(round=after.number, opening=opening, boards=boards).model_dump_json()
