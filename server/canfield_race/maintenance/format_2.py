"""What format 2 stored. No other code knows how it differs from today's."""

from contextlib import suppress

from msgspec import json

from canfield_race.features.challenges import service as challenges
from canfield_race.features.challenges.store import CHALLENGES_OF, ChallengeStore
from canfield_race.features.deals import service as deals
from canfield_race.features.deals.store import (
    ATTEMPT_ROOM,
    ATTEMPTED,
    ATTEMPTS,
    ROOM_CODES_LIFETIME_S,
    AttemptStore,
    StoredAttempt,
)
from canfield_race.features.duties import Erasure, GroupChanged
from canfield_race.features.players.store import PLAYER, PlayerStore
from canfield_race.features.profiles.store import (
    DAYS,
    MENTIONS,
    RESULTS,
    HistoryStore,
    decode_result,
    encode_result,
)
from canfield_race.features.records.rules import people_named
from canfield_race.features.records.store import NoSuchRecord, RecordStore, pack
from canfield_race.features.rounds import FollowUp
from canfield_race.live.room_log import Deadline, MatchEnd
from canfield_race.storage import Database, Job, Key
from canfield_race.storage.keyspace import Piece
from canfield_race.wire.lobby import RoomCodes
from canfield_race.wire.records import Record

FAILING_JOBS = Key("failing", "The names of failing jobs.", backed_up=False)

DAILY_ROOMS = Key("daily:<day>:rooms", "Format 2's rooms for a daily.", backed_up=False)

CHALLENGE_ROOM = Key(
    "challenge:{<challenge>}:room:<player>", "Format 2's room for a challenge.", backed_up=False
)

CHALLENGE_ATTEMPTS = Key(
    "challenge:{<challenge>}:attempts", "Format 2's attempts at a challenge.", backed_up=False
)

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
    """A record was plain JSON, with the names that its players had at the time.

    Only a result kept a guest from expiring, so the names of those without one may be all that is
    left of them. These stay, and ``settle_mentions`` then drops those that have an account.
    """
    [[stored]] = piece.rows
    if not stored.startswith("{"):
        return [piece]
    record = Record.model_validate_json(stored)
    no_result = {p.player for p in record.standings if p.kind == "ghost" or not p.started}
    packed = pack(record, with_names=no_result).decode(errors="surrogateescape")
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


def convert_daily_rooms(piece: Piece) -> list[Piece]:
    [day] = DAILY_ROOMS.parts(piece.key)
    return [new for player, codes in piece.rows for new in _attempt_room(day, player, codes)]


def convert_challenge_room(piece: Piece) -> list[Piece]:
    (challenge_id, player), [[codes]] = CHALLENGE_ROOM.parts(piece.key), piece.rows
    return _attempt_room(challenge_id, player, codes)


def _attempt_room(deal_id: str, player: str, stored: str) -> list[Piece]:
    """The time of the attempt was not stored, so its entry lasts as long as the player's list."""
    codes, ttl_ms = RoomCodes.model_validate_json(stored), ROOM_CODES_LIFETIME_S * 1000
    rows = [[f"{codes.code} {codes.watch_code}"]]
    return [
        Piece(key=ATTEMPT_ROOM(deal_id, player), type="string", ttl_ms=ttl_ms, rows=rows),
        Piece(key=ATTEMPTED(player), type="zset", ttl_ms=ttl_ms, rows=[["inf", deal_id]]),
    ]


def convert_attempts(piece: Piece) -> list[Piece]:
    """An attempt held its player's id and name."""
    attempts = {player: json.decode(text, type=StoredAttempt) for player, text in piece.rows}
    rows = [[player, json.encode(attempt).decode()] for player, attempt in attempts.items()]
    key = ATTEMPTS(*CHALLENGE_ATTEMPTS.parts(piece.key))
    return [piece.model_copy(update={"key": key, "rows": rows})]


async def list_attempts(db: Database, key: str) -> None:
    """Format 1 also stored attempts by those who had raced in the round, which were never shown."""
    [challenge_id] = ATTEMPTS.parts(key)
    record = await _record_of(db, challenge_id)
    for racer in people_named(record) if record else ():
        await AttemptStore(db).remove(challenge_id, racer)
    for player, _ in await db.keyspace.rows(key):
        await deals.relist(db, challenge_id, player)


async def note_made_challenges(db: Database, key: str) -> None:
    """A spectator who made a challenge had nothing else to show that they know its deal."""
    [player] = CHALLENGES_OF.parts(key)
    for challenge_id in await ChallengeStore(db).latest(player):
        tried = await AttemptStore(db).get(challenge_id, [player])
        if not tried and (record := await _record_of(db, challenge_id)):
            await challenges.note_maker(db, player, record)


async def _record_of(db: Database, challenge_id: str) -> Record | None:
    with suppress(NoSuchRecord):
        if run := await ChallengeStore(db).get(challenge_id):
            return await RecordStore(db).as_stored(run.record)
    return None


async def settle_mentions(db: Database, key: str) -> None:
    """Format 2 kept the list of a guest's records for good, even after the guest had expired."""
    [player] = MENTIONS.parts(key)
    if not await db.keyspace.has_for_good(PLAYER(player)):  # A player who was kept stays kept.
        await PlayerStore(db).update_expiry(player)
    if await db.keyspace.has(PLAYER(player)):
        for record_id in await HistoryStore(db).mentions(player):
            await RecordStore(db).reassign(record_id, player, player)
