"""Listing recent races. The list holds only records' ids, and checks them when read."""

from contextlib import suppress

from canfield_race.features.duties import ClosedRound, nothing
from canfield_race.features.lobby import service as lobby
from canfield_race.storage import Database, Unavailable


async def round_closed(db: Database, closed: ClosedRound) -> None:
    if closed.new:
        with suppress(Unavailable):
            await lobby.offer(db, closed.room, closed.record)


credit = export = rename = ban = strike = merge = erase = prune = nothing
