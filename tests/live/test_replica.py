"""Replicas in this process, on a real Redis, where a test can step between them and it."""

import asyncio
import gc
import json
import weakref
from contextlib import asynccontextmanager

import pytest

from canfield_race.live.rooms import Rooms
from canfield_race.live.viewer import Viewer
from canfield_race.race import new_rooms
from canfield_race.race.commands import FromSeat
from canfield_race.search.dealer import typed_deal
from canfield_race.store.store import open_store
from canfield_race.wire.errors import Close
from canfield_race.wire.from_client import Moves, Say
from canfield_race.wire.http import NewRoom, Player
from tests.games import DECK
from tests.sockets import until

ANN = Player(id="ann", name="Ann")


class Listener(Viewer):
    def __init__(self):
        super().__init__()
        self.heard, self.closed_with = [], None

    def send(self, frame):
        self.heard.append(json.loads(frame))

    def close(self, code, reason):
        self.closed_with = self.closed_with or code


@pytest.fixture
async def store(outside):
    async with open_store(outside.url) as store:
        yield store


@pytest.fixture
def rooms(store):
    return Rooms(store, dealer=None, on_closed=None)


@asynccontextmanager
async def practising(rooms):
    request, viewer = NewRoom(deck=DECK, practice=True), Listener()
    codes = await rooms.create(new_rooms.as_requested(ANN, request, typed_deal(request), None, 0))
    async with rooms.open(codes.code) as live, live.seat(viewer, ANN, "", reconnecting=False):
        await live.submit(draw(0))
        yield live, viewer


def draw(seq):
    return FromSeat(ANN.id, Moves(round=1, seq=seq, moves=("d",)))


def moves_in(room):
    return len(room.run_of(ANN.id).game.moves)


async def stored(redis, live):
    """As another process would read it."""
    async with open_store(redis.url) as store:
        return await Rooms(store, dealer=None, on_closed=None).look(live.room.code)


async def settled(live):
    """Until it has no task of its own, so that its next moves go with the beat."""
    await until(lambda: not live._tasks)


@pytest.mark.parametrize("reaches_redis", [True, False])
async def test_a_move_whose_beat_got_no_reply_is_stored_once(outside, store, rooms, reaches_redis):
    async with practising(rooms) as (live, _):
        await settled(live)
        try_all, lost = store.logs.try_all, []

        async def lose_the_reply(appends):
            lost.extend(appends)
            await try_all(appends if reaches_redis else [])
            return [False] * len(appends)

        store.logs.try_all = lose_the_reply
        decision = await live.submit(draw(1))
        assert (len(lost), decision.refusal, moves_in(decision.room)) == (1, None, 2)
        assert moves_in(await stored(outside, live)) == 2


async def test_what_comes_while_a_beat_is_out_waits_for_it_and_keeps_its_order(
    outside, store, rooms
):
    async with practising(rooms) as (live, viewer):
        await settled(live)
        try_all, out, back, answered = store.logs.try_all, asyncio.Event(), asyncio.Event(), []

        async def slowly(appends):
            out.set()
            await back.wait()
            return await try_all(appends)

        store.logs.try_all = slowly
        live.post(draw(1), answered.append)
        await out.wait()
        live.post(FromSeat(ANN.id, Say(text="Hello")), answered.append)
        live.post(draw(2), answered.append)
        await store.ping()
        assert answered == []
        back.set()
        await until(lambda: len(answered) == 3)
        assert [(moves_in(d.room), len(d.room.chat)) for d in answered] == [(2, 0), (2, 1), (3, 1)]
        assert viewer.heard[-1]["lines"][0]["text"] == "Hello"
        assert await stored(outside, live) == live.room


async def test_a_room_that_fails_on_the_beat_takes_no_other_with_it(rooms):
    async with practising(rooms) as (broken, its_viewer), practising(rooms) as (sound, viewer):
        await settled(broken)
        broken.post(draw(1), lambda _: 1 / 0)
        assert moves_in((await sound.submit(draw(1))).room) == 2
        assert (its_viewer.closed_with, viewer.closed_with) == (Close.TRY_AGAIN, None)


async def test_a_room_that_fails_on_the_pulse_takes_no_other_with_it(rooms, stack):
    async with practising(rooms) as (broken, its_viewer), practising(rooms) as (sound, viewer):
        pulses = []
        broken._pulse.take = lambda *_: 1 / 0
        sound._pulse.take = lambda now, _: pulses.append(now)
        pulsing = asyncio.create_task(rooms.pulse())
        stack.callback(pulsing.cancel)
        await until(lambda: pulses or pulsing.done())
        assert pulses
        assert (its_viewer.closed_with, viewer.closed_with) == (Close.TRY_AGAIN, None)


async def test_a_room_that_everyone_has_left_is_freed_without_a_collection(rooms, stack):
    gc.disable()
    stack.callback(gc.enable)
    async with practising(rooms) as (live, _), live.watch(Listener(), insider=False, counted=True):
        left = [weakref.ref(live), weakref.ref(live._replica)]
    del live
    assert await until(lambda: not any(each() for each in left))
