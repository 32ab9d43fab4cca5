"""What a room's viewers are told when it changes."""

from collections.abc import Iterator

from msgspec import Struct

from canfield_race.race import views
from canfield_race.race.deadlines import same_deadlines
from canfield_race.race.holding import HeldBoards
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
    spectator: str | None = None
    """Who the spectator is, if they connected as a player. They may have a run in this round."""

    def of(self, room: Room) -> Visibility:
        return visibility(room, self.player, self.insider, self.spectator)


class Broadcast:
    """The frames that lead from one state of a room to a later one.

    They are encoded once for all the viewers who see the same.
    """

    def __init__(self, before: Room, after: Room, held: HeldBoards, now: int) -> None:
        self._before, self._after, self._held, self._now = before, after, held, now
        self._afresh = not _same_phase(before, after)
        self._changed_runs = [] if self._afresh else _changed_runs(before.round, after.round)
        self.moves_only = not (self._afresh or self._changed_runs) and _same_otherwise(
            before, after
        )
        """There is nothing to tell a viewer who can't see the boards."""
        self._encoded: dict[object, tuple[str, ...]] = {}

    def update(self, view: View, saw: Visibility) -> tuple[Visibility, tuple[str, ...]]:
        """What a viewer may see now, and the frames that bring them up to date."""
        sees = saw
        # Only a new phase, a run's end or a newly uncovered card changes what a viewer may see.
        if self._afresh or self._changed_runs:
            sees = view.of(self._after)
        key = (view.player, sees) if self._afresh else (saw, sees, view.changes_only)
        if (frames := self._encoded.get(key)) is None:
            frames = self._encoded[key] = tuple(self._frames(view, saw, sees))
        return sees, frames

    def _frames(self, view: View, saw: Visibility, sees: Visibility) -> Iterator[str]:
        before, after = self._before, self._after
        if self._afresh:
            yield whole_room(after, view.player, sees, self._held, self._now)
            return
        if _lobby_inputs(before) != _lobby_inputs(after):
            yield wire.LobbyMessage(lobby=views.lobby(after)).model_dump_json()
        if before.shown_match != after.shown_match:
            yield wire.MatchMessage(match=views.match(after)).model_dump_json()
        if (old := before.round) and (new := after.round):
            if sees.all_boards and (frame := _boards(new, self._held, saw, sees)):
                yield frame
            if self._changed_runs:
                yield _standings(old, new, self._changed_runs, view.changes_only)
            if old.clock.ending != new.clock.ending:
                yield wire.ClockMessage(clock=views.clock(new)).model_dump_json()
        if before.chat is not after.chat or saw != sees:
            read = {line.id for line in views.chat(before, saw)}
            if lines := tuple(line for line in views.chat(after, sees) if line.id not in read):
                yield wire.ChatMessage(lines=views.chat_lines(lines)).model_dump_json()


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


def _same_otherwise(before: Room, after: Room) -> bool:
    same = same_deadlines(before, after) and before.chat is after.chat
    same = same and before.match is after.match
    return same and _lobby_inputs(before) == _lobby_inputs(after)


def _lines_were_rewritten(before: Room, after: Room) -> bool:
    """Whether chat lines were erased or renamed, rather than only added."""
    latest = before.chat[-1].line.id if before.chat else 0
    added = tuple(remark for remark in after.chat if remark.line.id > latest)
    return recent_chat(before.chat + added) != after.chat


def _lobby_inputs(room: Room) -> tuple[object, ...]:
    known = room.deal is not None and room.deal.known
    start = room.start_at and (room.start_at, room.automatic_start, room.prepared)
    people = room.seats, room.former, room.owner, room.stand_in, room.muted, room.watchers
    return *people, room.settings, known, start, room.pause_ends_at, room.mid_match


def _changed_runs(before: Round | None, after: Round | None) -> list[Run]:
    """The runs whose line in the standings has changed. Most moves change none."""
    if before is None or after is None:
        return []
    return [
        new
        for old, new in zip(before.runs.values(), after.runs.values(), strict=True)
        if old is not new and _counts(old) != _counts(new)
    ]


def _standings(before: Round, after: Round, changed: list[Run], changes_only: bool) -> str:
    if changes_only and all(
        run.started and run.name == before.runs[run.player].name for run in changed
    ):
        return _Progress(list(map(_progress, changed))).encode()
    return _Standings(places(after.runs.values())).encode()


def _counts(run: Run) -> tuple[object, ...]:
    game = run.game
    return game.best, len(game.board.reserve), game.lowest_reserve, run.ended_ms, run.name


def _progress(run: Run) -> _RunProgress:
    score, reserve = run.score, run.game.board.reserve
    return _RunProgress(run.player, score.cards, score.time_ms, len(reserve), run.state)


def _boards(round: Round, held: HeldBoards, saw: Visibility, sees: Visibility) -> str | None:
    """For a viewer who may see all boards, if those have changed or are new to them."""
    shown = held.latest(round, sees.hidden)
    earlier = held.earlier(saw.hidden) if saw.all_boards else None
    seen = {player: game.seq for player, game in earlier.games.items()} if earlier else {}
    boards = tuple(
        views.run_update(player, game, seen.get(player, 0))
        for player, game in shown.games.items()
        if seen.get(player) != game.seq
    )
    if earlier and not boards and earlier.hold == shown.hold:
        return None
    return wire.BoardsMessage(
        round=round.number,
        opening=None if earlier else views.opening(round),
        boards=boards,
        hold=shown.hold,
    ).model_dump_json()
