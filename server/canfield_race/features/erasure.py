"""Deleting a player. Their runs are part of others' races, so those stay under an alias.

An erasure is a job. Each step removes its entry from the player's history only after it has dealt
with it, so a job that is interrupted or runs twice carries on from what is left.
"""

import asyncio
from collections.abc import Sequence

from canfield_race.features.challenges import service as challenges
from canfield_race.features.challenges.store import ChallengeStore
from canfield_race.features.groups import service as groups
from canfield_race.features.leaderboards import service as leaderboards
from canfield_race.features.leaderboards.store import BoardStore, ReactionStore
from canfield_race.features.matches import service as matches
from canfield_race.features.matches.store import MatchStore
from canfield_race.features.players.store import PlayerStore, RevocationStore
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.features.records.rules import renamed
from canfield_race.features.records.store import RecordStore
from canfield_race.live import visits
from canfield_race.live.replica import Replica
from canfield_race.live.rooms import Rooms
from canfield_race.room.commands import Erase
from canfield_race.room.room import ANONYMOUS
from canfield_race.storage import running_jobs
from canfield_race.storage.database import Database
from canfield_race.storage.timeline import BATCH


async def close_account(db: Database, player_id: str) -> None:
    """Sign the player out everywhere, and make every look-up of their name say "Anonymous"."""
    await PlayerStore(db).mark_deleted(player_id)
    await asyncio.gather(
        RevocationStore(db).add(player_id, db.clock.steady()),
        BoardStore(db).changes.announce(),
    )


async def erase(db: Database, rooms: Rooms, player_id: str) -> None:
    if await PlayerStore(db).get(player_id):  # The request stopped after it had queued the job.
        await close_account(db, player_id)
    alias = await PlayerStore(db).alias(player_id)
    await groups.depart(db, player_id, alias)
    await running_jobs.finish_all(
        [
            _erase_from_rooms(db, rooms, player_id),
            _erase_from_matches(db, player_id),
            _erase_history(db, player_id, alias),
        ]
    )
    await ReactionStore(db).delete(player_id)
    await HistoryStore(db).delete_practice_results(player_id)
    await HistoryStore(db).delete_visits_and_summary(player_id)
    await PlayerStore(db).delete(player_id)


async def _erase_from_rooms(db: Database, rooms: Rooms, player_id: str) -> None:
    async def erase_from(replica: Replica) -> None:
        # Overdue events go first, or a snapshot with the name could share Erase's entry.
        room = await replica.current()
        await replica.submit(Erase(player_id))
        await HistoryStore(db).forget_room(player_id, room.code)

    await visits.tell_rooms(rooms, await HistoryStore(db).rooms(player_id), erase_from)


async def _erase_from_matches(db: Database, player_id: str) -> None:
    for match_id in await MatchStore(db).latest(player_id):
        await matches.refresh(db, match_id)
        await MatchStore(db).unlist_for(player_id, match_id)


async def _erase_history(db: Database, player_id: str, alias: str) -> None:
    async for results in HistoryStore(db).results(player_id):
        if days := [result.day for result in results if result.day]:
            spans = leaderboards.spans_of(days)
            await asyncio.gather(*(BoardStore(db).anonymise(s, player_id, alias) for s in spans))
        await _anonymise_records(db, [result.record for result in results], player_id, alias)
        await HistoryStore(db).remove(player_id, results)
    await BoardStore(db).changes.announce()

    others = [
        *await HistoryStore(db).mentions(player_id),
        *await HistoryStore(db).practice(player_id),
    ]
    for start in range(0, len(others), BATCH):
        await _anonymise_records(db, others[start : start + BATCH], player_id, alias)
        await HistoryStore(db).forget_records(player_id, others[start : start + BATCH])

    async def leave(challenge_id: str) -> None:
        await ChallengeStore(db).remove_attempt(challenge_id, player_id)
        await ChallengeStore(db).unlist_for(player_id, challenge_id)

    while challenge_ids := await ChallengeStore(db).latest(player_id, BATCH):
        await asyncio.gather(*map(leave, challenge_ids))


async def _anonymise_records(
    db: Database, record_ids: Sequence[str], player_id: str, alias: str
) -> None:
    async def anonymise(record_id: str) -> None:
        await RecordStore(db).rewrite(
            record_id, lambda old: renamed(old, player_id, alias, ANONYMOUS)
        )
        await challenges.withdraw(db, record_id, player_id)

    async for batch in HistoryStore(db).in_batches(record_ids):
        await asyncio.gather(*map(anonymise, batch))
