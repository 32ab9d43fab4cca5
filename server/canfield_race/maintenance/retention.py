"""Removing old rounds and all that follows from them, if the operator has set a retention."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from canfield_race.features.challenges.store import ChallengeStore
from canfield_race.features.leaderboards.store import BoardStore, ReactionStore
from canfield_race.features.matches.store import MatchStore
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.features.records.store import NoSuchRecord, RecordStore
from canfield_race.features.seasons.store import SeasonStore
from canfield_race.storage import keys, kinds
from canfield_race.storage.database import Database
from canfield_race.storage.pipeline import Unavailable

CHECK_EVERY_S = 10
READINGS = 3600 // CHECK_EVERY_S

log = logging.getLogger(__name__)


class Retention:
    """A pass sends Redis one command at a time, so that it doesn't slow down races."""

    def __init__(
        self, db: Database, days: int, timezone: ZoneInfo, today: Callable[[], date]
    ) -> None:
        self._db, self._days, self._timezone = db, timedelta(days), timezone
        self._today = today

    async def run(self) -> None:
        """What is pruned can't be brought back, and the clock may be fast for a while.

        So a pass goes by the earliest date of the last hour, and never by a single reading.
        """
        dates = deque([self._today()], maxlen=READINGS)
        while True:
            await asyncio.sleep(CHECK_EVERY_S)
            dates.append(self._today())
            first_day = min(dates) - self._days
            with suppress(Unavailable):
                if await self._db.keyspace.claim_pruning(str(first_day)):
                    records = await self._prune(first_day)
                    log.info("Pruned", extra={"before": str(first_day), "records": records})

    async def _prune(self, first_day: date) -> int:
        """Each step removes what refers to missing data, so a pass can safely be interrupted."""
        db, keyspace = self._db, self._db.keyspace
        records = 0
        async for key in keyspace.names(kinds.RECORDS):
            with suppress(NoSuchRecord):
                record = await RecordStore(db).as_stored(key.partition(":")[2])
                if (record.day or self._day_of(record.closed_at)) < first_day:
                    await keyspace.delete(key)
                    records += 1
        async for key in keyspace.names(kinds.REVIEWS, keys.match_of("*")):
            if not await keyspace.has(keys.record(key.split(":")[1])):
                await keyspace.delete(key)
        async for key in keyspace.names(kinds.MATCHES):
            match = await MatchStore(db).get(key.partition(":")[2])
            if match and self._day_of(match.closed_at) < first_day:
                if match.group:
                    await SeasonStore(db).forget_match(match.group, match.match.id)
                await keyspace.delete(key)
        async for key in keyspace.names(kinds.CHALLENGES, keys.attempts("*")):
            run = await ChallengeStore(db).get(kinds.tag_of(key))
            if not (run and await keyspace.has(keys.record(run.record))):
                await ChallengeStore(db).delete(kinds.tag_of(key))
        async for key in keyspace.names(kinds.LEADERBOARDS):
            if date.fromisoformat(key.split(":")[1]) < first_day:
                await keyspace.delete(key)
        async for player_id in PlayerStore(db).everyone():
            await self._prune_player(player_id, first_day)
        await BoardStore(db).changes.announce()
        return records

    async def _prune_player(self, player_id: str, first_day: date) -> None:
        db, keyspace = self._db, self._db.keyspace
        async for batch in HistoryStore(db).results(player_id):
            old = [each for each in batch if (each.day or self._day_of(each.at)) < first_day]
            await HistoryStore(db).remove(player_id, old)
        async for batch in HistoryStore(db).practice_results(player_id):
            old = [each for each in batch if self._day_of(each.at) < first_day]
            await HistoryStore(db).remove_practice_results(player_id, old)
        await ReactionStore(db).remove_before(player_id, first_day)
        for record_id in await HistoryStore(db).mentions(player_id):
            if not await keyspace.has(keys.record(record_id)):
                await HistoryStore(db).forget_records(player_id, [record_id])
        for challenge_id in await ChallengeStore(db).latest(player_id):
            if not await keyspace.has(keys.challenge(challenge_id)):
                await ChallengeStore(db).unlist_for(player_id, challenge_id)
        # A match is listed just before it is stored, so a new one may seem to be missing.
        midnight = datetime.combine(first_day, time(), self._timezone)
        for match_id in await MatchStore(db).started_before(
            player_id, int(midnight.timestamp()) * 1000
        ):
            if not await keyspace.has(keys.match(match_id)):
                await MatchStore(db).unlist_for(player_id, match_id)
        await PlayerStore(db).release(player_id)

    def _day_of(self, moment: int) -> date:
        return datetime.fromtimestamp(moment / 1000, self._timezone).date()
