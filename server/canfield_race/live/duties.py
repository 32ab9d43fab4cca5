"""What a live room does in the background, besides its log."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from canfield_race.live.replica import Replica
from canfield_race.race import views
from canfield_race.race.commands import CountWatchers, ForgetReplica, SupplyDeal, SupplyScript
from canfield_race.race.room import Room
from canfield_race.search.dealer import Dealer
from canfield_race.search.pool import Busy
from canfield_race.store.lane import Unavailable
from canfield_race.store.store import Store

PULSE_S = 1
BEAT_PULSES = 5
RENEW_PULSES = 300
POLL_MS = 2_000
LAPSE_MS = 15_000
"""A replica or a listing that has shown no life for this long is taken for dead."""


def needs_preparing(room: Room) -> bool:
    return room.open_round is None and not room.prepared and not room.one_round


async def prepare(replica: Replica, dealer: Dealer, wanted: asyncio.Event) -> None:
    """Get the next deal and the bots' runs ready while people are still in the lobby."""
    while await wanted.wait():
        wanted.clear()
        while needs_preparing(room := replica.room):
            try:
                if room.deal is None:
                    await replica.submit(SupplyDeal(await dealer.deal(room.settings.grade)))
                    continue
                seat = room.unscripted[0]
                assert seat.bot
                script = await dealer.script(room.deal, seat.bot)
                await replica.submit(SupplyScript(room.deal.id, seat.player, script))
            except Busy:
                await asyncio.sleep(0.5)


async def pulse(name: str, replica: Replica, store: Store, watchers: Callable[[], int]) -> None:
    """Show that this replica is alive, and notice what no news would tell it."""
    listed = None
    for pulses in count(1):
        await asyncio.sleep(PULSE_S)
        room, now = replica.room, store.clock.now()
        replica.poll(quiet_since=now - POLL_MS)
        beat, listing = pulses % BEAT_PULSES == 0, views.listing(room)
        with suppress(Unavailable):  # If Redis is really gone, the poll finds out.
            if beat:
                await store.presence.beat(room.code, name, now)
                await _forget_the_dead(name, replica, store)
            if pulses % RENEW_PULSES == 0:
                await store.codes.renew(room.code, room.watch_code)
            if room.watchers.get(name, 0) != watchers():
                await replica.submit(CountWatchers(name, watchers()))
            if listing and (beat or listing != listed):
                await store.directory.post(listing, until=now + LAPSE_MS)
            elif listed and not listing:
                await store.directory.withdraw(room.code)
            listed = listing


async def _forget_the_dead(name: str, replica: Replica, store: Store) -> None:
    room, now = replica.room, store.clock.now()
    holders = {seat.socket.replica for seat in room.seats.values() if seat.socket}
    for other in (holders | room.watchers.keys()) - {name}:
        last_seen = await store.presence.last_seen(room.code, other)
        if last_seen is None or last_seen < now - LAPSE_MS:
            await replica.submit(ForgetReplica(other, last_seen or now))
            await store.presence.forget(room.code, other)
