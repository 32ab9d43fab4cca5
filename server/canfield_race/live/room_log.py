"""One room's log in Redis, and the state that this process has folded from it."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from canfield_race.live.commit_loop import CommitLoop, retry
from canfield_race.live.store import NO_LOG, Head, LogStore, Missed, NoSuchRoom
from canfield_race.room import codec
from canfield_race.room.apply import apply
from canfield_race.room.deadlines import LONGEST_COMMIT_MS
from canfield_race.room.events import Closed, Event, MatchEnded, Snapshot
from canfield_race.room.room import Room
from canfield_race.storage import Database, Job, is_outage

SNAPSHOT_EVERY = 2_000
"""Entries. Without this, the log of a room that never closes a round would grow without end."""
FOLD_STEP_S = 0.002
"""A long log is folded in steps, one a turn, so that other rooms don't wait for it."""
RECORDING_WAIT_S = 2
"""A result is held back this long at most, for its record and leaderboards to be written."""
RECORDING_RETRY_S = 2

_RESULTS = {Closed, MatchEnded}
"""A log must not expire until these are recorded. Each has a job, which lets it expire again."""

OnClosed = Callable[[Room], Awaitable[None]]
"""Records a closed round. It is called at least once for each, so it must be idempotent."""

log = logging.getLogger(__name__)


class Deadline(Job, frozen=True, tag="deadline"):
    """Close and record this round, in case nobody is connected when it ends."""

    code: str
    round: int


class MatchEnd(Job, frozen=True, tag="match-end"):
    """Store the match that this room's host has ended, in case no process did so at the time."""

    code: str


class Trim(Job, frozen=True, tag="trim"):
    """Trim this room's log, which may hold a former name or id, in case its replica ends first."""

    code: str


class Rewound(Exception):
    """Redis came back with an older log. Viewers reconnect, and racers send what it lacks."""


