"""Keeping a group's tally, and the ratings in its room, in step with its matches."""

from functools import partial

from canfield_race.features.duties import Duties, Exporter, GroupChanged, Sections, nothing
from canfield_race.features.groups import room as group_room
from canfield_race.features.groups import service as groups
from canfield_race.features.groups.store import GroupStore
from canfield_race.features.seasons import service as seasons
from canfield_race.features.seasons.store import SeasonStore
from canfield_race.live.rooms import Rooms
from canfield_race.storage import Database


async def export(db: Database, exporter: Exporter) -> Sections:
    joined = await groups.all_of(db, exporter.player.id)
    return {"standings": [await seasons.standing(db, group, exporter.player) for group in joined]}


async def follow_change(db: Database, rooms: Rooms, job: GroupChanged) -> None:
    """Add up what is new and tell the group's room, or clear up after a group that has ended."""
    if await GroupStore(db).get(job.group):
        await seasons.up_to_date(db, job.group)
        await group_room.update(db, rooms, job.group, partial(seasons.ratings, db))
    else:
        await SeasonStore(db).delete(job.group)


# A ban, a strike, a deletion and a retention change the matches, which then queue the job.
DUTIES = Duties(
    round_closed=nothing,
    credit=nothing,
    export=export,
    rename=nothing,
    ban=nothing,
    strike=nothing,
    erase=nothing,
    prune=nothing,
    jobs={GroupChanged: follow_change},
)
