"""What a room's viewers are told when it changes.

A socket that asks for changes only, as the web client does, gets short frames. In a room of 100,
the whole standings, lobby or room would be tens of kilobytes for each viewer.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

from msgspec import Raw, Struct, json
from msgspec.structs import replace

from canfield_race.engine.cards import Card
from canfield_race.engine.moves import Move
from canfield_race.room import views
from canfield_race.room.deadlines import same_deadlines
from canfield_race.room.room import Room, recent_chat
from canfield_race.room.round import Round, StandingRow, standing_rows
from canfield_race.room.run import Run
from canfield_race.room.views import Fields, Frame, own_fields, shared_fields
from canfield_race.room.visibility import HeldBoards, ShownBoards, Visibility, visibility
from canfield_race.wire import from_server as wire


class _Standings(Frame, tag="standings"):
    standings: list[StandingRow]


class _Progress(Frame, tag="progress"):
    runs: list[tuple[int, int, int, int, int]]


class _Played(Frame, tag="played"):
    runs: list[tuple[int, int, tuple[Move, ...], tuple[Card, ...]]]
    hold: tuple[list[int], list[int]] | None


class _LobbyChanges(Frame, tag="changes"):
    lobby: dict[str, Any]
    seats: list[dict[str, Any]]
    order: list[str] | None
    room: dict[str, Raw] | None = None


class View(Struct, frozen=True):
    """Everything about a viewer that affects what they are sent."""

    player: str | None
    """Whose seat the viewer has. A spectator has none."""
    insider: bool = False
    changes_only: bool = False
    """The viewer has asked for the short frames that hold only what has changed."""
    spectator: str | None = None
    """Who the spectator is, if they connected as a player. They may have a run in this round."""

    def of(self, room: Room) -> Visibility:
        sees = visibility(room, self.player, self.insider, self.spectator)
        if self.changes_only and self.player and room.phase == "results":
            return replace(sees, all_boards=False)  # The results page draws no boards.
        return sees


class Broadcast:
    """The frames that lead from one state of a room to a later one.

    They are encoded once for all the viewers who see the same.
    """

    def __init__(self, before: Room, after: Room, held: HeldBoards, now: Callable[[], int]) -> None:
        self._before, self._after, self._held, self._now = before, after, held, now
        self._afresh = not same_phase(before, after)
        self._changed_runs = [] if self._afresh else _changed_runs(before.round, after.round)
        self._a_run_ended = any(not run.open for run in self._changed_runs)
        self._round_only = replace(after, round=before.round, at=before.at) == before
        self.moves_only = (
            self._round_only
            and not (self._afresh or self._changed_runs)
            and same_deadlines(before, after)
        )
        """Only boards have changed, so a viewer who can't see those is sent nothing."""
        self._encoded: dict[object, tuple[str, ...]] = {}
        self._shared: dict[Visibility, Fields] = {}

    def update(self, view: View, saw: Visibility) -> tuple[Visibility, tuple[str, ...]]:
        """What a viewer may see now, and the frames that bring them up to date."""
        sees = saw
        # A new phase or a run's end can open the boards, and a newly uncovered card frees more.
        if self._afresh or self._a_run_ended or (self._changed_runs and saw.all_boards):
            sees = view.of(self._after)
        key = (view.player if self._afresh else saw, sees, view.changes_only)
        if (frames := self._encoded.get(key)) is None:
            made = [self._new_phase(view, sees)] if self._afresh else self._frames(view, saw, sees)
            frames = self._encoded[key] = tuple(made)
        return sees, frames

    def _new_phase(self, view: View, sees: Visibility) -> str:
        if sees not in self._shared:
            self._shared[sees] = shared_fields(self._after, sees, self._held, self._now())
        fields = self._shared[sees] | own_fields(self._after, view.player)
        if view.changes_only:
            room = {name: value for name, value in fields.items() if name not in self._unchanged}
            return replace(self._lobby_changes, room=room).encode()
        return json.encode(fields).decode()

    def _frames(self, view: View, saw: Visibility, sees: Visibility) -> Iterator[str]:
        before, after, short = self._before, self._after, view.changes_only
        if not self._round_only and _lobby_inputs(before) != _lobby_inputs(after):
            yield self._lobby(short)
        if not self._round_only and before.shown_match != after.shown_match:
            yield wire.MatchMessage(match=views.match(after)).model_dump_json()
        if (old := before.round) and (new := after.round):
            if sees.all_boards and (frame := _boards(new, self._held, saw, sees, short)):
                yield frame
            if self._changed_runs:
                yield _standings(old, new, self._changed_runs, short)
            if (old.ending, old.first_move_by) != (new.ending, new.first_move_by):
                yield wire.ClockMessage(clock=views.clock(new)).model_dump_json()
        if before.chat is not after.chat or saw != sees:
            read = {line.id for line in views.chat(before, saw)}
            if lines := tuple(line for line in views.chat(after, sees) if line.id not in read):
                yield wire.ChatMessage(lines=views.chat_lines(lines)).model_dump_json()

    def _lobby(self, short: bool) -> str:
        if short:
            return self._lobby_changes.encode()
        return wire.LobbyMessage(lobby=views.lobby(self._after)).model_dump_json()

    @cached_property
    def _lobby_changes(self) -> _LobbyChanges:
        return _changes_to_lobby(self._before, self._after)

    @cached_property
    def _unchanged(self) -> set[str]:
        """The large fields of the ``room`` message that a viewer who takes changes already has."""
        before, after = self._before, self._after
        old, new = (
            standing_rows(r.round.runs.values()) if r.round else [] for r in (before, after)
        )
        same = {
            "lobby": True,
            "standings": old == new,
            "match": before.shown_match == after.shown_match,
            "chat": before.chat == after.chat and all(r.sideline_of is None for r in after.chat),
        }
        return {name for name, is_same in same.items() if is_same}


