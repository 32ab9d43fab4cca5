"""Listing recent races. The list holds only records' ids, and checks them when read."""

from contextlib import suppress

from canfield_race.features.duties import ClosedRound, Duties, nothing
from canfield_race.features.lobby import service as lobby
from canfield_race.storage import Database, Unavailable


async def round_closed(db: Database, closed: ClosedRound) -> None:
    if closed.new:
        with suppress(Unavailable):
            await lobby.offer(db, closed.room, closed.record)


DUTIES = Duties(
    round_closed=round_closed,
    credit=nothing,
    export=nothing,
    rename=nothing,
    ban=nothing,
    strike=nothing,
    merge=nothing,
    erase=nothing,
    prune=nothing,
)
