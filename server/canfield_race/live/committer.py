"""What takes one room's commands to its log.

No process owns a room. A replica decides against its own copy and the log accepts the events only
if that copy is current; otherwise the replica folds what it missed and decides again.

Routine moves go with the beat. All else, and whatever the beat fails to store, goes at once in a
task of the replica's own. Only one of the two has the ledger at a time.
"""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Protocol

from msgspec import Struct

from canfield_race.live.alarm import Alarm
from canfield_race.live.beat import Beat
from canfield_race.live.ledger import Ledger
from canfield_race.race.apply import advance
from canfield_race.race.commands import Command, FromSeat, Tick
from canfield_race.race.deadlines import next_change_at
from canfield_race.race.decide import Decision, decide
from canfield_race.race.events import Event
from canfield_race.race.room import Room
from canfield_race.store.logs import Append
from canfield_race.wire.errors import Refusal
from canfield_race.wire.from_client import Moves

Answer = Callable[[Decision], None] | asyncio.Future[Decision]


class Host(Protocol):
    def start(self, work: Coroutine[None, None, None]) -> object: ...

    def show(self, room: Room) -> None: ...

    def show_moves(self, room: Room) -> None: ...

    def fail(self, error: Exception) -> None: ...


class _Draft(Struct):
    """A decision for each queued command, and what they come to."""

    at: int
    decisions: list[Decision]
    events: list[Event]
    room: Room
    routine: bool


class Committer:
    def __init__(
        self, ledger: Ledger, beat: Beat | None, host: Host, now: Callable[[], int]
    ) -> None:
        self._ledger, self._beat, self._host, self._now = ledger, beat, host, now
        self._queue: list[tuple[Command, Answer]] = []
        self._alarm = Alarm()
        self._offered: tuple[_Draft, Append] | None = None
        """What is out with the beat, which has the ledger until it settles."""
        self._working = True
        """Its own task has the ledger, as it does while loading."""
        self._woken = True
        """Its own task has a pass to make, as soon as the ledger is free."""
        self._in_doubt = False
        """The log may have moved on with no news of it."""
        self._heard_of = self._checked_at = 0
        self.failure: Refusal | None = None

    @property
    def room(self) -> Room:
        return self._ledger.room

    async def load(self) -> None:
        await self._ledger.load()
        self._host.start(self._work())

    def post(self, command: Command, answer: Answer) -> None:
        """The answer comes once the decision is stored, or a refusal checked against the log."""
        if self.failure:
            raise self.failure
        self._queue.append((command, answer))
        if type(command) is FromSeat and type(command.message) is Moves:
            self._join_beat()
        else:
            self._wake()

    async def submit(self, command: Command) -> Decision:
        decision: asyncio.Future[Decision] = asyncio.get_running_loop().create_future()
        self.post(command, decision)
        return await decision

    def hear_of(self, offset: int | None) -> None:
        """The log has reached this offset or, with None, may have moved on."""
        self._in_doubt |= offset is None
        self._heard_of = max(self._heard_of, offset or 0)
        if self._in_doubt or self._behind:
            self._wake()

    def poll(self, quiet_since: int) -> None:
        """Check the log's head, unless an append has done so since then."""
        if self._checked_at <= quiet_since:
            self._in_doubt = True
            self._join_beat()

    def stop(self, failure: Refusal) -> None:
        self.failure = failure
        self._alarm.cancel()
        for _, answer in self._queue:
            if isinstance(answer, asyncio.Future) and not answer.done():
                answer.set_exception(failure)

    def offer(self) -> Append | None:
        """What is queued, if it is all routine. If not, its own task takes it."""
        try:
            free = not (self._working or self.failure or self._ledger.needs_snapshot)
            if free and (draft := self._draft(quiet_until=self._alarm.due or 0)).routine:
                append = self._ledger.next_append(draft.events)
                self._offered = draft, append
                self._in_doubt, self._checked_at = False, draft.at
                return append
            self._wake()
        except Exception as error:
            self._host.fail(error)
        return None

    def settle(self, stored: bool) -> None:
        assert self._offered
        (draft, append), self._offered = self._offered, None
        if self.failure:
            return
        try:
            if stored:
                self._ledger.take(append, draft.room)
                self._answer(draft)
                self._host.show_moves(draft.room)
            else:  # Moves that were stored after all are then found to be repeats.
                self._in_doubt = self._woken = True
            if self._woken:
                self._wake()
        except Exception as error:
            self._host.fail(error)

    @property
    def _behind(self) -> bool:
        return self._heard_of > self._ledger.head.offset

    def _join_beat(self) -> None:
        if self._beat:
            self._beat.join(self)
        else:
            self._wake()

    def _wake(self) -> None:
        self._woken = True
        if not (self._working or self._offered or self.failure):
            self._working = True
            self._host.start(self._work())

    async def _work(self) -> None:
        while self._woken:
            self._woken = False
            await self._flush()
            now = self._now()
            self._ledger.room = advance(self.room, now)
            self._host.show(self.room)
            self._alarm.ring_by(next_change_at(self.room, now), now, self._wake)
        self._working = False

    async def _flush(self) -> None:
        stored = False
        while not stored:
            draft = self._draft()
            if not (draft.decisions or draft.events or self._in_doubt or self._behind):
                return
            self._in_doubt, self._checked_at, self._heard_of = False, draft.at, 0
            await self._ledger.book_closing(draft.room)
            stored = await self._ledger.append(draft.events, draft.room)
        self._answer(draft)

    def _draft(self, quiet_until: int = 0) -> _Draft:
        now = self._now()
        room, decisions, events, routine = self._ledger.room, [], [], True
        for command, _ in self._queue:
            decision = decide(room, command, now, quiet_until=quiet_until)
            decisions.append(decision)
            room, routine = decision.room, routine and decision.routine
            events += decision.events
        if not decisions:
            overdue = decide(room, Tick(), now)
            return _Draft(now, [], overdue.events, overdue.room, overdue.routine)
        return _Draft(now, decisions, events, room, routine)

    def _answer(self, draft: _Draft) -> None:
        for decision in draft.decisions:
            _, answer = self._queue.pop(0)
            if callable(answer):
                answer(decision)
            elif not answer.done():
                answer.set_result(decision)