def same_phase(before: Room, after: Room) -> bool:
    """Whether viewers can be sent only what has changed. If not, they need the whole room."""
    if before.chat is not after.chat and _lines_were_rewritten(before, after):
        return False
    old, new = before.round, after.round
    if old is None or new is None:
        return old is new
    if before.seats is not after.seats and old.runs.keys() != new.runs.keys():
        return False  # An alias has replaced a deleted player's id.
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
    people = room.seats, room.former, room.owner, room.stand_in, room.muted, room.watchers
    group = room.members, room.paces
    return *people, *group, room.settings, known, start, room.pause_ends_at, room.mid_match


def _changed_runs(before: Round | None, after: Round | None) -> list[Run]:
    """The runs whose line in the standings has changed. Most moves change none."""
    if before is None or after is None:
        return []
    return [
        new
        for old, new in zip(before.runs.values(), after.runs.values(), strict=True)
        if old is not new and _counts(old) != _counts(new)
    ]


def _standings(before: Round, after: Round, changed: list[Run], short: bool) -> str:
    if short and all(run.started and run.name == before.runs[run.player].name for run in changed):
        return _progress(changed)
    return _Standings(standing_rows(after.runs.values())).encode()


def _counts(run: Run) -> tuple[object, ...]:
    game = run.game
    return game.best, len(game.board.reserve), game.lowest_reserve, run.ended_ms, run.name


def _boards(
    round: Round, held: HeldBoards, saw: Visibility, sees: Visibility, short: bool
) -> str | None:
    """The frame for a viewer who may see all boards, or None if none has changed."""
    shown = held.latest(round, sees.hidden)
    earlier = held.earlier(saw.hidden) if saw.all_boards else None
    seen = {player: game.seq for player, game in earlier.games.items()} if earlier else {}
    moved = {player: game for player, game in shown.games.items() if seen.get(player) != game.seq}
    if earlier and not moved and earlier.hold == shown.hold:
        return None
    if short and (earlier or saw.own_board):  # Either way, the viewer has the opening.
        return _played(round, earlier, shown)
    return wire.BoardsMessage(
        round=round.number,
        opening=None if earlier else views.opening(round),
        boards=tuple(views.run_update(who, game, seen.get(who, 0)) for who, game in moved.items()),
        hold=shown.hold,
    ).model_dump_json()


def _progress(runs: Iterable[Run]) -> str:
    counts = [
        (run.mark, run.score.cards, run.score.time_ms, len(run.game.board.reserve), int(run.open))
        for run in runs
    ]
    return _Progress(counts).encode()


def _played(round: Round, earlier: ShownBoards | None, shown: ShownBoards) -> str:
    def marks(players: Iterable[str]) -> list[int]:
        return [round.runs[player].mark for player in players]

    runs = []
    for player, game in shown.games.items():
        was = earlier.games[player] if earlier else None
        if was is None or was.seq != game.seq:
            seq = was.seq if was else 0
            uncovered = () if was and game.uncovered == was.uncovered else game.uncovered
            runs.append((round.runs[player].mark, seq, game.moves_since(seq), uncovered))
    hold = marks(shown.hold.boards), marks(shown.hold.waiting_for)
    return _Played(runs, None if earlier and shown.hold == earlier.hold else hold).encode()


def _changes_to_lobby(before: Room, after: Room) -> _LobbyChanges:
    old, new = (views.lobby(room).model_dump(mode="json") for room in (before, after))
    old_seats, new_seats = ({s["player"]: s for s in each.pop("seats")} for each in (old, new))
    seats = [
        {"player": player, **_changed(old_seats.get(player, {}), seat)}
        for player, seat in new_seats.items()
        if seat != old_seats.get(player)
    ]
    only_added = list(new_seats)[: len(old_seats)] == list(old_seats)
    return _LobbyChanges(_changed(old, new), seats, None if only_added else list(new_seats))


def _changed(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in new.items() if name not in old or old[name] != value}
