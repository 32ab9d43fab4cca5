"""Keeping a group's tally, and the ratings in its room, in step with its matches."""

from functools import partial

from msgspec.structs import replace

from canfield_race.features.duties import Exporter, GroupChanged, Sections, nothing
from canfield_race.features.groups import room as group_room
from canfield_race.features.groups import service as groups
from canfield_race.features.groups.store import GroupStore
from canfield_race.features.matches import service as matches
from canfield_race.features.matches.store import GROUP_HISTORY
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.seasons import service as seasons
from canfield_race.features.seasons.store import SeasonStore
from canfield_race.live.rooms import Rooms
from canfield_race.storage import Database


async def export(db: Database, exporter: Exporter) -> Sections:
    joined = await groups.all_of(db, exporter.player.id)
    return {"standings": [await seasons.standing(db, group, exporter.player) for group in joined]}


async def follow_change(db: Database, rooms: Rooms, job: GroupChanged) -> None:
    """Add up what is new, or clear up after a group that has ended. Then tell its room."""
    if await GroupStore(db).get(job.group):
        await seasons.up_to_date(db, job.group)
    else:
        await SeasonStore(db).delete(job.group)
    await group_room.update(db, rooms, job.group, partial(seasons.ratings, db), job.last_room)


async def merge(db: Database, old: str, into: str) -> None:
    """A closed season lists its members by their aliases. They may have left the group since."""
    given, own = await PlayerStore(db).aliases([old, into])
    async for key in db.keyspace.names(GROUP_HISTORY):
        [group_id] = GROUP_HISTORY.parts(key)
        closed = (await SeasonStore(db).history(group_id)).closed
        for number, season in closed.items():
            if given in season.members:
                members = season.members - {given} | {own}
                await SeasonStore(db).amend(group_id, number, replace(season, members=members))
        if any(season.members & {given, own} for season in closed.values()):
            await matches.tell_group(db, group_id)


# A ban, a strike, a deletion and a retention change the matches, which then queue the job.
round_closed = credit = rename = ban = strike = erase = prune = nothing

JOBS = {GroupChanged: follow_change}
