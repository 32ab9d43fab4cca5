"""Rooms' logs in format 1. No other code knows how they differ from today's.

Some events meant something else then, so a log is folded by the rules that wrote it and is replaced
by a snapshot of the result.
"""

from functools import reduce
from typing import Any

from msgspec import Struct, convert, json
from msgspec.structs import replace

from canfield_race.engine.deals import Deck
from canfield_race.engine.game import Game, Rules
from canfield_race.engine.moves import Move
from canfield_race.maintenance.room_logs import from_last_snapshot, unrecorded
from canfield_race.room import codec, events
from canfield_race.room.apply import apply
from canfield_race.room.events import Event, Snapshot
from canfield_race.room.room import Room
from canfield_race.room.round import Round
from canfield_race.storage.keyspace import Piece

_CONVERTED = "format-2"
"""The token of the entries that replace a log. Format 1 made no token like it."""


class _OldGame(Struct):
    deck: Deck
    rules: Rules
    moves: tuple[Move, ...]


def convert_log(log: Piece) -> list[Piece]:
    last_id, _, last_token, _, _ = log.rows[-1]
    if last_token == _CONVERTED:
        return [log]
    stored = [decode(entry) for *_, entry in log.rows]
    snapshot, later = from_last_snapshot(stored)
    room = _deal_if_no_way_back(reduce(_apply, later, _completed(snapshot)))
    # The server records the closes that it finds after a log's first entry.
    closes = list(map(_completed, unrecorded(stored)))
    entries = [[room], [*closes, room]] if closes else [[room]]
    rows = [
        [f"{offset}-0", "token", _CONVERTED, "events", _snapshots(rooms)]
        for offset, rooms in enumerate(entries, int(last_id.partition("-")[0]) + 1)
    ]
    return [log.model_copy(update={"rows": rows})]


def decode(entry: str) -> list[Event]:
    return _decoder.decode(entry)


def _apply(room: Room, event: Event) -> Room:
    """Apply an event as today, and then take back what it did not do in format 1."""
    after = apply(room, event)
    match event:
        case events.Connected() | events.Disconnected():  # The idle countdown ran on.
            return replace(after, round=room.round)
        case events.Renamed():  # The chat and a closed round had the old name.
            round = after.round if room.open_round else room.round
            return replace(after, chat=room.chat, round=round)
        case events.CountdownBegan():  # The countdown made everybody unready.
            seats = {player: replace(seat, ready=False) for player, seat in after.seats.items()}
            return replace(after, seats=seats)
        case events.Dealt():  # The deal did not.
            return replace(after, seats=room.seats)
    return after


def _completed(room: Room) -> Room:
    """Add what a snapshot lacked. Inherited moves all counted as made at time 0."""
    round = room.round
    if round and room.kind == "practice":
        inherited = sum(at_ms == 0 for run in round.runs.values() for at_ms in run.times_ms)
        round = replace(round, inherited=inherited)
    return replace(
        room, round=round and _with_marks(round), inherited_ms=(0,) * len(room.inherited)
    )


def _with_marks(round: Round) -> Round:
    runs = {who: replace(run, mark=mark) for mark, (who, run) in enumerate(round.runs.items(), 1)}
    return replace(round, runs=runs)


def _deal_if_no_way_back(room: Room) -> Room:
    """A snapshot in a countdown lacked the round before, which calling it off would go back to."""
    round = room.round
    if round and room.phase == "countdown" and round.number > 1 and room.previous is None:
        return apply(room, events.Dealt(round.starts_at))
    return room


def _snapshots(rooms: list[Room]) -> str:
    return codec.encode([Snapshot(room.at, room) for room in rooms]).decode()


def _load(kind: type, stored: Any) -> object:
    """A game was stored without its position."""
    if kind is not Game:
        return codec.load(kind, stored)
    saved = convert(stored, _OldGame)
    game, illegal = Game.deal(saved.deck, saved.rules).replay(saved.moves)
    if illegal:
        raise ValueError("A stored game has an illegal move.")
    return game


_decoder = json.Decoder(list[Event], dec_hook=_load)
