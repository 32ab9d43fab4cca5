"""Takes jobs from the queue and runs them. Every process has one worker."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from msgspec.structs import replace

from canfield_race.features import accounts, rounds
from canfield_race.features.groups.room import GroupRooms
from canfield_race.features.matches import service as matches
from canfield_race.features.records.store import RecordStore
from canfield_race.live.rooms import Rooms
from canfield_race.live.store import LogStore, NoSuchRoom
from canfield_race.room.room import Room
from canfield_race.storage import running_jobs
from canfield_race.storage.database import Database
from canfield_race.storage.jobs import Deadline, Enrolment, Erasure, FollowUp, MatchEnd, parse
from canfield_race.storage.pipeline import Unavailable

POLL_S = 0.25

AT_ONCE = 50

LATE_MS = 1_000
"""Jobs are claimed this long after they are due, so a room with players closes its own round."""

ROUND_EXPECTED_MS = 60_000
"""How long to keep looking for a round that is not yet in the log, or not yet recorded."""

ERASURE_WAIT_S = 0.5

log = logging.getLogger(__name__)


class Worker:
    def __init__(
        self,
        db: Database,
        rooms: Rooms,
        group_rooms: GroupRooms,
        on_closed: Callable[[Room], Awaitable[None]],
    ) -> None:
        self._db, self._rooms, self._on_closed = db, rooms, on_closed
        self._group_rooms = group_rooms
        self._running: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        try:
            while True:
                await asyncio.sleep(POLL_S)
                with suppress(Unavailable):
                    await self._claim()
        finally:
            for task in self._running:
                task.cancel()
            await asyncio.gather(*self._running, return_exceptions=True)

    async def delete_player(self, player_id: str) -> None:
        """Close the account now. A long history is erased after this has returned."""
        job = Erasure(player_id, self._db.clock.now())
        await running_jobs.add_leased(self._db, job)
        await self._db.journal.note_erasure(job)
        await accounts.close_account(self._db, player_id)
        await asyncio.wait([self._start(str(job))], timeout=ERASURE_WAIT_S)

    async def _claim(self) -> None:
        if (free := AT_ONCE - len(self._running)) > 0:
            now = self._db.clock.now()
            for name in await self._db.jobs.claim(now - LATE_MS, now + running_jobs.LEASE_MS, free):
                self._start(name)

    def _start(self, name: str) -> asyncio.Task[None]:
        task = asyncio.create_task(running_jobs.run(self._db, name, lambda: self._do(name)))
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    async def _do(self, name: str) -> int | None:
        match job := parse(name):
            case Deadline():
                return await self._close_round(job)
            case MatchEnd():
                with suppress(NoSuchRoom):
                    await matches.save(self._db, await self._rooms.look(job.code))
            case FollowUp():
                await rounds.follow_up(self._db, job)
            case Erasure():
                await accounts.erase(self._db, self._rooms, job.player)
            case Enrolment():
                await self._group_rooms.update(job.group)
        return None

    async def _close_round(self, deadline: Deadline) -> int | None:
        """Looking at a room closes its overdue round. Returns when to look again, if at all."""
        filed = await RecordStore(self._db).filed(deadline.code, deadline.round)
        if filed and not await LogStore(self._db).is_kept(deadline.code):
            return None
        try:
            # A look also lets the log expire, if a crash came between the record and that.
            room = await self._rooms.look(deadline.code)
        except NoSuchRoom:
            log.warning("A room was gone before its round was recorded")
            return None
        if filed:
            return None
        round, now = room.round, self._db.clock.now()
        if round is None or round.number != deadline.round:
            return now if 0 <= now - deadline.at < ROUND_EXPECTED_MS else None
        if not round.closed:
            return round.closes_by
        # The replica may have failed to record the round. The room may have been made public since
        # it closed, so the round is recorded as a private one.
        await self._on_closed(replace(room, settings=replace(room.settings, public=False)))
        return None
