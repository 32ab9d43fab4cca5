"""Keeping groups in step with their members."""

from contextlib import suppress

from canfield_race.features.duties import (
    ClosedRound,
    Duties,
    Exporter,
    GroupChanged,
    Sections,
    nothing,
)
from canfield_race.features.groups import service as groups
from canfield_race.features.groups.room import GroupRooms
from canfield_race.features.seasons.service import Seasons
from canfield_race.live.rooms import Rooms
from canfield_race.storage.database import Database
from canfield_race.storage.pipeline import Unavailable


async def round_closed(db: Database, closed: ClosedRound) -> None:
    if closed.new:
        with suppress(Unavailable):
            await groups.remember_settings(db, closed.room)


async def export(db: Database, exporter: Exporter) -> Sections:
    joined = await groups.all_of(db, exporter.player.id)
    return {"groups": [groups.summary(group) for group in joined]}


async def ban(db: Database, player_id: str) -> None:
    for group in await groups.all_of(db, player_id):
        await groups.pass_on(db, group)


async def erase(db: Database, player_id: str, alias: str) -> None:
    await groups.depart(db, player_id, alias)


async def update_room(db: Database, rooms: Rooms, job: GroupChanged) -> None:
    await GroupRooms(db, rooms, Seasons(db)).update(job.group)


DUTIES = Duties(
    round_closed=round_closed,
    credit=nothing,
    export=export,
    rename=nothing,
    ban=ban,
    strike=nothing,
    erase=erase,
    prune=nothing,
    jobs={GroupChanged: update_room},
)
