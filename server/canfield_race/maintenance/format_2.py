"""What format 2 stored. No other code knows how it differs from today's."""

from msgspec import json

from canfield_race.features.duties import Erasure, GroupChanged
from canfield_race.features.rounds import FollowUp
from canfield_race.live.room_log import Deadline, MatchEnd
from canfield_race.storage.jobs import Job
from canfield_race.storage.keys import Key
from canfield_race.storage.keyspace import Piece

FAILING_JOBS = Key("failing", "The names of failing jobs.", backed_up=False)


def convert_jobs(queue: Piece) -> list[Piece]:
    """A job's name was its fields, joined by colons. The clock had no skew, so times stay."""
    rows = [[due, _job_name(name)] for due, name in queue.rows]
    return [queue.model_copy(update={"rows": rows})]


def _job_name(old: str) -> str:
    job: Job
    match old.split(":"):
        case ["match-end", code, at]:
            job = MatchEnd(code, at=int(at))
        case ["follow-up", code, record, challenge, _]:
            job = FollowUp(code, record, challenge or None)
        case ["erasure", player, _]:
            job = Erasure(player)
        case ["enrolment", group, _]:
            job = GroupChanged(group)
        case [code, round, at] if round.isdecimal() and at.isdecimal():
            job = Deadline(code, int(round), at=int(at))
        case _:  # It is converted already, or damaged.
            return old
    return json.encode(job).decode()
