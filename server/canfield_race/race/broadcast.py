"""What a room's viewers are told when it changes."""

from collections.abc import Iterator

from msgspec import Struct

from canfield_race.race import views
from canfield_race.race.messages import Frame, whole_room
from canfield_race.race.room import Room, recent_chat
from canfield_race.race.round import Place, Round, places
from canfield_race.race.run import Run
from canfield_race.race.visibility import Visibility, visibility
from canfield_race.wire import from_server as wire
from canfield_race.wire.fields import RunState


class View(Struct, frozen=True):
    """Everything about a viewer that affects what they are sent."""

    player: str | None
    """Whose seat the viewer has. A spectator has none."""
    insider: bool = False
    changes_only: bool = False
    """The viewer takes ``progress`` in place of most ``standings``."""


class Broadcast:
    """The frames that lead from one state of a room to a later one.

    They are encoded once for all the viewers who see the same.
    """

    def __init__(self, before: Room, after: Room, now: int) -> None:
        self._before, self._after, self._now = before, after, now
        self._afresh = not _same_phase(before, after)
        self._encoded: dict[object, tuple[str, ...]] = {}

    def frames(self, view: View) -> tuple[str, ...]:
        if self._afresh:
            if view not in self._encoded:
                room = whole_room(self._after, view.player, self._now, view.insider)
                self._encoded[view] = (room,)
            return self._encoded[view]
        saw = visibility(self._before, view.player, view.insider)
        sees = visibility(self._after, view.player, view.insider)
        frames = self._encoded.get(key := (saw, sees, view.changes_only))
        if frames is None:
            frames = self._encoded[key] = tuple(self._changes(*key))
        return frames

    def _changes(self, saw: Visibility, sees: Visibility, changes_only: bool) -> Iterator[str]:
        before, after = self._before, self._after
        if _lobby_inputs(before) != _lobby_inputs(after):
            yield wire.LobbyMessage(lobby=views.lobby(after)).model_dump_json()
        if (old := before.round) and (new := after.round):
            if sees.all_boards and (frame := _boards(old if saw.all_boards else None, new)):
                yield frame
            if frame := _standings(old, new, changes_only):
                yield frame
            if old.ending != new.ending:
                yield wire.ClockMessage(clock=views.clock(new)).model_dump_json()
        if before.chat is not after.chat or saw != sees:
            read = {line.id for line in views.chat(before, saw)}
            if lines := tuple(line for line in views.chat(after, sees) if line.id not in read):
                yield wire.ChatMessage(lines=lines).model_dump_json()


class _Standings(Frame, tag="standings"):
    standings: list[Place]


class _RunProgress(Struct):
    player: str
    cards: int
    time_ms: int
    reserve_count: int
    state: RunState


class _Progress(Frame, tag="progress"):
    runs: list[_RunProgress]


def _same_phase(before: Room, after: Room) -> bool:
    """If it is not the same, viewers need the whole room rather than what has changed."""
    if before.chat is not after.chat and _lines_were_rewritten(before, after):
        return False
    old, new = before.round, after.round
    if old is None or new is None:
        return old is new
    same_round = old.deal.id == new.deal.id and old.starts_at == new.starts_at
    return same_round and old.dealt == new.dealt and old.closed == new.closed


def _lines_were_rewritten(before: Room, after: Room) -> bool:
    """Whether chat lines were erased or renamed, rather than only added."""
    latest = before.chat[-1].line.id if before.chat else 0
    added = tuple(remark for remark in after.chat if remark.line.id > latest)
    return recent_chat(before.chat + added) != after.chat


def _lobby_inputs(room: Room) -> tuple[object, ...]:
    known = room.deal is not None and room.deal.known
    start = room.start_at and (room.start_at, room.automatic_start, room.prepared)
    return room.seats, room.former, room.settings, known, start, room.muted, room.watchers


def _standings(before: Round, after: Round, changes_only: bool) -> str | None:
    """Most moves change no count, and then rivals are told nothing."""
    changed = [
        new
        for old, new in zip(before.runs.values(), after.runs.values(), strict=True)
        if old is not new and _counts(old) != _counts(new)
    ]
    if not changed:
        return None
    if changes_only and all(run.name == before.runs[run.player].name for run in changed):
        return _Progress(list(map(_progress, changed))).encode()
    return _Standings(places(after.runs.values())).encode()


def _counts(run: Run) -> tuple[object, ...]:
    return run.game.best, len(run.game.board.reserve), run.ended_ms, run.name


def _progress(run: Run) -> _RunProgress:
    score, reserve = run.score, run.game.board.reserve
    return _RunProgress(run.player, score.cards, score.time_ms, len(reserve), run.state)


def _boards(before: Round | None, after: Round) -> str | None:
    """For a viewer who may see all boards, and saw them ``before`` unless that is None."""
    seen = {player: run.game.seq for player, run in before.runs.items()} if before else {}
    boards = tuple(
        views.run_update(run, seen.get(player, 0))
        for player, run in after.runs.items()
        if seen.get(player) != run.game.seq
    )
    if not boards:
        return None
    opening = None if before else views.opening(after)
    return wire.BoardsMessage(round=after.number, opening=opening, boards=boards).model_dump_json()
