"""A room that this process serves: its replica, its viewers and its background work."""

import asyncio
import logging
import secrets
import weakref
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from itertools import count

from canfield_race.live.beat import Beat
from canfield_race.live.committer import Committer
from canfield_race.live.ledger import Ledger, Rewound
from canfield_race.live.preparing import needs_preparing, prepare
from canfield_race.live.pulse import Pulse
from canfield_race.live.seated import Seated
from canfield_race.live.spectators import Spectators
from canfield_race.live.viewer import Viewer
from canfield_race.race.commands import Command, CountWatchers, Disconnect, Join, Tick
from canfield_race.race.decide import Decision
from canfield_race.race.room import Room, Socket
from canfield_race.search.dealer import Dealer
from canfield_race.store.logs import NoSuchRoom
from canfield_race.store.pipeline import Unavailable
from canfield_race.store.store import Store
from canfield_race.wire.errors import Close, Refusal
from canfield_race.wire.http import Player

log = logging.getLogger(__name__)


class Replica:
    def __init__(
        self,
        code: str,
        store: Store,
        dealer: Dealer,
        beat: Beat | None,
        record: Callable[[Room], Awaitable[None]],
    ) -> None:
        self._code, self._store, self._dealer = code, store, dealer
        self._name = secrets.token_hex(6)
        self._socket_numbers = count()
        ledger = Ledger(code, store, record)
        # A cycle would hold a closed room in memory until a rare full collection.
        self._replica = Committer(ledger, beat, weakref.proxy(self), store.clock.now)
        self._pulse = Pulse(self._name, self._replica, store)
        self._seated = Seated(store.clock.now)
        self._galleries: dict[bool, Spectators] = {}
        """Spectators, apart by whether they are insiders."""
        self._watchers = 0
        self._tasks: list[asyncio.Task[None]] = []
        self._preparing = False
        self._announced: asyncio.Future[tuple[None, None]] | None = None
        self._loading = self.start(self._replica.load())

    @property
    def room(self) -> Room:
        return self._replica.room

    @property
    def failure(self) -> Refusal | None:
        return self._replica.failure

    async def loaded(self) -> None:
        if self._loading in self._tasks:
            await asyncio.wait([self._loading])
        if self.failure:
            raise self.failure

    def post(self, command: Command, answer: Callable[[Decision], None]) -> None:
        self._replica.post(command, answer)

    async def submit(self, command: Command) -> Decision:
        return await self._replica.submit(command)

    async def current(self) -> Room:
        """The room as the log has it, with its overdue deadlines applied."""
        return (await self.submit(Tick())).room

    def hear_of(self, offset: int | None) -> None:
        self._replica.hear_of(offset)

    def pulse(self, now: int) -> None:
        if self._loading in self._tasks or self.failure:
            return
        try:
            if due := self._pulse.take(now, self._watchers):
                self.start(due)
        except Exception as error:  # All rooms share the caller's loop.
            self.fail(error)

    @asynccontextmanager
    async def seat(
        self, viewer: Viewer, player: Player, tab: str, reconnecting: bool
    ) -> AsyncIterator[None]:
        await self._announce()
        socket = Socket(self._name, next(self._socket_numbers), tab)
        join = Join(player.id, player.name, socket, player.bot, reconnecting)
        try:
            if refusal := (await self.submit(join)).refusal:
                raise refusal
            viewer.seat = player.id, socket
            self._seated.add(viewer, self.room)
            self.show(self.room)
            yield
        finally:
            self._seated.remove(viewer)
            with suppress(Refusal):
                await self.submit(Disconnect(player.id, socket))

    @asynccontextmanager
    async def watch(self, viewer: Viewer, insider: bool, counted: bool) -> AsyncIterator[None]:
        await self._announce()
        await self.current()
        if insider not in self._galleries:
            self._galleries[insider] = Spectators(self.room, self._store.clock.now, insider)
            self.start(self._galleries[insider].run())
        gallery = self._galleries[insider]
        gallery.add(viewer)
        self._watchers += counted
        try:
            yield
        finally:
            gallery.viewers.discard(viewer)
            self._watchers -= counted
            if not self._watchers:  # This replica may end before its next pulse.
                with suppress(Refusal):
                    await self.submit(CountWatchers(self._name, 0))

    async def retire(self) -> None:
        """Stop, and leave nothing behind that says this replica is here."""
        failed = self.failure
        self._stop(Close.TRY_AGAIN, Unavailable())
        if self._announced and not failed:
            with suppress(Unavailable):
                await self._store.presence.forget(self._code, self._name)
                if self.room.settings.public and not self.room.connected:
                    await self._store.directory.withdraw(self._code)

    def start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.append(task)
        task.add_done_callback(self._ended)
        return task

    def show(self, room: Room) -> None:
        self._seated.show(room)
        for gallery in self._galleries.values():
            gallery.show(room)
        if self._seated.viewers and needs_preparing(room) and not self._preparing:
            self._preparing = True
            self.start(self._prepare())

    def show_moves(self, room: Room) -> None:
        self._seated.show_moves(room)
        for gallery in self._galleries.values():
            gallery.show(room)

    def fail(self, error: BaseException) -> None:
        """The viewers reconnect to a fresh replica."""
        match error:
            case NoSuchRoom():
                self._stop(Close.NO_SUCH_ROOM, NoSuchRoom())
                return
            case Rewound():
                log.warning("Redis came back with an older log of a room")
            case Unavailable(__cause__=cause):
                why = f"{type(cause).__name__}: {cause}"
                log.warning("Redis failed a room", extra={"cause": why})
            case _:
                log.error("A room failed", exc_info=error)
        self._stop(Close.TRY_AGAIN, Unavailable())

    async def _prepare(self) -> None:
        await prepare(self._replica, self._dealer)
        self._preparing = False

    def _announce(self) -> Awaitable[object]:
        """Before its first socket, a replica says that it is alive and that the room is visited."""
        if self._announced is None or (self._announced.done() and self._announced.exception()):
            self._announced = asyncio.gather(
                self._store.presence.mark_alive(self._code, self._name, self._store.clock.now()),
                self._store.codes.renew(self._code, self.room.watch_code),
            )
        return asyncio.shield(self._announced)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        if not task.cancelled() and (error := task.exception()) and not self.failure:
            self.fail(error)

    def _stop(self, code: Close, failure: Refusal) -> None:
        self._replica.stop(failure)
        for task in self._tasks:
            task.cancel()
        watching = (gallery.viewers for gallery in self._galleries.values())
        for viewer in set(self._seated.viewers).union(*watching):
            viewer.dismiss(code, failure)
