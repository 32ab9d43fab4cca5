"""Replicas in this process, on a real Redis, where a test can step between them and it."""

import asyncio
import json
from contextlib import asynccontextmanager, contextmanager
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from canfield_race.live import room_log
from canfield_race.live.rooms import Rooms
from canfield_race.live.store import LOG, LogStore
from canfield_race.live.viewer import Viewer
from canfield_race.room import new_rooms
from canfield_race.room.commands import FromSeat, Tick, TrimLog
from canfield_race.room.round import standings
from canfield_race.search.dealer import typed_deal
from canfield_race.storage.database import open_database
from canfield_race.storage.faults import Unavailable
from canfield_race.wire.errors import Close
from canfield_race.wire.from_client import Finish, Moves, Say, Start
from canfield_race.wire.lobby import NewRoom
from canfield_race.wire.players import Player
from tests.games import DECK, WINNING_LINE
from tests.sockets import until

ANN, BOB = Player(id="ann", name="Ann"), Player(id="bob", name="Bob")


class NoDeals:
    async def deal(self, grade, variant):
        await asyncio.Future()


@contextmanager
def stalled(db):
    """The store's appends wait until the block ends. The event is set once one is waiting."""
    append_all, out, back = LogStore.append_all, asyncio.Event(), asyncio.Event()

    async def slowly(logs, appends):
        if logs._db is db:
            out.set()
            await back.wait()
        return await append_all(logs, appends)

    with patch.object(LogStore, "append_all", slowly):
        yield out
    back.set()


class Listener(Viewer):
    def __init__(self):
        super().__init__()
        self.heard, self.closed_with = [], None

    def send(self, frame):
        self.heard.append(json.loads(frame))

    def close(self, code, reason):
        self.closed_with = self.closed_with or code


@pytest.fixture
async def db(outside):
    async with open_database(outside.url) as db:
        yield db


@pytest.fixture
def rooms(db):
    return Rooms(db, dealer=None, on_closed=None)


@asynccontextmanager
async def practising(rooms):
    request, viewer = NewRoom(deck=DECK, practice=True), Listener()
    codes = await rooms.create(new_rooms.as_requested(ANN, request, typed_deal(request), None, 0))
    async with (
        rooms.open(codes.code) as live,
        live.seat(viewer, ANN, "", reconnecting=False, changes_only=False),
    ):
        await live.submit(draw(0))
        yield live, viewer


def draw(seq):
    return FromSeat(ANN.id, Moves(round=1, seq=seq, moves=("d",)))


def moves_in(room):
    return len(room.run_of(ANN.id).game.moves)


@pytest.fixture
async def stored(outside):
    """Gives a replica's room as another process would read it."""
    async with open_database(outside.url) as db:
        yield lambda live: Rooms(db, dealer=None, on_closed=None).look(live.room.code)


@pytest.mark.parametrize("reaches_redis", [True, False])
async def test_a_command_whose_append_got_no_reply_is_stored_once(
    db, stored, rooms, reaches_redis, monkeypatch
):
    async with practising(rooms) as (replica, _):
        append_all = LogStore.append_all

        async def lose_the_reply(logs, appends):
            monkeypatch.undo()
            if reaches_redis:
                await append_all(logs, appends)
            return [Unavailable() for _ in appends]

        monkeypatch.setattr(LogStore, "append_all", lose_the_reply)
        decision = await replica.submit(FromSeat(ANN.id, Say(text="Hello")))
        assert LogStore.append_all == append_all
        assert (decision.refusal, len((await stored(replica)).chat)) == (None, 1)


async def test_what_comes_during_a_commit_waits_for_it_and_keeps_its_order(db, stored, rooms):
    async with practising(rooms) as (replica, viewer):
        answered = []
        with stalled(db) as out:
            replica.post(draw(1), answered.append)
            await out.wait()
            replica.post(FromSeat(ANN.id, Say(text="Hello")), answered.append)
            replica.post(draw(2), answered.append)
            await db.clock.sync()
            assert answered == []
        await until(lambda: len(answered) == 3)
        assert [(moves_in(d.room), len(d.room.chat)) for d in answered] == [(2, 0), (2, 1), (3, 1)]
        assert viewer.heard[-1]["lines"][0]["text"] == "Hello"
        assert await stored(replica) == replica.room


async def test_a_room_that_fails_in_a_commit_takes_no_other_with_it(rooms):
    async with practising(rooms) as (broken, its_viewer), practising(rooms) as (sound, viewer):
        broken.post(draw(1), lambda _: 1 / 0)
        assert moves_in((await sound.submit(draw(1))).room) == 2
        await until(lambda: its_viewer.closed_with)
        assert (its_viewer.closed_with, viewer.closed_with) == (Close.TRY_AGAIN, None)


