"""Which function does each kind of job."""

from functools import partial

from canfield_race.features import accounts, merging, rounds
from canfield_race.features.duties import Erasure, Handler, Merger
from canfield_race.features.registry import FEATURES
from canfield_race.live.replica import Replica
from canfield_race.live.room_log import Deadline, Trim
from canfield_race.live.rooms import Rooms
from canfield_race.storage import Database, Job

HANDLERS: dict[type[Job], Handler] = {
    Deadline: rounds.close_round,
    Trim: lambda _, rooms, job: rooms.tell([job.code], Replica.trimmed),
    rounds.FollowUp: lambda db, _, job: rounds.follow_up(db, job),
    Erasure: lambda db, rooms, job: accounts.erase(db, rooms, job.player),
    Merger: merging.carry_out,
}
for _duties in FEATURES.values():
    HANDLERS |= getattr(_duties, "JOBS", {})


async def run_jobs(db: Database, rooms: Rooms) -> None:
    await db.jobs.work({kind: partial(handler, db, rooms) for kind, handler in HANDLERS.items()})
