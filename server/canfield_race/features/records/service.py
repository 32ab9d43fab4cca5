"""Recording a closed round, and updating everything that follows from it."""
# JOINED: Showing a closed round's record.
# JOINED: Estimates of the memory that lasting data takes in Redis, for each address's daily limit.

import asyncio
from contextlib import suppress

from canfield_race.features.challenges import service as challenges
from canfield_race.features.deals import service as deals
from canfield_race.features.groups import service as groups
from canfield_race.features.leaderboards import service as leaderboards
from canfield_race.features.leaderboards.store import BoardStore
from canfield_race.features.lobby import service as lobby
from canfield_race.features.matches import service as matches
from canfield_race.features.matches.rules import match_to_store
from canfield_race.features.players.store import PlayerStore, is_alias
from canfield_race.features.profiles.rules import as_repeat, results_of
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.features.records.rules import people_named, recorded_run
from canfield_race.features.records.store import NoSuchRecord, RecordStore
from canfield_race.room.match import Match
from canfield_race.room.policy import POLICIES
from canfield_race.room.room import Room
from canfield_race.room.visibility import is_open, sealed
from canfield_race.storage import running_jobs
from canfield_race.storage.database import Database
from canfield_race.storage.jobs import Erasure, FollowUp
from canfield_race.storage.pipeline import Unavailable
from canfield_race.wire.profile import Result
from canfield_race.wire.records import Record, SealedRecord


async def record_round(db: Database, room: Room, record: Record) -> bool:
    """Store the record and the room's match, then queue the follow-up and try that once.

    Returns True if the record was new. Any process may call this, any number of times. It raises
    only if one of the three could not be stored. A follow-up that fails is retried from the queue.
    """
    filed = new = False
    with suppress(Unavailable):
        filed = await RecordStore(db).filed(room.code, record.round) == record.id
    if not filed:
        await db.journal.note_close(room, record.id)
    if not filed and (new := await RecordStore(db).save(record)):
        with suppress(Unavailable):
            size = size_of(record) + growth_of(match_to_store(room), record.id)
            await db.quotas.charge_payer(room.code, size)
            await lobby.offer(db, room, record)
            await groups.remember_settings(db, room)
    # The host may end a match after its round is filed. The match is stored before the follow-up,
    # because once that has filed the round, the round's deadline no longer comes back for it.
    await matches.save(db, room)
    if not filed:
        job = FollowUp(room.code, record.id, room.challenge, record.closed_at)
        await running_jobs.add_leased(db, job)
        await running_jobs.run(db, str(job), lambda: follow_up(db, job))
    return new


async def follow_up(db: Database, job: FollowUp) -> None:
    """Every step is idempotent, because a job can run more than once."""
    try:
        record = await RecordStore(db).as_stored(job.record)
    except NoSuchRecord:  # It has expired or been pruned.
        return
    try:
        await _credit_everyone(db, record, job.challenge)
    finally:
        # The round is filed even after a failure, so that its replay can be opened meanwhile.
        await RecordStore(db).file(job.code, record)


async def _credit_everyone(db: Database, record: Record, challenge_id: str | None) -> None:
    people = [player for player in people_named(record) if not is_alias(player)]
    results = dict(results_of(record))

    async def credit(player: str) -> None:
        result, knew_deal = results.get(player), await deals.meet(db, player, record)
        if result and challenge_id:
            await _credit(db, record, player, as_repeat(result) if knew_deal else result)
            await challenges.note_attempt(db, challenge_id, record, first=not knew_deal)
        else:
            await _credit(db, record, player, result)

    await running_jobs.finish_all(map(credit, people))
    # This check comes last. An erasure that starts after it finds the round in the history.
    accounts = await asyncio.gather(*map(PlayerStore(db).get, people))
    for player, account in zip(people, accounts, strict=True):
        if account is None:
            await db.jobs.add(Erasure(player, db.clock.now()))


async def _credit(db: Database, record: Record, player: str, result: Result | None) -> None:
    if result is None:  # The player didn't start, or only their ghost raced.
        await HistoryStore(db).add_mention(player, record.id)
        return
    if POLICIES[record.kind].counts:
        noted = HistoryStore(db).add(player, result)
    else:
        noted = _note_practice(db, record, player, result)
    await asyncio.gather(noted, PlayerStore(db).persist(player))
    if result.day:
        if result.too_quick:
            await PlayerStore(db).update(player, program_dailies=1)
        await leaderboards.repost(db, player, [result.day])
        await BoardStore(db).changes.announce(player)


async def _note_practice(db: Database, record: Record, player: str, result: Result) -> None:
    await HistoryStore(db).add_practice(player, record.id, record.closed_at)
    run = recorded_run(record, player)
    if len(run.moves) > run.inherited:  # A deal that was only looked at says nothing of skill.
        await HistoryStore(db).add_practice_result(player, result)


async def shown(db: Database, record_id: str, viewer: str | None) -> Record | SealedRecord:
    """The record, without whatever is still secret from this viewer."""
    record = await RecordStore(db).even_if_secret(record_id)
    if is_open(record, db.clock.now()):
        return record
    assert record.day
    owner = record.runs[0].player
    insider = viewer is not None and await groups.is_insider(db, viewer, owner, record.day)
    return sealed(record, insider)


ITEM_BYTES = 500
"""A player, a room's code, a group, a challenge, a match or a result, with its keys."""

_RIVAL_BYTES = 32

_MATCH_ENTRY_BYTES = 120

_ALLOCATOR_OVERHEAD = 1.25


def size_of(record: Record) -> int:
    """The record, and a result for each person that lists all the others."""
    people = len(people_named(record))
    stored = len(record.model_dump_json().encode()) + people * people * _RIVAL_BYTES
    return round(stored * _ALLOCATOR_OVERHEAD) + people * ITEM_BYTES


def growth_of(match: Match | None, record_id: str) -> int:
    """What this round adds to its match: its entries, and a place for each newcomer."""
    if not (match and match.played and match.played[-1].record == record_id):
        return 0
    *earlier, latest = match.played
    newcomers = set(latest.entries).difference(*(round.entries for round in earlier))
    items = len(newcomers) + (1 if earlier else 2)  # The round, and the first time the match too.
    return items * ITEM_BYTES + len(latest.entries) * _MATCH_ENTRY_BYTES
