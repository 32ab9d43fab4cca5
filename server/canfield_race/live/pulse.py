"""Showing that a replica is alive, and noticing what no news would tell it."""

import random
from collections.abc import Coroutine
from contextlib import suppress

from canfield_race.live.committer import Committer
from canfield_race.race import views
from canfield_race.race.commands import CountWatchers, ForgetReplica
from canfield_race.store.pipeline import Unavailable
from canfield_race.store.store import Store
from canfield_race.wire.http import ListedRoom

PULSE_S = 1
POLL_MS = 2_000
HEARTBEAT_MS = 5_000
RENEW_MS = 300_000
LAPSE_MS = 15_000
"""A replica or a listing that has shown no life for this long is taken for dead."""


class Pulse:
    def __init__(self, name: str, replica: Committer, store: Store) -> None:
        self._name, self._replica, self._store = name, replica, store
        now = store.clock.now()
        # Chance spreads out the rooms that all came back after a restart.
        self._heartbeat_at = now + random.randrange(HEARTBEAT_MS)
        self._renew_at = now + RENEW_MS
        self._listed: ListedRoom | None = None
        self._reporting = False

    def take(self, now: int, watchers: int) -> Coroutine[None, None, None] | None:
        """Returns the work that is due, if any."""
        room = self._replica.room
        self._replica.poll(quiet_since=now - POLL_MS)
        listing, recount = views.listing(room), room.watchers.get(self._name, 0) != watchers
        if self._reporting or not (now >= self._heartbeat_at or recount or listing != self._listed):
            return None
        self._reporting = True
        return self._report(now, watchers if recount else None, listing)

    async def _report(self, now: int, watchers: int | None, listing: ListedRoom | None) -> None:
        room, store = self._replica.room, self._store
        with suppress(Unavailable):  # If Redis is really gone, the poll finds out.
            if watchers is not None:
                await self._replica.submit(CountWatchers(self._name, watchers))
            if now >= self._heartbeat_at:
                await store.presence.mark_alive(room.code, self._name, now)
                await self._forget_the_dead(now)
                self._heartbeat_at = now + HEARTBEAT_MS
            if now >= self._renew_at:
                await store.codes.renew(room.code, room.watch_code)
                self._renew_at = now + RENEW_MS
            if listing:
                await store.directory.post(listing, until=now + LAPSE_MS)
            elif self._listed:
                await store.directory.withdraw(room.code)
            self._listed = listing
        self._reporting = False

    async def _forget_the_dead(self, now: int) -> None:
        room, presence = self._replica.room, self._store.presence
        holders = {seat.socket.replica for seat in room.seats.values() if seat.socket}
        for other in (holders | room.watchers.keys()) - {self._name}:
            last_seen = await presence.last_seen(room.code, other)
            if last_seen is None or last_seen < now - LAPSE_MS:
                await self._replica.submit(ForgetReplica(other, last_seen or now))
                await presence.forget(room.code, other)
