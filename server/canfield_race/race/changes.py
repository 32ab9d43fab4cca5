"""The short frames for a socket that has asked for only what changes, as the web client does.

In a room of 100, the whole standings, lobby or room would be tens of kilobytes for each viewer.
"""

from collections.abc import Iterable
from typing import Any

from msgspec import Raw

from canfield_race.engine.cards import Card
from canfield_race.engine.moves import Move
from canfield_race.race import views
from canfield_race.race.holding import Boards
from canfield_race.race.messages import Frame
from canfield_race.race.room import Room
from canfield_race.race.round import Round
from canfield_race.race.run import Run


class _Progress(Frame, tag="progress"):
    runs: list[tuple[int, int, int, int, int]]


class _Played(Frame, tag="played"):
    runs: list[tuple[int, int, tuple[Move, ...], tuple[Card, ...]]]
    hold: tuple[list[int], list[int]] | None


class Changes(Frame, tag="changes"):
    lobby: dict[str, Any]
    seats: list[dict[str, Any]]
    order: list[str] | None
    room: dict[str, Raw] | None = None


def progress(runs: Iterable[Run]) -> str:
    counts = [
        (run.mark, run.score.cards, run.score.time_ms, len(run.game.board.reserve), int(run.open))
        for run in runs
    ]
    return _Progress(counts).encode()


def played(round: Round, earlier: Boards | None, shown: Boards) -> str:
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


def of_lobby(before: Room, after: Room) -> Changes:
    old, new = (views.lobby(room).model_dump(mode="json") for room in (before, after))
    old_seats, new_seats = ({s["player"]: s for s in each.pop("seats")} for each in (old, new))
    seats = [
        {"player": player, **_changed(old_seats.get(player, {}), seat)}
        for player, seat in new_seats.items()
        if seat != old_seats.get(player)
    ]
    only_added = list(new_seats)[: len(old_seats)] == list(old_seats)
    return Changes(_changed(old, new), seats, None if only_added else list(new_seats))


def _changed(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in new.items() if name not in old or old[name] != value}
