"""What a room becomes when it is restored from a backup.

Since the backup, its deals may have been played and shown to everyone. None may be raced again as
if it were fresh.
"""

import dataclasses

from msgspec.structs import replace

from canfield_race.race import events
from canfield_race.race.apply import apply
from canfield_race.race.room import Room


def restored(room: Room, taken_at: int, fresh_id: str) -> Room:
    at = max(room.at, taken_at)
    room = _with_no_open_round(room, at)
    seats = {
        player: replace(seat, socket=None, ready=False, left_at=at if seat.socket else seat.left_at)
        for player, seat in room.seats.items()
    }
    room = replace(room, seats=seats, watchers={})
    if room.one_round and room.deal:
        # It is for that deal alone. The old id may by now be that of somebody's record.
        room = replace(room, deal=dataclasses.replace(room.deal, id=fresh_id))
    else:
        room = apply(room, events.DealChosen(at, None))
    starts_itself = room.kind in ("practice", "challenge") and room.round is None
    return replace(room, start_at=at if starts_itself else None)


def _with_no_open_round(room: Room, at: int) -> Room:
    round = room.open_round
    if round is None:
        return room
    if not round.dealt and round.number == 1:
        scripts = {run.player: run.script for run in round.runs.values() if run.script}
        return replace(apply(room, events.CalledOff(at)), scripts=scripts)
    if not round.dealt:  # The round before it is gone from the room, so there is no way back.
        room = apply(room, events.Dealt(round.starts_at))
    if round.ending and round.ending.at <= at:
        return apply(room, events.Closed(*round.ending))
    return apply(room, events.Closed(max(at, round.starts_at), "done"))