async def test_a_room_that_fails_when_polled_takes_no_other_with_it(rooms, stack):
    async with practising(rooms) as (broken, its_viewer), practising(rooms) as (sound, viewer):
        polls = []
        broken.poll = lambda _: 1 / 0
        sound.poll = polls.append
        polling = asyncio.create_task(rooms.poll())
        stack.callback(polling.cancel)
        await until(lambda: polls or polling.done())
        assert polls
        assert (its_viewer.closed_with, viewer.closed_with) == (Close.TRY_AGAIN, None)


async def test_a_round_whose_recording_fails_is_shown_kept_in_the_log_and_recorded_later(
    outside, db, monkeypatch
):
    monkeypatch.setattr(room_log, "RECORDING_WAIT_S", 0.05)
    monkeypatch.setattr(room_log, "RECORDING_RETRY_S", 0.05)
    mended, recorded = False, []

    async def record(room):
        assert mended
        recorded.append(room.round.number)

    async with practising(Rooms(db, dealer=NoDeals(), on_closed=record)) as (replica, viewer):
        await replica.submit(FromSeat(ANN.id, Finish(round=1)))
        assert (viewer.heard[-1]["phase"], viewer.closed_with) == ("results", None)
        log = LOG(replica.room.code)
        assert outside.client.xlen(log) > 1
        mended = True
        await until(lambda: outside.client.xlen(log) == 1)
        assert recorded == [1]


async def test_a_log_with_no_result_to_record_expires_even_if_it_was_never_trimmed(
    db, rooms, monkeypatch
):
    async def fail(logs, code, offset):
        raise Unavailable

    monkeypatch.setattr(LogStore, "trim", fail)
    monkeypatch.setattr(room_log, "RECORDING_WAIT_S", 0)
    async with practising(rooms) as (replica, _):
        await replica.submit(TrimLog())
    assert not await LogStore(db).is_persistent(replica.room.code)


@pytest.mark.parametrize("time_limit", [480, 9], ids=["within the limit", "across the limit"])
async def test_wins_that_wait_out_a_stall_in_two_processes_keep_their_times_and_order(
    outside, stack, time_limit
):
    """The earlier win is stored last, after the other process has seen the time run out."""
    time, processes = SimpleNamespace(now=0), []

    async def ignore(_):
        pass

    for _ in range(2):
        db = await stack.enter_async_context(open_database(outside.url))
        db.clock.now = lambda: time.now
        processes.append((db, Rooms(db, dealer=NoDeals(), on_closed=ignore)))
    request = NewRoom(deck=DECK, time_limit=time_limit)
    room = new_rooms.as_requested(ANN, request, typed_deal(request), None, 0)
    code = (await processes[0][1].create(room)).code
    first, second = [await stack.enter_async_context(rooms.open(code)) for _, rooms in processes]
    for replica, player in ((first, ANN), (second, BOB)):
        await stack.enter_async_context(
            replica.seat(Listener(), player, "", reconnecting=False, changes_only=False)
        )
    await first.submit(FromSeat(ANN.id, Start()))
    time.now = dealt_at = 3000

    def win(replica, player):
        frames = [
            Moves(round=1, seq=seq, moves=WINNING_LINE[seq : seq + 64])
            for seq in range(0, len(WINNING_LINE), 64)
        ]
        for frame in frames:
            replica.post(FromSeat(player.id, frame), answered.append)

    answered = []
    with stalled(processes[0][0]):
        with stalled(processes[1][0]):
            time.now = dealt_at + 7200
            win(first, ANN)
            time.now = dealt_at + 8200
            win(second, BOB)
            time.now = dealt_at + 10_000
        assert (await second.submit(Tick())).room.phase == "racing"
    places = standings((await first.current()).round.runs.values())
    assert [(each.player, each.cards, each.time_ms) for each in places] == [
        ("ann", 52, 7200),
        ("bob", 52, 8200),
    ]
    assert not any(decision.refusal for decision in answered)


@pytest.mark.parametrize("moved", [False, True], ids=["nobody has moved", "somebody has"])
async def test_a_stall_across_the_deal_is_not_on_the_racers_clock(db, stack, moved):
    time, listener = SimpleNamespace(now=0), Listener()
    db.clock.now = lambda: time.now
    rooms, request = Rooms(db, dealer=NoDeals(), on_closed=None), NewRoom(deck=DECK)
    room = new_rooms.as_requested(ANN, request, typed_deal(request), None, 0)
    replica = await stack.enter_async_context(rooms.open((await rooms.create(room)).code))
    await stack.enter_async_context(
        replica.seat(listener, ANN, "", reconnecting=False, changes_only=False)
    )
    await replica.submit(FromSeat(ANN.id, Start()))

    with stalled(db) as waiting:
        time.now = 3000
        move = FromSeat(ANN.id, Moves(round=1, seq=0, moves=("d",)))
        replica.post(move if moved else Tick(), lambda _: None)
        await waiting.wait()
        time.now = 5000

    def clocks():
        return [each["clock"] for each in listener.heard if each.get("phase") == "racing"]

    await until(clocks)
    assert clocks()[0]["starts_at"] == (3000 if moved else 5000)
