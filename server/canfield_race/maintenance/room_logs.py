"""Reading a whole stored log, and what its room becomes when it is restored from a backup."""

import dataclasses
from functools import reduce
from itertools import chain

from msgspec.structs import replace

from canfield_race.room import codec, events
from canfield_race.room.apply import apply
from canfield_race.room.events import Event
from canfield_race.room.room import Room
from canfield_race.storage.keyspace import Piece


def from_last_snapshot(entries: list[list[Event]]) -> tuple[Room, list[Event]]:
    """The room in a log's last snapshot, and the events after it."""
    history = list(chain.from_iterable(entries))
    for index, event in reversed(list(enumerate(history))):
        if isinstance(event, events.Snapshot):
            return event.room, history[index + 1 :]
    raise ValueError("A log has no snapshot.")


def unrecorded(entries: list[list[Event]]) -> list[Room]:
    """The room at each close that may not have been recorded.

    A log is trimmed to a close only once that is recorded, so none is in the first entry.
    """
    later = chain.from_iterable(entries[1:])
    rooms = (event.room for event in later if isinstance(event, events.Snapshot))
    return [room for room in rooms if room.phase == "results"]


def history(log: Piece, closes: list[Room]) -> list[Room]:
    """The room at each close that may not have been recorded, and lastly its latest state.

    ``closes`` are from a backup's journal, and some may have come after the log was copied.
    """
    entries = [codec.decode(stored) for *_, stored in log.rows]
    snapshot, after = from_last_snapshot(entries)
    logged = reduce(apply, after, snapshot)
    later = [close for close in closes if _rounds_closed(close) > _rounds_closed(logged)]
    return [*unrecorded(entries), *later, later[-1] if later else logged]


def _rounds_closed(room: Room) -> int:
    return room.round.number - (room.round.closed is None) if room.round else 0


def restored(room: Room, taken_at: int, fresh_id: str) -> Room:
    """The room's deals may have been shown since the backup, so none may be raced as if fresh."""
    at = max(room.at, taken_at)
    room = _with_no_open_round(room, at)
    seats = {
        player: replace(seat, socket=None, ready=False, left_at=at if seat.socket else seat.left_at)
        for player, seat in room.seats.items()
    }
    room = replace(room, seats=seats, watchers={})
    if room.one_round and room.deal:
        # The room exists only for this deal. A record may have taken the deal's old id by now.
        room = replace(room, deal=dataclasses.replace(room.deal, id=fresh_id))
    else:
        room = apply(room, events.DealChosen(at, None))
    start_at = at if room.starts_itself and room.round is None else None
    return replace(room, start_at=start_at, automatic_start=False, pause_ends_at=None)


def _with_no_open_round(room: Room, at: int) -> Room:
    round = room.open_round
    if round is None:
        return room
    if not round.dealt and round.number == 1:
        return apply(room, events.CalledOff(at))
    if not round.dealt:  # It may have been played since the backup, so its number is used up.
        room = apply(room, events.Dealt(round.starts_at))
    if round.ending and round.ending.at <= at:
        return apply(room, events.Closed(*round.ending))
    return apply(room, events.Closed(max(at, round.starts_at), "done"))
