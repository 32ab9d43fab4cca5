"""The loop that takes one room's commands to its log.

No process owns a room. A replica decides against its own copy and the log accepts the events only
if that copy is current; otherwise the replica folds what it missed and decides again.
"""

import asyncio
from collections.abc import Callable

from canfield_race.live.alarm import Alarm
from canfield_race.live.ledger import Ledger
from canfield_race.live.signal import Signal
from canfield_race.live.window import Window
from canfield_race.race.apply import advance
from canfield_race.race.commands import Command, FromSeat, Tick
from canfield_race.race.deadlines import next_change_at
from canfield_race.race.decide import Decision, decide
from canfield_race.race.room import Room
from canfield_race.wire.errors import Refusal
from canfield_race.wire.from_client import Moves

Answer = Callable[[Decision], None] | asyncio.Future[Decision]


class Replica:
    def __init__(self, ledger: Ledger, window: Window, now: Callable[[], int]) -> None:
        self._ledger, self._window, self._now = ledger, window, now
        self._queue: list[tuple[Command, Answer]] = []
        self._failure: Refusal | None = None
        self._wake = Signal()
        self._heard_of = 0
        self._in_doubt = False
        self._checked_at = 0

    @property
    def room(self) -> Room:
        return self._ledger.room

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
        if self._in_doubt or self._behind:
            self._wake.set()

    def poll(self, quiet_since: int) -> None:
        if self._checked_at <= quiet_since:
            self._in_doubt = True
            self._window.call(self._wake.set)

    async def run(self, show: Callable[[Room, bool], None]) -> None:
        alarm = Alarm(self._wake.set)
        try:
            while True:
                routine = await self._flush()
                now = self._now()
                self._ledger.room = advance(self.room, now)
                show(self.room, routine)
                if not (routine and alarm.is_set):
                    alarm.ring_by(next_change_at(self.room, now), now)
                await self._wake.wait()
        finally:
            alarm.cancel()

    def fail(self, failure: Refusal) -> None:
        self._failure = failure
        for _, answer in self._queue:
            if isinstance(answer, asyncio.Future) and not answer.done():
                answer.set_exception(failure)

    @property
    def _behind(self) -> bool:
        return self._heard_of > self._ledger.head.offset

    async def _flush(self) -> bool:
        """Store and answer all that is queued. Returns whether it was all routine."""
        stored, routine = False, not self._behind
        while not stored:
            batch, now = self._queue[:], self._now()
            decisions = self._decide([command for command, _ in batch] or [Tick()], now)
            room = decisions[-1].room
            new = [event for decision in decisions for event in decision.events]
            if not (batch or new or self._in_doubt or self._behind):
                return False
            routine = routine and all(decision.routine for decision in decisions)
            if not routine:
                await self._ledger.book_closing(room)
            self._in_doubt, self._heard_of, self._checked_at = False, 0, now
            # Whoever moves or polls is following the news. Whoever only looks may not be yet.
            shared = routine and bool(new or not batch)
            stored, others_wrote = await self._ledger.append(new, room, shared=shared)
            routine = routine and not others_wrote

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
