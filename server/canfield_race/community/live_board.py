"""Pushes the first page of today's leaderboard, and says when any other may have changed."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import date

from canfield_race.community import groups, leaderboards
from canfield_race.live.viewer import Viewer
from canfield_race.store.pipeline import Unavailable
from canfield_race.store.store import Store
from canfield_race.wire.daily import LeaderboardsChanged
from canfield_race.wire.errors import Close, Refusal

POLL_S = 0.3
_CHANGED = LeaderboardsChanged().model_dump_json()

_Version = tuple[date, int]
"""Today's date, and the store's count of changes to the leaderboards."""


@dataclass(slots=True)
class _Reader:
    player: str | None
    group: str | None
    version: _Version
    shown: str = ""


class LiveBoard:
    def __init__(self, store: Store, today: Callable[[], date]) -> None:
        self._store, self._today = store, today
        self._readers: dict[Viewer, _Reader] = {}

    @asynccontextmanager
    async def follow(
        self, viewer: Viewer, player: str | None, group: str | None
    ) -> AsyncIterator[None]:
        reader = _Reader(player, group, await self._version())
        await self._show(viewer, reader, {})
        self._readers[viewer] = reader
        try:
            yield
        finally:
            del self._readers[viewer]

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            began = loop.time()
            with suppress(Unavailable):
                if self._readers:
                    await self._update_all(await self._version())
            # The more readers, the rarer the updates: races come first.
            await asyncio.sleep(max(POLL_S, 4 * (loop.time() - began)))

    async def _version(self) -> _Version:
        return self._today(), await self._store.leaderboards.changes()

    async def _update_all(self, version: _Version) -> None:
        encoded: dict[leaderboards.Query, str] = {}
        for viewer, reader in list(self._readers.items()):
            if reader.version == version:
                continue
            try:
                await self._show(viewer, reader, encoded)
                viewer.send(_CHANGED)
            except Unavailable:
                raise
            except Refusal as no_longer_a_member:
                viewer.dismiss(Close.TURNED_AWAY, no_longer_a_member)
            reader.version = version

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
