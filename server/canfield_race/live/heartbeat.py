"""Showing that a replica is alive, and noticing that another process's replica is not."""

import asyncio
import random
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress

from canfield_race.live.store import CodeStore, ListingStore, PresenceStore
from canfield_race.room import views
from canfield_race.room.commands import CountWatchers, ForgetReplica, RoomCommand
from canfield_race.room.room import Room
from canfield_race.storage import Database, Unavailable
from canfield_race.wire.lobby import ListedRoom

HEARTBEAT_MS = 5_000
RENEW_MS = 300_000
LAPSE_MS = 15_000
"""A replica or a listing that has shown no life for this long is taken for dead."""

Submit = Callable[[RoomCommand], Awaitable[object]]


class Heartbeat:
    """Says that a replica is alive, and keeps its room's listing and count of spectators current.

    It uses the steady clock, so that setting the wall clock makes no replica seem dead.
    """

    def __init__(self, db: Database) -> None:
        self.name = secrets.token_hex(6)
        self._db, self._announced, self._beating = db, False, False
        now = db.clock.steady()
        # The random start spreads out the rooms that all came back after a restart.
        self._next_at = now + random.randrange(HEARTBEAT_MS)
        self._renew_at, self._skew = now + RENEW_MS, db.clock.skew
        self._listed: ListedRoom | None = None

    async def announce(self, room: Room) -> None:
        """Before its first socket, a replica says that it is alive and that the room is visited."""
        if not self._announced:
            db = self._db
            await asyncio.gather(
                PresenceStore(db).mark_alive(room.code, self.name, db.clock.steady()),
                CodeStore(db).renew(room.code, room.watch_code),
            )
            self._announced = True

    def is_due(self, room: Room, watchers: int, now: int) -> bool:
        if self._beating or not self._announced:
            return False
        miscounted = room.watchers.get(self.name, 0) != watchers
        due = now >= self._next_at or self._skew != self._db.clock.skew
        return due or miscounted or views.listing(room) != self._listed

    async def beat(self, room: Room, watchers: int, now: int, submit: Submit) -> None:
        self._beating, db = True, self._db
        with suppress(Unavailable):  # If Redis is really gone, the replica's next commit finds out.
            if room.watchers.get(self.name, 0) != watchers:
                await submit(CountWatchers(self.name, watchers))
            if now >= self._next_at:
                await PresenceStore(db).mark_alive(room.code, self.name, now)
                await self._forget_the_dead(room, now, submit)
                self._next_at = now + HEARTBEAT_MS
            # Redis's keys expire by the wall clock, so setting that may have cut their lives short.
            if now >= self._renew_at or self._skew != db.clock.skew:
                await CodeStore(db).renew(room.code, room.watch_code)
                self._renew_at, self._skew = now + RENEW_MS, db.clock.skew
            if listing := views.listing(room):
                await ListingStore(db).post(listing, until=now + LAPSE_MS)
            elif self._listed:
                await ListingStore(db).withdraw(room.code)
            self._listed = listing
        self._beating = False

    async def withdraw(self, room: Room) -> None:
        if self._announced:
            with suppress(Unavailable):
                await PresenceStore(self._db).forget(room.code, self.name)
                if room.settings.public and not room.connected:
                    await ListingStore(self._db).withdraw(room.code)

    async def _forget_the_dead(self, room: Room, now: int, submit: Submit) -> None:
        presence = PresenceStore(self._db)
        holders = {seat.socket.replica for seat in room.seats.values() if seat.socket}
        for other in (holders | room.watchers.keys()) - {self.name}:
            last_seen = await presence.last_seen(room.code, other)
            if last_seen is None or last_seen < now - LAPSE_MS:
                # Players couldn't reconnect before this process served, so that time is excused.
                left_at = max(last_seen or now, self._db.clock.serving_since())
                await submit(ForgetReplica(other, left_at))
                await presence.forget(room.code, other)
