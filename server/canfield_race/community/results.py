"""Recording a closed round, and updating everything that follows from it."""

import asyncio
from contextlib import suppress

from canfield_race.community import (
    challenges,
    data_limit,
    groups,
    jobs,
    known_deals,
    leaderboards,
    matches,
    recent_races,
)
from canfield_race.race.match_record import match_to_store
from canfield_race.race.policy import POLICIES
from canfield_race.race.records import people_named, recorded_run
from canfield_race.race.results import as_repeat, results_of
from canfield_race.race.room import Room
from canfield_race.store.jobs import Erasure, FollowUp
from canfield_race.store.pipeline import Unavailable
from canfield_race.store.players import is_alias
from canfield_race.store.records import NoSuchRecord
from canfield_race.store.store import Store
from canfield_race.wire.profile import Result
from canfield_race.wire.records import Record


async def record_round(store: Store, room: Room, record: Record) -> bool:
    """Store the record and the room's match, then queue the follow-up and try that once.

    Returns True if the record was new. Any process may call this, any number of times. It raises
    only if one of the three could not be stored. A follow-up that fails is retried from the queue.
    """
    filed = new = False
    with suppress(Unavailable):
        filed = await store.records.filed(room.code, record.round) == record.id
    if not filed:
        await store.journal.note_close(room, record.id)
    if not filed and (new := await store.records.save(record)):
        with suppress(Unavailable):
            size = data_limit.size_of(record) + data_limit.growth_of(
                match_to_store(room), record.id
            )
            await store.quotas.charge_payer(room.code, size)
            await recent_races.offer(store, room, record)
            await groups.remember_settings(store, room)
    # The host may end a match after its round is filed. The match is stored before the follow-up,
    # because once that has filed the round, the round's deadline no longer comes back for it.
    await matches.save(store, room)
    if not filed:
        job = FollowUp(room.code, record.id, room.challenge, record.closed_at)
        await jobs.add_leased(store, job)
        await jobs.run(store, str(job), lambda: follow_up(store, job))
    return new


async def follow_up(store: Store, job: FollowUp) -> None:
    """Every step is idempotent, because a job can run more than once."""
    try:
        record = await store.records.as_stored(job.record)
    except NoSuchRecord:  # It has expired or been pruned.
        return
    try:
        await _credit_everyone(store, record, job.challenge)
    finally:
        # The round is filed even after a failure, so that its replay can be opened meanwhile.
        await store.records.file(job.code, record)


async def _credit_everyone(store: Store, record: Record, challenge_id: str | None) -> None:
    people = [player for player in people_named(record) if not is_alias(player)]
    results = dict(results_of(record))

    async def credit(player: str) -> None:
        result, knew_deal = results.get(player), await known_deals.meet(store, player, record)
        if result and challenge_id:
            await _credit(store, record, player, as_repeat(result) if knew_deal else result)
            await challenges.note_attempt(store, challenge_id, record, first=not knew_deal)
        else:
            await _credit(store, record, player, result)

    await jobs.finish_all(map(credit, people))
    # This check comes last. An erasure that starts after it finds the round in the history.
    accounts = await asyncio.gather(*map(store.players.get, people))
    for player, account in zip(people, accounts, strict=True):
        if account is None:
            await store.jobs.add(Erasure(player, store.clock.now()))


async def _credit(store: Store, record: Record, player: str, result: Result | None) -> None:
    if result is None:  # The player didn't start, or only their ghost raced.
        await store.histories.add_mention(player, record.id)
        return
    if POLICIES[record.kind].counts:
        noted = store.histories.add(player, result)
    else:
        noted = _note_practice(store, record, player, result)
    await asyncio.gather(noted, store.players.persist(player))
    if result.day:
        if result.too_quick:
            await store.players.update(player, program_dailies=1)
        await leaderboards.repost(store, player, [result.day])
        await store.leaderboards.changes.announce(player)


async def _note_practice(store: Store, record: Record, player: str, result: Result) -> None:
    await store.histories.add_practice(player, record.id, record.closed_at)
    run = recorded_run(record, player)
    if len(run.moves) > run.inherited:  # A deal that was only looked at says nothing of skill.
        await store.histories.add_practice_result(player, result)
