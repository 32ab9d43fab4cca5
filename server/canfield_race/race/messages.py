"""What to tell a viewer: the whole room, the answer to a command, or what has changed."""

from collections.abc import Iterator
from typing import Any

from canfield_race.race import views
from canfield_race.race.room import CHAT_HISTORY, Room
from canfield_race.race.round import Round, standings
from canfield_race.race.run import Run
from canfield_race.race.sight import Sight, sight
from canfield_race.wire import from_server as wire
from canfield_race.wire.errors import Refusal
from canfield_race.wire.from_server import ServerMessage
from canfield_race.wire.views import Board


def whole_room(room: Room, viewer: str | None, now: int, insider: bool = False) -> wire.RoomMessage:
    round, sees = room.round, sight(room, viewer, insider)
    fields = _own_run(room, viewer)
    if round:
        fields |= {"clock": views.clock(round), "deal": views.announcement(round)}
        if sees.own_board or sees.all_boards:
            fields["opening"] = views.opening(round)
        if sees.all_boards:
            fields["boards"] = tuple(views.run_update(run, 0) for run in round.runs.values())
        if round.closed:
            fields["record"] = round.deal.id
    return wire.RoomMessage(
        kind=room.kind,
        watch_code=room.watch_code,
        you=viewer,
        phase=room.phase,
        round=round.number if round else 1,
        now=now,
        lobby=views.lobby(room),
        standings=standings(round.runs.values()) if round else (),
        chat=views.chat(room, sees),
        challenge=room.challenge,
        **fields,
    )


def answer_to_moves(room: Room, player: str, refusal: Refusal | None) -> wire.Ack | wire.Refused:
    number = room.round.number if room.round else 1
    if refusal:
        run = _own_run(room, player)
        return wire.Refused(code=refusal.code, message=refusal.message, round=number, **run)
    assert room.round
    game = room.round.runs[player].game
    return wire.Ack(
        round=number,
        seq=len(game.moves),
        reserve_top=game.board.reserve_top,
        reserve_count=len(game.board.reserve),
        uncovered=game.uncovered,
    )


def _own_run(room: Room, viewer: str | None) -> dict[str, Any]:
    run = room.run_of(viewer)
    if run is None or not sight(room, viewer).own_board:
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
    if before.chat is not after.chat and _lines_were_erased(before, after):
        return False
    if before.round is None or after.round is None:
        return before.round is after.round
    return before.phase == after.phase and before.round.deal.id == after.round.deal.id


def _lines_were_erased(before: Room, after: Room) -> bool:
    return len(after.chat) < CHAT_HISTORY and after.chat[: len(before.chat)] != before.chat


def changes(before: Room, saw: Sight, after: Room, sees: Sight) -> Iterator[ServerMessage]:
    """The same for all viewers with the same sight, so that it is encoded once."""
    if _lobby_inputs(before) != _lobby_inputs(after):
        yield wire.LobbyMessage(lobby=views.lobby(after))
    if (old := before.round) and (new := after.round):
        yield from progress(old, saw, new, sees)
        if old.ending != new.ending:
            yield wire.ClockMessage(clock=views.clock(new))
    if before.chat is not after.chat or saw != sees:
        read = {line.id for line in views.chat(before, saw)}
        if lines := tuple(line for line in views.chat(after, sees) if line.id not in read):
            yield wire.ChatMessage(lines=lines)


def progress(before: Round, saw: Sight, after: Round, sees: Sight) -> list[ServerMessage]:
    """The part of ``changes`` that moves bring about."""
    told: list[ServerMessage] = []
    if sees.all_boards:
        told += _boards(before if saw.all_boards else None, after)
    if _counts_differ(before, after):
        told.append(wire.StandingsMessage(standings=standings(after.runs.values())))
    return told


def _lobby_inputs(room: Room) -> tuple[object, ...]:
    known = room.deal is not None and room.deal.known
    waiting = None if room.start_at is None else room.prepared
    return room.seats, room.settings, known, waiting, room.muted, room.watchers


def _counts_differ(before: Round, after: Round) -> bool:
    """Most moves leave them alone, and then rivals are told nothing."""
    for old, new in zip(before.runs.values(), after.runs.values(), strict=True):
        if old is not new and _counts(old) != _counts(new):
            return True
    return False


def _counts(run: Run) -> tuple[object, ...]:
    return run.game.best, len(run.game.board.reserve), run.ended_ms, run.name


def _boards(before: Round | None, after: Round) -> Iterator[wire.BoardsMessage]:
    seen = {player: len(run.game.moves) for player, run in before.runs.items()} if before else {}
    boards = tuple(
        views.run_update(run, seen.get(player, 0))
        for player, run in after.runs.items()
        if seen.get(player) != len(run.game.moves)
    )
    if boards:
        opening = None if before else views.opening(after)
        yield wire.BoardsMessage(round=after.number, opening=opening, boards=boards)
