"""Pushes the first page of today's leaderboard, and says when any other page may have changed."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import date

from canfield_race.features.daily.store import CHANGE_COUNT, BoardChanges, Changes
from canfield_race.features.groups import service as groups
from canfield_race.features.groups.store import GroupStore
from canfield_race.features.leaderboards.rules import Span
from canfield_race.features.leaderboards.service import Boards, Query
from canfield_race.live.viewer import Viewer
from canfield_race.storage import Database, Unavailable
from canfield_race.wire.errors import Close
from canfield_race.wire.leaderboards import LeaderboardsChanged

POLL_S = 1
"""Polling catches midnight, and any change whose message was lost."""

PAUSE_S = 0.3
"""Changes that arrive this soon after an update share the next one."""

READERS_AT_ONCE = 100

_CHANGED = LeaderboardsChanged().model_dump_json()


@dataclass(slots=True)
class _Reader:
    viewer: Viewer
    player: str | None
    group: str | None
    members: tuple[str, ...] | None = None
    """The ids on the group's board when it was last shown."""
    shown: int = 0
    """The hash of the last page that was sent."""
    stale: bool = False

    def is_affected(self, changes: Changes) -> bool:
        if self.group is None:
            return changes.public
        return changes.affect([self.group]) or changes.affect(self.members or ())


class LiveBoard:
    def __init__(self, db: Database, boards: Boards, today: Callable[[], date]) -> None:
        self._db, self._boards, self._today = db, boards, today
        self._readers: dict[Viewer, _Reader] = {}
        self._cursor, self._day = "", today()
        self._woken = asyncio.Event()

    @asynccontextmanager
    async def follow(
        self, viewer: Viewer, player: str | None, group: str | None
    ) -> AsyncIterator[None]:
        reader, before = _Reader(viewer, player, group), (self._cursor, self._day)
        await self._show([reader], group, await groups.members(self._db, group, player))
        reader.stale = before != (self._cursor, self._day)  # An update ran during that read.
        self._readers[viewer] = reader
        if reader.stale:
            self._woken.set()
        try:
            yield
        finally:
            del self._readers[viewer]

    async def run(self) -> None:
        self._db.subscriber.subscribe(CHANGE_COUNT(), lambda _: self._woken.set())
        try:
            while True:
                self._woken.clear()
                with suppress(Unavailable):
                    await self._mark_stale()
                    await self._update_stale()
                await asyncio.sleep(PAUSE_S)
                with suppress(TimeoutError):
                    async with asyncio.timeout(POLL_S - PAUSE_S):
                        await self._woken.wait()
        finally:
            self._db.subscriber.unsubscribe(CHANGE_COUNT())

    async def _mark_stale(self) -> None:
        changes, today = await BoardChanges(self._db).since(self._cursor), self._today()
        if changes.subjects or today != self._day:
            for reader in self._readers.values():
                reader.stale |= today != self._day or reader.is_affected(changes)
        self._cursor, self._day = changes.cursor, today

    async def _update_stale(self) -> None:
        """A reader stays stale if its update fails, so the next pass tries again."""
        by_group: dict[str | None, list[_Reader]] = defaultdict(list)
        for reader in self._readers.values():
            if reader.stale:
                by_group[reader.group].append(reader)
        for group_id, readers in by_group.items():
            members = await self._dismiss_outsiders(group_id, readers) if group_id else None
            for start in range(0, len(readers), READERS_AT_ONCE):
                batch = [each for each in readers[start : start + READERS_AT_ONCE] if each.stale]
                await self._show(batch, group_id, members)
                for reader in batch:
                    reader.viewer.send(_CHANGED)
                    reader.stale = False

    async def _dismiss_outsiders(self, group_id: str, readers: list[_Reader]) -> tuple[str, ...]:
        """Close the sockets of readers who have left the group. Returns the ids on its board."""
        group = await GroupStore(self._db).get(group_id)
        for reader in readers:
            if group is None or reader.player not in group.members:
                reader.viewer.dismiss(Close.TURNED_AWAY, groups.NotAMember())
                reader.stale = False
        return group.on_boards if group else ()

    async def _show(
        self, readers: list[_Reader], group: str | None, members: tuple[str, ...] | None
    ) -> None:
        query = Query(Span.day(self._today()), members, group=group)
        boards = await self._boards.read_for_each(query, [reader.player for reader in readers])
        frames: dict[int, str] = {}
        for reader, board in zip(readers, boards, strict=True):
            frame = frames[id(board)] = frames.get(id(board)) or board.model_dump_json()
            reader.members = members
            if reader.shown != hash(frame):
                reader.shown = hash(frame)
                reader.viewer.send(frame)
