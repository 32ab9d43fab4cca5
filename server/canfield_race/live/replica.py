"""This process's copy of one room, and the loop that takes commands to the log.

No process owns a room. A replica decides against its own copy and the log accepts the events only
if that copy is current; otherwise the replica folds what it missed and decides again.
"""

import asyncio
from collections.abc import Awaitable, Callable

from canfield_race.race import events
from canfield_race.race.apply import advance, apply
from canfield_race.race.commands import Command, Tick
from canfield_race.race.deadlines import next_event
from canfield_race.race.decide import Decision, decide
from canfield_race.race.events import Event
from canfield_race.race.room import Room
from canfield_race.store.due import Appointment
from canfield_race.store.logs import NO_LOG, Head, Missed
from canfield_race.store.store import Store
from canfield_race.wire.errors import Refusal

SNAPSHOT_EVERY = 2_000
"""Entries. A room that never closes a round must not grow without end."""


class NoSuchRoom(Refusal):
    def __init__(self) -> None:
        super().__init__("no_such_room", "There is no such room. It may have expired.")


class Rewound(Exception):
    """Redis came back with an older log. Viewers reconnect, and racers send what it lacks."""


class Replica:
    room: Room

    def __init__(self, code: str, store: Store, record: Callable[[Room], Awaitable[None]]) -> None:
        self._code, self._store, self._record = code, store, record
        self._head = NO_LOG
        self._snapshot_offset = 0
        self._queue: list[tuple[Command, asyncio.Future[Decision]]] = []
        self._failure: Refusal | None = None
        self._wake = asyncio.Event()
        self._heard_of = 0
        self._in_doubt = False

    async def load(self) -> None:
        _, missed = await self._store.logs.append(self._code, NO_LOG, b"")
        await self._fold(missed or Missed([], from_start=True))

    async def submit(self, command: Command) -> Decision:
        """Returns once the decision is stored, or for a refusal, confirmed against the log."""
        if self._failure:
            raise self._failure
        answer: asyncio.Future[Decision] = asyncio.get_running_loop().create_future()
        self._queue.append((command, answer))
        self._wake.set()
        return await answer

    def hear_of(self, offset: int | None) -> None:
        """The log has reached this offset or, with None, may have moved on."""
        self._in_doubt |= offset is None
        self._heard_of = max(self._heard_of, offset or 0)
        if self._behind:
            self._wake.set()

    async def run(self, show: Callable[[Room], None]) -> None:
        while True:
            await self._sleep()
            await self._flush()
            await asyncio.sleep(0)  # Let those who asked send their answers before the news.
            self.room = advance(self.room, self._store.clock.now())
            show(self.room)

    def fail(self, failure: Refusal) -> None:
        self._failure = failure
        for _, answer in self._queue:
            if not answer.done():
                answer.set_exception(failure)

    @property
    def _behind(self) -> bool:
        return self._in_doubt or self._heard_of > self._head.offset

    async def _sleep(self) -> None:
        """Until there is a command, news, a deadline or a bot's move."""
        if self._queue or self._behind:
            return
        now = self._store.clock.now()
        event, round = next_event(self.room, now), self.room.open_round
        moments = (event and event.at, round and round.dealt and round.next_scripted_at)
        due = min((moment for moment in moments if moment), default=None)
        self._wake.clear()
        alarm = due and asyncio.get_running_loop().call_later(
            (due - now + 1) / 1000, self._wake.set
        )
        await self._wake.wait()
        if alarm:
            alarm.cancel()

    async def _flush(self) -> None:
        stored = None
        while not stored:
            batch = self._queue[:]
            decisions = self._decide([command for command, _ in batch] or [Tick()])
            room = decisions[-1].room
            new = [event for decision in decisions for event in decision.events]
            if not (batch or new or self._behind):
                return
            if new and self._head.offset - self._snapshot_offset >= SNAPSHOT_EVERY:
                new.append(events.Snapshot(room.at, room))

            await self._book_closing(room)
            self._in_doubt, self._heard_of = False, 0
            payload = events.encode(new) if new else b""
            stored, missed = await self._store.logs.append(self._code, self._head, payload)
            if stored:
                await self._reach(stored, room, new)
            if missed:
                await self._fold(missed)

        del self._queue[: len(batch)]
        for (_, answer), decision in zip(batch, decisions, strict=False):
            if not answer.done():
                answer.set_result(decision)

    def _decide(self, commands: list[Command]) -> list[Decision]:
        now, room, decisions = self._store.clock.now(), self.room, []
        for command in commands:
            decisions.append(decide(room, command, now))
            room = decisions[-1].room
        return decisions

    async def _book_closing(self, room: Room) -> None:
        """Written before the events that need it, so that a crash can't leave a round open."""
        old, new = self.room.round, room.round
        if new is None or new is old or (closes_by := new.closes_by) is None:
            return
        booked = old.closes_by if old and old.number == new.number else None
        if booked is None or closes_by < booked:
            await self._store.due.add(Appointment(self._code, new.number, closes_by))

    async def _fold(self, missed: Missed) -> None:
        entries = [(entry.head, events.decode(entry.events)) for entry in missed.entries]
        if missed.from_start:
            if not entries:
                raise NoSuchRoom
            # Only a trim past our head explains why the log no longer has it.
            if (oldest := entries[0][0]).offset <= self._head.offset and oldest != self._head:
                raise Rewound
            # Whatever led to the log's first snapshot was recorded before it was trimmed.
            self._head, first = entries.pop(0)
            start = max(i for i, event in enumerate(first) if isinstance(event, events.Snapshot))
            snapshot = first[start]
            assert isinstance(snapshot, events.Snapshot)
            self.room, self._snapshot_offset = snapshot.room, self._head.offset
            entries.insert(0, (self._head, first[start + 1 :]))
        for head, new in entries:
            room = self.room
            for event in new:
                room = apply(room, event)
            await self._reach(head, room, new)

    async def _reach(self, head: Head, room: Room, new: list[Event]) -> None:
        """Take a stored entry as ours. Its results are recorded before anybody is shown them."""
        snapshots = [event for event in new if isinstance(event, events.Snapshot)]
        if snapshots:
            for snapshot in snapshots:
                if snapshot.room.phase == "results":
                    await self._record(snapshot.room)
            await self._store.logs.trim(self._code, head.offset)
            self._snapshot_offset = head.offset
        self._head, self.room = head, room
