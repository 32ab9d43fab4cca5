"""This process's copy of one room, and the loop that takes commands to the log.

No process owns a room. A replica decides against its own copy and the log accepts the events only
if that copy is current; otherwise the replica folds what it missed and decides again.
"""

import asyncio
from collections.abc import Awaitable, Callable

from canfield_race.live.signal import Signal
from canfield_race.live.window import Window
from canfield_race.race import events
from canfield_race.race.apply import advance, apply
from canfield_race.race.commands import Command, FromSeat, Tick
from canfield_race.race.deadlines import next_change_at
from canfield_race.race.decide import Decision, decide
from canfield_race.race.events import Event
from canfield_race.race.room import Room
from canfield_race.store.due import Appointment
from canfield_race.store.logs import NO_LOG, Head, Missed
from canfield_race.store.store import Store
from canfield_race.wire.errors import Refusal
from canfield_race.wire.from_client import Moves

SNAPSHOT_EVERY = 2_000
"""Entries. A room that never closes a round must not grow without end."""

Answer = Callable[[Decision], None] | asyncio.Future[Decision]
_Request = tuple[Command, Answer]


class NoSuchRoom(Refusal):
    def __init__(self) -> None:
        super().__init__("no_such_room", "There is no such room. It may have expired.")


class Rewound(Exception):
    """Redis came back with an older log. Viewers reconnect, and racers send what it lacks."""


class Replica:
    room: Room

    def __init__(
        self, code: str, store: Store, window: Window, record: Callable[[Room], Awaitable[None]]
    ) -> None:
        self._code, self._store, self._record = code, store, record
        self._window = window
        self._head = NO_LOG
        self._snapshot_offset = 0
        self._queue: list[_Request] = []
        self._failure: Refusal | None = None
        self._wake = Signal()
        self._alarm: tuple[int, asyncio.TimerHandle] | None = None
        self._heard_of = 0
        self._in_doubt = False
        self._checked_at = 0

    async def load(self) -> None:
        _, missed = await self._store.logs.append(self._code, NO_LOG, b"")
        await self._fold(missed or Missed([], from_start=True))

    def post(self, command: Command, answer: Answer) -> None:
        """The answer comes once the decision is stored, or a refusal checked against the log."""
        if self._failure:
            raise self._failure
        self._queue.append((command, answer))
        if isinstance(command, FromSeat) and isinstance(command.message, Moves):
            self._window.call(self._wake.set)
        else:
            self._wake.set()

    async def submit(self, command: Command) -> Decision:
        decision: asyncio.Future[Decision] = asyncio.get_running_loop().create_future()
        self.post(command, decision)
        return await decision

    def hear_of(self, offset: int | None) -> None:
        """The log has reached this offset or, with None, may have moved on."""
        self._in_doubt |= offset is None
        self._heard_of = max(self._heard_of, offset or 0)
        if self._behind:
            self._wake.set()

    def poll(self, quiet_since: int) -> None:
        if self._checked_at <= quiet_since:
            self._in_doubt = True
            self._window.call(self._wake.set)

    async def run(self, show: Callable[[Room, bool], None]) -> None:
        try:
            while True:
                routine = await self._flush()
                self.room = advance(self.room, self._store.clock.now())
                show(self.room, routine)
                if not (routine and self._alarm):
                    self._set_alarm()
                await self._wake.wait()
        finally:
            if self._alarm:
                self._alarm[1].cancel()

    def fail(self, failure: Refusal) -> None:
        self._failure = failure
        for _, answer in self._queue:
            if isinstance(answer, asyncio.Future) and not answer.done():
                answer.set_exception(failure)

    @property
    def _behind(self) -> bool:
        return self._in_doubt or self._heard_of > self._head.offset

    def _set_alarm(self) -> None:
        """For the next deadline or bot's move. One that rings too early does no harm."""
        now = self._store.clock.now()
        due = next_change_at(self.room, now)
        if due is None or (self._alarm and self._alarm[0] <= due):
            return
        if self._alarm:
            self._alarm[1].cancel()
        self._alarm = due, asyncio.get_running_loop().call_later((due - now + 1) / 1000, self._ring)

    def _ring(self) -> None:
        self._alarm = None
        self._wake.set()

    async def _flush(self) -> bool:
        """Store and answer all that is queued. Returns whether it was all routine."""
        stored, routine = None, self._heard_of <= self._head.offset
        while not stored:
            batch, now = self._queue[:], self._store.clock.now()
            decisions = self._decide([command for command, _ in batch] or [Tick()], now)
            room = decisions[-1].room
            new = [event for decision in decisions for event in decision.events]
            if not (batch or new or self._behind):
                return False
            if new and self._head.offset - self._snapshot_offset >= SNAPSHOT_EVERY:
                new.append(events.Snapshot(room.at, room))
            routine = routine and all(decision.routine for decision in decisions)
            if not routine and (appointment := self._appointment(room)):
                await self._store.due.add(appointment)

            self._in_doubt, self._heard_of, self._checked_at = False, 0, now
            payload = events.encode(new) if new else b""
            # Whoever moves or polls is following the news. Whoever only looks may not be yet.
            shared = routine and bool(new or not batch)
            stored, missed = await self._store.logs.append(
                self._code, self._head, payload, routine=shared
            )
            if stored:
                await self._reach(stored, room, new)
            if missed:
                await self._fold(missed)
                routine = False

        del self._queue[: len(batch)]
        for (_, answer), decision in zip(batch, decisions, strict=False):
            if not isinstance(answer, asyncio.Future):
                answer(decision)
            elif not answer.done():
                answer.set_result(decision)
        return routine

    def _decide(self, commands: list[Command], now: int) -> list[Decision]:
        room, decisions = self.room, []
        for command in commands:
            decisions.append(decide(room, command, now))
            room = decisions[-1].room
        return decisions

    def _appointment(self, room: Room) -> Appointment | None:
        """It is written before the events that need it, so a crash can't leave a round open."""
        old, new = self.room.round, room.round
        if new is None or new is old or (closes_by := new.closes_by) is None:
            return None
        booked = old.closes_by if old and old.number == new.number else None
        sooner = booked is None or closes_by < booked
        return Appointment(self._code, new.number, closes_by) if sooner else None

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
