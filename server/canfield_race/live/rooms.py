"""Creating rooms, and holding a replica of each for as long as it is in use."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from itertools import islice

from msgspec.structs import replace

from canfield_race.live.commit_loop import CommitLoop, retry
from canfield_race.live.replica import Replica
from canfield_race.live.room_log import OnClosed
from canfield_race.live.store import LOG, NO_LOG, CodeStore, LogStore, NoSuchRoom
from canfield_race.room import codec, events
from canfield_race.room.room import Room
from canfield_race.search.dealer import Dealer
from canfield_race.search.store import DealKind
from canfield_race.storage import Database, finish_all
from canfield_race.wire.lobby import RoomCodes
from canfield_race.wire.text import clean_id

POLL_EVERY_S = 1
POLL_PARTS = 40
"""Replicas are polled in up to this many parts, so that no move waits behind all of them."""

_TOLD_AT_ONCE = 8


@dataclass(slots=True)
class _InUse:
    replica: Replica
    users: int = 0


class Rooms:
    def __init__(self, db: Database, dealer: Dealer, on_closed: OnClosed) -> None:
        self._db, self.dealer, self.on_closed = db, dealer, on_closed
        self._logs = LogStore(db)
        self._loops: dict[str, CommitLoop] = defaultdict(lambda: CommitLoop(self._logs))
        self._open: dict[str, _InUse] = {}

    @property
    def held(self) -> int:
        return len(self._open)

    def deals_wanted(self) -> Counter[DealKind]:
        """How many of these rooms will want each kind of deal for their next round."""
        rooms = (used.replica.room for used in self._open.values() if used.replica.serving)
        return Counter(
            DealKind(room.settings.rules.variant, room.settings.grade)
            for room in rooms
            if not room.one_round and room.settings.grade != "random"
        )

    async def poll(self) -> None:
        """Give each replica its chance to check its log and to send its heartbeat."""
        while True:
            began, parts = time.monotonic(), min(len(self._open), POLL_PARTS) or 1
            for part in range(parts):
                await asyncio.sleep(began + POLL_EVERY_S * (part + 1) / parts - time.monotonic())
                for used in islice(self._open.values(), part, None, parts):
                    self._db.clock.note_use()
                    try:
                        used.replica.poll(self._db.clock.steady())
                    except Exception as error:  # One room's failure must not stop the others.
                        used.replica.fail(error)

    async def create(self, room: Room) -> RoomCodes:
        code, watch_code = await CodeStore(self._db).issue()
        room = replace(room, code=code, watch_code=watch_code, skew=self._db.clock.skew)
        first = events.Snapshot(room.at, room)
        append = self._logs.draft(code, NO_LOG, codec.encode([first]))
        await retry(self._loop_for(code).append, append)
        return RoomCodes(code=code, watch_code=watch_code)

    @asynccontextmanager
    async def open(self, code: str) -> AsyncIterator[Replica]:
        used = self._open.get(code)
        if used is None or used.replica.failure:
            replica = Replica(code, self._db, self.dealer, self._loop_for, self.on_closed)
            used = self._open[code] = _InUse(replica)
            self._db.subscriber.subscribe(LOG(code), replica.hear_of)
        used.users += 1
        try:
            await used.replica.loaded()
            yield used.replica
        finally:
            used.users -= 1
            if not used.users:
                if self._open.get(code) is used:
                    del self._open[code]
                    self._db.subscriber.unsubscribe(LOG(code))
                await used.replica.retire()

    async def look(self, code: str) -> Room:
        """The room as it is now. Any round that it has closed is recorded."""
        async with self.open(code) as replica:
            return await replica.current()

    async def tell(
        self, codes: Iterable[str], tell: Callable[[Replica], Awaitable[object]]
    ) -> None:
        """Expired rooms are skipped. If one fails, the others are told before this raises."""
        turns = asyncio.Semaphore(_TOLD_AT_ONCE)

        async def visit(code: str) -> None:
            with suppress(NoSuchRoom):
                async with turns, self.open(code) as replica:
                    await tell(replica)

        await finish_all(map(visit, codes))

    async def code_behind(self, watch_code: str) -> str:
        code = await CodeStore(self._db).watched_by(clean_id(watch_code))
        if code is None:
            raise NoSuchRoom
        return code

    def _loop_for(self, code: str) -> CommitLoop:
        return self._loops[self._logs.master_of(code)]
