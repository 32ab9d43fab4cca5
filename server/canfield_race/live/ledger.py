"""One room's log and its fold, kept in step."""

from collections.abc import Awaitable, Callable
from functools import reduce

from canfield_race.race import codec
from canfield_race.race.apply import apply
from canfield_race.race.events import Event, Snapshot
from canfield_race.race.room import Room
from canfield_race.store.deadlines import Deadline
from canfield_race.store.logs import NO_LOG, Append, Head, Missed, NoSuchRoom
from canfield_race.store.store import Store

SNAPSHOT_EVERY = 2_000
"""Entries. A room that never closes a round must not grow without end."""


class Rewound(Exception):
    """Redis came back with an older log. Viewers reconnect, and racers send what it lacks."""


class Ledger:
    room: Room

    def __init__(self, code: str, store: Store, record: Callable[[Room], Awaitable[None]]) -> None:
        self._code, self._store, self._record = code, store, record
        self.head = NO_LOG
        self._snapshot_offset = 0

    async def load(self) -> None:
        _, missed = await self._store.logs.append(self.next_append([]))
        await self._fold(missed or Missed([], from_start=True))

    @property
    def needs_snapshot(self) -> bool:
        return self.head.offset - self._snapshot_offset >= SNAPSHOT_EVERY

    def next_append(self, new: list[Event]) -> Append:
        return self._store.logs.draft(self._code, self.head, codec.encode(new) if new else b"")

    def take(self, stored: Append, room: Room) -> None:
        """For an append of routine moves that somebody else has seen into the log."""
        self.head, self.room = stored.made, room

    async def append(self, new: list[Event], room: Room) -> bool:
        """Store the events that lead to ``room``, or with none only check that ours is current.

        Returns whether the log took them. Others' events are folded either way.
        """
        if new and self.needs_snapshot:
            new = [*new, Snapshot(room.at, room)]
        stored, missed = await self._store.logs.append(self.next_append(new))
        if stored:
            await self._reach(stored, room, new)
        if missed:
            await self._fold(missed)
        return stored is not None

    async def book_closing(self, room: Room) -> None:
        """Done before the events that bring a round's end nearer, so no crash leaves it open."""
        old, new = self.room.round, room.round
        if new is None or new is old or (closes_by := new.closes_by) is None:
            return
        booked = old.closes_by if old and old.number == new.number else None
        if booked is None or closes_by < booked:
            await self._store.deadlines.add(Deadline(self._code, new.number, closes_by))

    async def _fold(self, missed: Missed) -> None:
        entries = [(entry.head, codec.decode(entry.events)) for entry in missed.entries]
        if missed.from_start:
            if not entries:
                raise NoSuchRoom
            entries[0] = self._begin_again(*entries[0])
        for head, new in entries:
            await self._reach(head, reduce(apply, new, self.room), new)

    def _begin_again(self, oldest: Head, first: list[Event]) -> tuple[Head, list[Event]]:
        """Take the room from the log's first entry, and return what is left of that entry."""
        # Only a trim past our head explains why the log no longer has it.
        if oldest.offset <= self.head.offset and oldest != self.head:
            raise Rewound
        # Whatever led to its last snapshot was recorded before the log was trimmed.
        *_, (index, snapshot) = ((i, e) for i, e in enumerate(first) if isinstance(e, Snapshot))
        self.room, self._snapshot_offset = snapshot.room, oldest.offset
        return oldest, first[index + 1 :]

    async def _reach(self, head: Head, room: Room, new: list[Event]) -> None:
        """Take a stored entry as ours. Its results are recorded before anybody is shown them."""
        if snapshots := [event for event in new if isinstance(event, Snapshot)]:
            for snapshot in snapshots:
                if snapshot.room.phase == "results":
                    await self._record(snapshot.room)
            await self._store.logs.trim(self._code, head.offset)
            self._snapshot_offset = head.offset
        self.head, self.room = head, room
