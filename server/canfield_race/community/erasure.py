"""Deleting a player. Their runs are part of others' races, so those stay under an alias.

An erasure is a job. Each step removes its entry from the player's history only after it has dealt
with it, so a job that is interrupted or runs twice carries on from what is left.
"""

import asyncio
from collections.abc import Sequence

from canfield_race.community import challenges, groups, jobs, leaderboards, matches, visits
from canfield_race.live.replica import Replica
from canfield_race.live.rooms import Rooms
from canfield_race.race.commands import Erase
from canfield_race.race.records import renamed
from canfield_race.race.room import ANONYMOUS
from canfield_race.store.store import Store
from canfield_race.store.timeline import BATCH


async def close_account(store: Store, player_id: str) -> None:
    """Sign the player out everywhere, and make every look-up of their name say "Anonymous"."""
    await store.players.mark_deleted(player_id)
    await asyncio.gather(
        store.revocations.add(player_id, store.clock.steady()),
        store.leaderboards.changes.announce(),
    )


async def erase(store: Store, rooms: Rooms, player_id: str) -> None:
    if await store.players.get(player_id):  # The request stopped after it had queued the job.
        await close_account(store, player_id)
    alias = await store.players.alias(player_id)
    await groups.depart(store, player_id, alias)
    await jobs.finish_all(
        [
            _erase_from_rooms(store, rooms, player_id),
            _erase_from_matches(store, player_id),
            _erase_history(store, player_id, alias),
        ]
    )
    await store.reactions.delete(player_id)
    await store.histories.delete_practice_results(player_id)
    await store.histories.delete_visits_and_summary(player_id)
    await store.players.delete(player_id)


async def _erase_from_rooms(store: Store, rooms: Rooms, player_id: str) -> None:
    async def erase_from(replica: Replica) -> None:
        # Overdue events go first, or a snapshot with the name could share Erase's entry.
        room = await replica.current()
        await replica.submit(Erase(player_id))
        await store.histories.forget_room(player_id, room.code)

    await visits.tell_rooms(rooms, await store.histories.rooms(player_id), erase_from)


async def _erase_from_matches(store: Store, player_id: str) -> None:
    for match_id in await store.matches.latest(player_id):
        await matches.refresh(store, match_id)
        await store.matches.unlist_for(player_id, match_id)


async def _erase_history(store: Store, player_id: str, alias: str) -> None:
    async for results in store.histories.results(player_id):
        if days := [result.day for result in results if result.day]:
            spans = leaderboards.spans_of(days)
            await asyncio.gather(
                *(store.leaderboards.anonymise(s, player_id, alias) for s in spans)
            )
        await _anonymise_records(store, [result.record for result in results], player_id, alias)
        await store.histories.remove(player_id, results)
    await store.leaderboards.changes.announce()

    others = [
        *await store.histories.mentions(player_id),
        *await store.histories.practice(player_id),
    ]
    for start in range(0, len(others), BATCH):
        await _anonymise_records(store, others[start : start + BATCH], player_id, alias)
        await store.histories.forget_records(player_id, others[start : start + BATCH])

    async def leave(challenge_id: str) -> None:
        await store.challenges.remove_attempt(challenge_id, player_id)
        await store.challenges.unlist_for(player_id, challenge_id)

    while challenge_ids := await store.challenges.latest(player_id, BATCH):
        await asyncio.gather(*map(leave, challenge_ids))


async def _anonymise_records(
    store: Store, record_ids: Sequence[str], player_id: str, alias: str
) -> None:
    async def anonymise(record_id: str) -> None:
        await store.records.rewrite(
            record_id, lambda old: renamed(old, player_id, alias, ANONYMOUS)
        )
        await challenges.withdraw(store, record_id, player_id)

    async for batch in store.histories.in_batches(record_ids):
        await asyncio.gather(*map(anonymise, batch))
