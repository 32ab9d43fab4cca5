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
    start_at = at if room.starts_itself and room.round is None else None
    return replace(room, start_at=start_at, automatic_start=False)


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
