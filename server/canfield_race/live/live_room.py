"""A room that this process serves: its replica, its viewers and its duties."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from itertools import count

from canfield_race.live import duties
from canfield_race.live.audience import Seated, Spectators
from canfield_race.live.ledger import Ledger, NoSuchRoom, Rewound
from canfield_race.live.replica import Replica
from canfield_race.live.viewer import Viewer
from canfield_race.live.window import Window
from canfield_race.race.commands import Command, CountWatchers, Disconnect, Join, Tick
from canfield_race.race.decide import Decision
from canfield_race.race.room import Room, Socket
from canfield_race.search.dealer import Dealer
from canfield_race.store.lane import Unavailable
from canfield_race.store.store import Store
from canfield_race.wire.errors import Close, Refusal
from canfield_race.wire.http import Player

log = logging.getLogger(__name__)


class LiveRoom:
    def __init__(
        self,
        code: str,
        store: Store,
        dealer: Dealer,
        window: Window,
        record: Callable[[Room], Awaitable[None]],
    ) -> None:
        self._code, self._store, self._dealer = code, store, dealer
        self._name = secrets.token_hex(6)
        self._socket_numbers = count()
        self._ledger = Ledger(code, store, record)
        self._replica = Replica(self._ledger, window, store.clock.now)
        self._tasks = asyncio.TaskGroup()
        self._galleries: dict[bool, Spectators] = {}
        """Spectators, apart by whether they are insiders."""
        self._to_prepare = asyncio.Event()
        self._loaded = asyncio.Event()
        self._announced: asyncio.Future[tuple[None, None]] | None = None
        self.failure: Refusal | None = None

    @property
    def room(self) -> Room:
        return self._replica.room

    async def loaded(self) -> None:
        await self._loaded.wait()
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

    @asynccontextmanager
    async def seat(self, viewer: Viewer, player: Player, tab: str) -> AsyncIterator[None]:
        await self._announce()
        socket = Socket(self._name, next(self._socket_numbers), tab)
        try:
            if refusal := (await self.submit(Join(player.id, player.name, socket))).refusal:
                raise refusal
            viewer.seat = player.id, socket
            self._seated.add(viewer, self.room)
            self._show(self.room)
            yield
        finally:
            self._seated.viewers.pop(viewer, None)
            with suppress(Refusal):
                await self.submit(Disconnect(player.id, socket))

    @asynccontextmanager
    async def watch(self, viewer: Viewer, insider: bool) -> AsyncIterator[None]:
        await self._announce()
        await self.current()
        if insider not in self._galleries:
            self._galleries[insider] = Spectators(self.room, self._store.clock.now, insider)
            self._tasks.create_task(self._galleries[insider].run())
        gallery = self._galleries[insider]
        gallery.add(viewer)
        try:
            yield
        finally:
            gallery.viewers.discard(viewer)
            if not self._count():  # This replica may end before its next pulse.
                with suppress(Refusal):
                    await self.submit(CountWatchers(self._name, 0))

    async def run(self) -> None:
        """Until cancelled, or until Redis fails. Then the viewers reconnect to a fresh replica."""
        try:
            await self._ledger.load()
            self._seated = Seated(self.room, self._store.clock.now)
            self._loaded.set()
            async with self._tasks as tasks:
                tasks.create_task(self._replica.run(self._show))
                tasks.create_task(duties.prepare(self._replica, self._dealer, self._to_prepare))
                tasks.create_task(duties.pulse(self._name, self._replica, self._store, self._count))
        except* NoSuchRoom:
            self._fail(Close.NO_SUCH_ROOM, NoSuchRoom())
        except* Rewound:
            log.warning("Redis came back with an older log of a room")
            self._fail(Close.TRY_AGAIN, Unavailable())
        except* Unavailable as failures:
            cause = failures.exceptions[0].__cause__
            log.warning("Redis failed a room", extra={"cause": f"{type(cause).__name__}: {cause}"})
            self._fail(Close.TRY_AGAIN, Unavailable())
        except* Exception:
            log.exception("A room failed")
            self._fail(Close.TRY_AGAIN, Unavailable())

    async def retire(self) -> None:
        """Leave nothing behind that says this replica is here."""
        if self._announced and not self.failure:
            with suppress(Unavailable):
                await self._store.presence.forget(self._code, self._name)
                if self.room.settings.public and not self.room.connected:
                    await self._store.directory.withdraw(self._code)

    def _announce(self) -> Awaitable[object]:
        """Before its first socket, a replica says that it is alive and that the room is visited."""
        if self._announced is None or (self._announced.done() and self._announced.exception()):
            self._announced = asyncio.gather(
                self._store.presence.beat(self._code, self._name, self._store.clock.now()),
                self._store.codes.renew(self._code, self.room.watch_code),
            )
        return asyncio.shield(self._announced)

    def _show(self, room: Room, routine: bool = False) -> None:
        if routine:
            self._seated.show_moves(room)
        else:
            self._seated.show(room)
        for gallery in self._galleries.values():
            gallery.show(room)
        if not routine and self._seated.viewers and duties.needs_preparing(room):
            self._to_prepare.set()

    def _count(self) -> int:
        return sum(len(gallery.viewers) for gallery in self._galleries.values())

    def _fail(self, code: Close, failure: Refusal) -> None:
        self.failure = failure
        self._replica.fail(failure)
        if self._loaded.is_set():
            watching = (gallery.viewers for gallery in self._galleries.values())
            for viewer in set(self._seated.viewers).union(*watching):
                viewer.dismiss(code, failure)
        self._loaded.set()
