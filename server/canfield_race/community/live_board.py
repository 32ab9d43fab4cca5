"""Today's leaderboard, pushed to those who have it open."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import date

from canfield_race.community import groups, leaderboards
from canfield_race.live.viewer import Viewer
from canfield_race.store.lane import Unavailable
from canfield_race.store.store import Store
from canfield_race.wire.errors import Close, Refusal

POLL_S = 0.3


@dataclass(slots=True)
class _Reader:
    player: str | None
    group: str | None
    shown: str = ""


class LiveBoard:
    def __init__(self, store: Store, today: Callable[[], date]) -> None:
        self._store, self._today = store, today
        self._readers: dict[Viewer, _Reader] = {}

    @asynccontextmanager
    async def follow(
        self, viewer: Viewer, player: str | None, group: str | None
    ) -> AsyncIterator[None]:
        reader = _Reader(player, group)
        before = await self._version()
        await self._show(viewer, reader, {})
        self._readers[viewer] = reader
        try:
            if await self._version() != before:  # A pass may have gone by without this reader.
                await self._show(viewer, reader, {})
            yield
        finally:
            del self._readers[viewer]

    async def run(self) -> None:
        loop, seen = asyncio.get_running_loop(), None
        while True:
            began = loop.time()
            with suppress(Unavailable):
                if self._readers and (version := await self._version()) != seen:
                    await self._show_all()
                    seen = version
            # The more readers, the rarer the updates: races come first.
            await asyncio.sleep(max(POLL_S, 4 * (loop.time() - began)))

    async def _version(self) -> tuple[date, int]:
        return self._today(), await self._store.leaderboards.changes()

    async def _show_all(self) -> None:
        encoded: dict[leaderboards.Query, str] = {}
        for viewer, reader in list(self._readers.items()):
            try:
                await self._show(viewer, reader, encoded)
            except Unavailable:
                raise
            except Refusal as no_longer_a_member:
                viewer.dismiss(Close.TURNED_AWAY, no_longer_a_member)

    async def _show(
        self, viewer: Viewer, reader: _Reader, encoded: dict[leaderboards.Query, str]
    ) -> None:
        members = await groups.members(self._store, reader.group, reader.player)
        query = leaderboards.Query((self._today(),), reader.player, members)
        if query not in encoded:
            encoded[query] = (await leaderboards.read(self._store, query)).model_dump_json()
        if reader.shown != encoded[query]:
            reader.shown = encoded[query]
            viewer.send(reader.shown)