class RoomLog:
    room: Room

    def __init__(self, code: str, db: Database, on_closed: OnClosed) -> None:
        self._code, self._on_closed = code, on_closed
        self._logs, self._jobs = LogStore(db), db.jobs
        self.head = NO_LOG
        self.subscribed = False
        """This process is subscribed to the log. If no other is, appends are not published."""
        self._snapshot_offset = 0
        self._untrimmed: list[tuple[int, list[Room]]] = []
        """The offset of each entry that has snapshots, with the rooms in them."""
        self._unrecorded = False
        """One of those entries has a result."""
        self._trimming: asyncio.Task[None] | None = None

    async def load(self, loop: CommitLoop) -> None:
        await loop.turn()
        missed = await retry(loop.append, self._logs.draft(self._code, NO_LOG, b""))
        await self._fold(loop, missed or Missed([], from_start=True))
        await self._wait_for_records()

    async def append(self, loop: CommitLoop, new: list[Event], room: Room) -> bool:
        """Store the events that lead to ``room``. With none, only check that ours is current.

        Returns whether the log took them. If it had moved on, what was missed is folded.
        """
        # The event that plays inherited moves takes as long to fold as all of them.
        inherits = self.room.inherited and not room.inherited
        if new and (inherits or self.head.offset - self._snapshot_offset >= SNAPSHOT_EVERY):
            new = [*new, Snapshot(room.at, room)]
        # The deadline is stored first, so that no crash can leave the round open for good.
        if deadline := self._earlier_deadline(room):
            await retry(self._jobs.add, deadline)
        kinds = set(map(type, new))
        if MatchEnded in kinds:
            stored_by = room.at - room.skew + LONGEST_COMMIT_MS
            await retry(self._jobs.add, MatchEnd(self._code, at=stored_by))
        encoded = codec.encode(new) if new else b""
        persistent = self._unrecorded or bool(kinds & _RESULTS) or _has_deadline(room)
        append = self._logs.draft(self._code, self.head, encoded, self.subscribed, persistent)
        if missed := await retry(loop.append, append):
            await self._fold(loop, missed)
            # After a lost reply, our own entry is among those that the retry found.
            stored = bool(new) and any(entry.head == append.made for entry in missed.entries)
        else:
            self._reach(append.made, room, new)
            stored = True
        if self._untrimmed:
            await self._wait_for_records()
        if self._untrimmed and Snapshot in kinds and not kinds & _RESULTS:
            await retry(self._jobs.add, Trim(self._code))
        return stored

    async def trimmed(self) -> bool:
        """Wait for the trimming, however slow it is. Returns False if it was stopped."""
        if self._trimming:
            await asyncio.wait([self._trimming])
        return not self._untrimmed

    def close(self) -> None:
        """Stop recording. If that leaves the log untrimmed, a job will open the room again."""
        if self._trimming:
            self._trimming.cancel()

    def _earlier_deadline(self, room: Room) -> Deadline | None:
        old, new = self.room.round, room.round
        same_round = old and new and old.number == new.number
        if new is None or (old and same_round and old.deadlines == new.deadlines):
            return None
        if (closes_by := new.closes_by) is None:
            return None
        stored = old.closes_by if old and same_round else None
        due = closes_by - room.skew
        earlier = stored is None or due < stored - self.room.skew
        return Deadline(self._code, new.number, at=due) if earlier else None

    async def _fold(self, loop: CommitLoop, missed: Missed) -> None:
        if missed.from_start and not missed.entries:
            raise NoSuchRoom
        pause_at = time.monotonic() + FOLD_STEP_S

        async def let_others_run() -> None:
            nonlocal pause_at
            if time.monotonic() > pause_at:
                await loop.turn()
                pause_at = time.monotonic() + FOLD_STEP_S

        for index, entry in enumerate(missed.entries):
            new = codec.decode(entry.events)
            await let_others_run()
            if missed.from_start and index == 0:
                new = self._begin_again(entry.head, new)
            room = self.room
            for event in new:
                room = apply(room, event)
                await let_others_run()
            self._reach(entry.head, room, new)

    def _begin_again(self, oldest: Head, first: list[Event]) -> list[Event]:
        """Take the room from the log's first entry, and return the events that follow it there."""
        # The log lacks our head. Unless it was trimmed past that, Redis has lost entries.
        if oldest.offset <= self.head.offset and oldest != self.head:
            raise Rewound
        # Whatever led to the entry's last snapshot was recorded before the log was trimmed.
        *_, (index, snapshot) = ((i, e) for i, e in enumerate(first) if isinstance(e, Snapshot))
        self.room, self._snapshot_offset = snapshot.room, oldest.offset
        return first[index + 1 :]

    def _reach(self, head: Head, room: Room, new: list[Event]) -> None:
        self.head, self.room = head, room
        if snapshots := [event.room for event in new if isinstance(event, Snapshot)]:
            self._untrimmed.append((head.offset, snapshots))
            self._unrecorded |= any(type(event) in _RESULTS for event in new)
            self._snapshot_offset = head.offset

    async def _wait_for_records(self) -> None:
        """Start recording closed rounds, and wait briefly. A slow one goes on in the background."""
        if self._untrimmed and (self._trimming is None or self._trimming.done()):
            self._trimming = asyncio.create_task(self._record_and_trim())
            await asyncio.wait([self._trimming], timeout=RECORDING_WAIT_S)

    async def _record_and_trim(self) -> None:
        """Record each closed round, and only then trim it from the log."""
        logged = False
        while self._untrimmed:
            offset, snapshots = self._untrimmed[0]
            try:
                for room in snapshots:
                    if room.phase == "results":
                        await self._on_closed(room)
                await self._logs.trim(self._code, offset)
                if self._unrecorded and len(self._untrimmed) == 1:
                    await self._let_expire()
            except Exception as error:
                if not (logged or is_outage(error)):
                    cause, logged = type(error.__cause__ or error).__name__, True
                    log.warning("Recording a round will be retried", extra={"cause": cause})
                await asyncio.sleep(RECORDING_RETRY_S)
            else:
                self._untrimmed.pop(0)

    async def _let_expire(self) -> None:
        """Give the log its lifetime back. If it has grown meanwhile, that append has decided."""
        self._unrecorded = False
        check = self._logs.draft(self._code, self.head, b"", persistent=_has_deadline(self.room))
        await self._logs.append_all([check])


def _has_deadline(room: Room) -> bool:
    """Whether a round is open that will close by itself. Its log must last until then."""
    round = room.open_round
    return round is not None and round.deadlines.ending is not None
