"""The way to any room: create one, or open one for as long as it is needed."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from msgspec.structs import replace

from canfield_race.live.beat import Beat
from canfield_race.live.pulse import PULSE_S
from canfield_race.live.replica import Replica
from canfield_race.race import codec, events
from canfield_race.race.room import Room
from canfield_race.search.dealer import Dealer
from canfield_race.store.logs import NO_LOG, NoSuchRoom
from canfield_race.store.store import Store
from canfield_race.wire.http import RoomCodes

OnClosed = Callable[[Room], Awaitable[None]]
"""Records a closed round. It is called at least once for each, so it must be idempotent."""


@dataclass(slots=True)
class _Tenancy:
    live: Replica
    users: int = 0


class Rooms:
    def __init__(self, store: Store, dealer: Dealer, on_closed: OnClosed) -> None:
        self._store, self._dealer, self._on_closed = store, dealer, on_closed
        self._beat = Beat(store.logs) if store.logs.share_a_call else None
        self._open: dict[str, _Tenancy] = {}

    @property
    def held(self) -> int:
        return len(self._open)

    async def pulse(self) -> None:
        while True:
            await asyncio.sleep(PULSE_S)
            now = self._store.clock.now()
            for tenancy in self._open.values():
                tenancy.live.pulse(now)

    async def create(self, room: Room) -> RoomCodes:
        code, watch_code = await self._store.codes.issue()
        first = events.Snapshot(room.at, replace(room, code=code, watch_code=watch_code))
        logs = self._store.logs
        await logs.append(logs.draft(code, NO_LOG, codec.encode([first])))
        return RoomCodes(code=code, watch_code=watch_code)

    @asynccontextmanager
    async def open(self, code: str) -> AsyncIterator[Replica]:
        tenancy = self._open.get(code)
        if tenancy is None or tenancy.live.failure:
            live = Replica(code, self._store, self._dealer, self._beat, self._on_closed)
            tenancy = self._open[code] = _Tenancy(live)
            self._store.subscriber.follow(code, live.hear_of)
        tenancy.users += 1
        try:
            await tenancy.live.loaded()
            yield tenancy.live
        finally:
            tenancy.users -= 1
            if not tenancy.users:
                if self._open.get(code) is tenancy:
                    del self._open[code]
                    self._store.subscriber.unfollow(code)
                await tenancy.live.retire()

    async def look(self, code: str) -> Room:
        """The room as it is now. Any round that it has closed is recorded."""
        async with self.open(code) as live:
            return await live.current()

    async def code_behind(self, watch_code: str) -> str:
        code = await self._store.codes.watched_by(watch_code.strip().lower())
        if code is None:
            raise NoSuchRoom
        return code
