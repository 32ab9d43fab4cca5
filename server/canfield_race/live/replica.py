"""This process's copy of a room, and the one way by which a command reaches the room's log.

No process owns a room. A replica decides against its own copy, and the log takes the events only if
that copy is current. Otherwise the replica folds what it missed and decides again.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from itertools import count

from canfield_race.live.audience import Audience, Spectators
from canfield_race.live.commit_loop import CommitLoop, Turn, retry
from canfield_race.live.heartbeat import Heartbeat
from canfield_race.live.preparing import needs_preparing, next_supply, unused_deal
from canfield_race.live.room_log import OnClosed, Rewound, RoomLog
from canfield_race.live.store import NoSuchRoom
from canfield_race.live.viewer import Viewer
from canfield_race.room import deadlines, seating
from canfield_race.room.apply import advance, apply
from canfield_race.room.broadcast import View
from canfield_race.room.commands import (
    CountWatchers,
    DealtLate,
    Disconnect,
    FromSeat,
    Join,
    Resume,
    RoomCommand,
    Tick,
)
from canfield_race.room.decide import Decision, decide
from canfield_race.room.events import Dealt, Event
from canfield_race.room.room import Room, SocketId
from canfield_race.search.dealer import Dealer
from canfield_race.search.pool import Busy
from canfield_race.storage import Database, Unavailable, is_outage
from canfield_race.wire.errors import Close, Refusal
from canfield_race.wire.from_client import Moves
from canfield_race.wire.players import Player

GRACE_MS = 500
"""Once time is up and Redis is answering, other processes get this long to store their moves."""
POLL_MS = 2_000
"""A quiet replica checks its log this often, in case it has missed the news of an append."""
RESUME_EVERY_MS = 1_000
"""While an outage lasts, the room is told of it at most this often."""
LATE_DEAL_MS = 1_000
"""If a deal takes this long to store, as when Redis stalls, its round starts that much later."""
BUSY_PAUSE_S = 0.5
"""How long to wait before asking a busy solver again."""

Answer = Callable[[Decision], None]

log = logging.getLogger(__name__)


def _ignore(decision: Decision) -> None:
    """Answers a command that the replica has given itself."""


def _is_move(command: RoomCommand) -> bool:
    return type(command) is FromSeat and type(command.message) is Moves


class Replica:
    def __init__(
        self,
        code: str,
        db: Database,
        dealer: Dealer,
        loop: Callable[[str], CommitLoop],
        on_closed: OnClosed,
    ) -> None:
        self._code, self._dealer, self._loop, self._clock = code, dealer, loop, db.clock
        self._log = RoomLog(code, db, on_closed)
        self._heartbeat = Heartbeat(db)
        self.failure: Refusal | None = None

        self._queue: list[tuple[RoomCommand, int, Answer]] = []
        """Each command, with the steady time of its arrival and the function that answers it."""
        self._serving_since = db.clock.serving_since()
        self._turn: Turn | None = None
        """What the replica awaits between commits."""
        self._asked = False
        """It has asked the commit loop for that turn."""
        self._heard_of = self._committed_at = 0
        self._timer: tuple[int, asyncio.TimerHandle] | None = None
        self._awaited: set[asyncio.Future[Decision]] = set()

        self._seated: Audience
        self._spectators: Spectators | None = None
        self._socket_numbers, self._watchers = count(), 0
        self._tasks: set[asyncio.Task[None]] = set()
        self._preparing: asyncio.Task[None] | None = None
        self._loading: asyncio.Task[None] | None = self._start(self._load())

    @property
    def room(self) -> Room:
        return self._log.room

    @property
    def serving(self) -> bool:
        return not (self._loading or self.failure)

    def now(self) -> int:
        """The room's time. It equals the wall clock's, unless that has only just been set."""
        return self._clock.steady() + self.room.skew

    # Commands

    def post(self, command: RoomCommand, answer: Answer) -> None:
        """Queue a command. It is answered only after the log has confirmed the decision."""
        if self.failure:
            raise self.failure
        if (since := self._clock.serving_since()) > self._serving_since + RESUME_EVERY_MS:
            self._serving_since = since
            self.post(Resume(since, afresh=False), _ignore)
        self._queue.append((command, self._clock.steady(), answer))
        self._ask_for_turn(urgent=_is_move(command))

    async def submit(self, command: RoomCommand) -> Decision:
        decided: asyncio.Future[Decision] = asyncio.get_running_loop().create_future()
        self.post(
            command, lambda decision: None if decided.done() else decided.set_result(decision)
        )
        self._awaited.add(decided)
        try:
            return await decided
        finally:
            self._awaited.discard(decided)

    async def current(self) -> Room:
        """The room as the log has it. If a round's time is up, this waits for it to close."""
        while True:
            room = (await self.submit(Tick())).room
            if not (room.open_round and room.open_round.is_over(self.now())):
                return room
            await asyncio.sleep(GRACE_MS / 1000 / 4)

    async def trimmed(self) -> None:
        """Wait until the log has dropped all that came before its latest snapshot."""
        await self.current()
        if not await self._log.trimmed():
            raise Unavailable

    def hear_of(self, offset: int | None) -> None:
        """Note that the log has reached this offset.

        The offset is None just after subscribing, when we can't know what we missed.
        """
        if offset is None:
            self._log.subscribed = True
            self._post_tick(Tick())
        elif offset > self._log.head.offset:
            self._heard_of = offset
            self._ask_for_turn()

    def _post_tick(self, tick: Tick) -> None:
        if not self.failure:
            self.post(tick, _ignore)

    def _ask_for_turn(self, urgent: bool = False) -> None:
        if self._turn and not self._turn.done() and (urgent or not self._asked):
            self._asked = True
            self._loop(self._code).give_turn(self._turn, urgent)

    async def _load(self) -> None:
        await self._log.load(self._loop(self._code))
        room, now = self.room, self._clock.steady()
        since = now if deadlines.is_unattended(room, now + room.skew) else self._serving_since
        if since + room.skew > room.at:
            self._queue.insert(0, (Resume(since, afresh=True), now, _ignore))
        self._seated, self._loading = Audience(self.room, self.now), None
        self._start(self._run())

    async def _run(self) -> None:
        """Only this task changes the room, so nothing can do so in the middle of a commit."""
        before = self.room
        while True:
            room, self._committed_at = self._log.room, self._clock.steady()
            now = self._committed_at + room.skew
            room = self._log.room = advance(room, now)
            self._broadcast(before, room)
            timer_is_set = self._timer and self._timer[0] > now
            if not (timer_is_set and deadlines.same_deadlines(before, room)):
                self._set_timer(now)
            before = room
            self._turn, self._asked = asyncio.get_running_loop().create_future(), False
            if self._queue or self._heard_of > self._log.head.offset:
                self._ask_for_turn(urgent=any(_is_move(each) for each, _, _ in self._queue))
            await self._commit(await self._turn)

    async def _commit(self, loop: CommitLoop) -> None:
        room, clock = self.room, self._clock
        if room.skew != clock.skew:  # The room may know of a step that this process has yet to see.
            await retry(clock.sync)
        events: list[Event] = []
        if step := deadlines.clock_step(room, clock.now(), clock.skew):
            room, events = apply(room, step), [step]
        decisions, unused, dealt_at, self._heard_of = [], [], None, 0
        for command, arrived_at, _ in self._queue:
            decision = decide(room, command, arrived_at + room.skew)
            decisions.append(decision)
            if given_up := unused_deal(room, command, decision.events):
                unused.append(given_up)
            if Dealt in map(type, decision.events):
                dealt_at = arrived_at
            room = decision.room
            events += decision.events
        if await self._log.append(loop, events, room):
            for decision in decisions:
                _, _, answer = self._queue.pop(0)
                answer(decision)
            # Only the process whose entry was stored gets here, so no deal goes back twice.
            for deal, variant in unused:
                self._start(self._dealer.put_back(deal, variant))
            if dealt_at is not None and (late_ms := clock.steady() - dealt_at) >= LATE_DEAL_MS:
                self._queue.insert(0, (DealtLate(late_ms), dealt_at, _ignore))
                await self._commit(loop)  # The cards go out only after this.

    def _broadcast(self, before: Room, room: Room) -> None:
        if room.seats is not before.seats:
            self._dismiss_unseated()
        self._seated.show(room)
        if self._spectators:
            if room.removed is not before.removed:
                self._dismiss_removed(self._spectators)
            self._spectators.show(room)
        if not room.open_round:
            self._prepare_if_needed()

    def _set_timer(self, now: int) -> None:
        """The timer is only ever brought forward, since a tick that comes early does no harm."""
        due, tick = deadlines.next_change_at(self.room, now), Tick()
        if due is None:
            return
        if due <= now and deadlines.awaits_late_moves(self.room, now):
            due, tick = now + GRACE_MS, Tick(settled_at=now)
        if self._timer is None or not now <= self._timer[0] <= due:
            self._cancel_timer()
            later = asyncio.get_running_loop().call_later
            self._timer = due, later((due - now + 1) / 1000, self._ring, tick)

    def _ring(self, tick: Tick) -> None:
        self._timer = None
        self._post_tick(tick)

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer[1].cancel()

    # Viewers

    @asynccontextmanager
    async def seat(
        self, viewer: Viewer, player: Player, tab: str, reconnecting: bool, changes_only: bool
    ) -> AsyncIterator[None]:
        await self._heartbeat.announce(self.room)
        socket = SocketId(self._heartbeat.name, next(self._socket_numbers), tab)
        join = Join(player.id, player.name, socket, player.bot, reconnecting, player.emoji)
        try:
            if refusal := (await self.submit(join)).refusal:
                raise refusal
            viewer.seat = player.id, socket
            if self._holds_seat(viewer):
                self._seated.add(viewer, View(player.id, changes_only=changes_only))
                self._prepare_if_needed()
            yield
        finally:
            self._seated.remove(viewer)
            with suppress(Refusal):
                await self.submit(Disconnect(player.id, socket, viewer.cut_off))

    @asynccontextmanager
    async def watch(self, viewer: Viewer, view: View, counted: bool) -> AsyncIterator[None]:
        await self._heartbeat.announce(self.room)
        await self.current()
        seating.check_not_removed(self.room, view.spectator)
        if self._spectators is None:
            self._spectators = Spectators(self.room, self.now)
            self._start(self._spectators.run())
        self._spectators.add(viewer, view)
        self._watchers += counted
        try:
            yield
        finally:
            self._spectators.remove(viewer)
            self._watchers -= counted
            if not self._watchers:  # This replica may end before its next heartbeat.
                with suppress(Refusal):
                    await self.submit(CountWatchers(self._heartbeat.name, 0))

    def _dismiss_unseated(self) -> None:
        for viewer in list(self._seated.views):
            if not self._holds_seat(viewer):
                self._seated.remove(viewer)

    def _dismiss_removed(self, spectators: Spectators) -> None:
        for viewer, view in list(spectators.views.items()):
            if view.spectator in self.room.removed:
                viewer.dismiss(Close.TURNED_AWAY, seating.removed(self.room))
                spectators.remove(viewer)

    def _holds_seat(self, viewer: Viewer) -> bool:
        """Whether this socket still holds its player's seat. If not, it is dismissed."""
        assert viewer.seat
        if lost := seating.how_lost(self.room, *viewer.seat):
            viewer.dismiss(*lost)
        return not lost

    # Background work and failure

    async def loaded(self) -> None:
        if self._loading:
            await asyncio.wait([self._loading])
        if self.failure:
            raise self.failure

    def poll(self, now: int) -> None:
        """Called every second, with the steady time, for the work that no command brings about."""
        if not self.serving:
            return
        if now - self._committed_at >= POLL_MS or self.room.skew != self._clock.skew:
            self._ask_for_turn()
        if self._heartbeat.is_due(self.room, self._watchers, now):
            self._start(self._heartbeat.beat(self.room, self._watchers, now, self.submit))

    async def retire(self) -> None:
        """Stop, and remove from Redis whatever says that this replica is here."""
        healthy = self.serving
        self._stop(Close.TRY_AGAIN, Unavailable())
        if healthy:
            await self._heartbeat.withdraw(self.room)

    def fail(self, error: BaseException) -> None:
        """Dismiss the viewers, who then reconnect to a fresh replica."""
        match error:
            case NoSuchRoom():
                self._stop(Close.NO_SUCH_ROOM, NoSuchRoom())
                return
            case Rewound():
                log.warning("Redis came back with an older log of a room")
            case Unavailable() if is_outage(error):
                pass
            case Unavailable(fault=fault):
                log.warning("Redis failed a room", extra=fault._asdict())
            case _:
                log.error("A room failed", exc_info=error)
        self._stop(Close.TRY_AGAIN, Unavailable())

    def _prepare_if_needed(self) -> None:
        idle = self._preparing is None or self._preparing.done()
        if idle and self._seated.views and needs_preparing(self.room):
            self._preparing = self._start(self._prepare())

    async def _prepare(self) -> None:
        while needs_preparing(self.room):
            try:
                await self.submit(await next_supply(self.room, self._dealer))
            except Busy:
                await asyncio.sleep(BUSY_PAUSE_S)

    def _start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()) and not self.failure:
            self.fail(error)

    def _stop(self, code: Close, failure: Refusal) -> None:
        self.failure = failure
        self._cancel_timer()
        self._log.close()
        for task in self._tasks:
            task.cancel()
        for decided in self._awaited:
            if not decided.done():
                decided.set_exception(failure)
        audiences = () if self._loading else (self._seated, self._spectators)
        for audience in filter(None, audiences):
            for viewer in audience.views:
                viewer.dismiss(code, failure)
