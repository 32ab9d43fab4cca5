"""What format 2 stored. No other code knows how it differs from today's."""

from msgspec import json

from canfield_race.features.duties import Erasure, GroupChanged
from canfield_race.features.profiles.store import DAYS, RESULTS, decode_result, encode_result
from canfield_race.features.records.store import pack
from canfield_race.features.rounds import FollowUp
from canfield_race.live.room_log import Deadline, MatchEnd
from canfield_race.storage.jobs import Job
from canfield_race.storage.keys import Key
from canfield_race.storage.keyspace import Piece
from canfield_race.wire.records import Record

FAILING_JOBS = Key("failing", "The names of failing jobs.", backed_up=False)

RETIRED = (
    Key("review:<record>:<player>", "Format 2's reviews.", backed_up=False),
    Key("<owner>:timeline", "Format 2's order of results and attempts.", backed_up=False),
    Key("<owner>:marked", "Format 2's dailies and winning attempts.", backed_up=False),
    Key("<owner>:summary", "Format 2's totals of results.", backed_up=False),
)
"""All of these can be worked out again, so they are deleted."""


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


def convert_record(piece: Piece) -> list[Piece]:
    """A record was plain JSON, with the names that its players had at the time."""
    [[stored]] = piece.rows
    if not stored.startswith("{"):
        return [piece]
    packed = pack(Record.model_validate_json(stored)).decode(errors="surrogateescape")
    return [piece.model_copy(update={"rows": [[packed]]})]


def convert_results(piece: Piece) -> list[Piece]:
    """Results listed their rivals, and their order was worked out again when it had expired."""
    results = {field: decode_result(text) for field, text in piece.rows}
    rows = [[field, encode_result(result)] for field, result in results.items()]
    order = [[str(result.at), field] for field, result in results.items()]
    pieces = [
        piece.model_copy(update={"rows": rows}),
        Piece(key=f"{piece.key}:order", type="zset", ttl_ms=None, rows=order),
    ]
    if days := [[str(result.day.toordinal())] for result in results.values() if result.day]:
        key = DAYS(*RESULTS.parts(piece.key))
        pieces.append(Piece(key=key, type="set", ttl_ms=None, rows=days))
    return pieces
