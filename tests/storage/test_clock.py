"""Processes' clocks on a real Redis, whose time and whose machines' timers a test can move."""

from itertools import cycle
from types import SimpleNamespace

import pytest

from canfield_race.features.duties import Erasure
from canfield_race.storage import clock as clocks
from canfield_race.storage.client import RedisClient
from canfield_race.storage.jobs import DUE, Jobs

HOUR_MS = 3_600_000


@pytest.fixture
async def world(outside, monkeypatch):
    """Time stands still until a test moves the ``wall`` clock or the ``timer``."""
    world = SimpleNamespace(wall=1_800_000_000_000, timer=0)
    client = await RedisClient.open(outside.url)

    async def time():
        return world.wall / 1000

    async def start():
        clock = clocks.SharedClock(client)
        await clock.sync()
        return clock

    def wait(ms):
        world.wall += ms
        world.timer += ms

    monkeypatch.setattr(client, "time", time)
    monkeypatch.setattr(clocks, "_ticks_ms", lambda: world.timer)
    world.start, world.wait, world.client = start, wait, client
    yield world
    await client.close()


@pytest.mark.parametrize("step_ms", [48 * HOUR_MS, -HOUR_MS, -1_799_999_000_000])
async def test_a_step_is_noted_once_and_moves_no_steady_time(world, step_ms):
    processes = [await world.start(), await world.start()]
    began = world.wall
    world.wait(1000)
    world.wall += step_ms
    for clock in processes * 2:
        await clock.sync()
        assert (clock.now(), clock.steady()) == (world.wall, began + 1000)
        assert clock.serving_since() == began


async def test_a_job_from_a_process_that_has_yet_to_see_a_step_is_due_on_time(world, outside):
    first, second = await world.start(), await world.start()
    world.wall -= HOUR_MS
    await first.sync()
    await Jobs(world.client, second).add(Erasure("ann"))
    [(_, due)] = outside.client.zrange(DUE(), 0, -1, withscores=True)
    assert due == first.steady()


async def test_a_clock_that_is_not_in_use_writes_nothing(world, outside):
    clock = await world.start()
    clock.note_use()
    await clock.sync()
    stored = outside.client.hgetall(clocks.CLOCK())
    world.wait(HOUR_MS)
    await clock.sync()
    assert outside.client.hgetall(clocks.CLOCK()) == stored != {}


async def test_a_process_that_starts_with_an_earlier_clock_goes_on_from_the_last_time_seen(world):
    first = await world.start()
    first.note_use()
    await first.sync()
    world.wait(4000)
    await first.sync()
    latest = first.steady()
    world.wall -= HOUR_MS
    second = await world.start()
    assert second.now() == world.wall
    assert latest <= second.steady() <= latest + clocks.SEEN_EVERY_MS


async def test_time_in_which_a_machine_slept_has_passed_and_was_an_outage(world):
    clock, began = await world.start(), world.wall
    world.wait(HOUR_MS)
    assert clock.serving_since() == began + HOUR_MS
    await clock.sync()
    world.wait(1000)
    assert (clock.steady(), clock.serving_since()) == (world.wall, began + HOUR_MS)


async def test_a_machine_whose_timer_stood_still_follows_the_others(world):
    paused = await world.start()
    world.wall += HOUR_MS
    other = await world.start()
    other.note_use()
    await other.sync()
    await paused.sync()
    assert (paused.steady(), paused.skew) == (world.wall, 0)


async def test_a_step_is_not_measured_by_a_slow_reading(world, monkeypatch):
    clock, delays = await world.start(), [300]

    async def time():
        world.wait(delays.pop() if delays else 0)
        return world.wall / 1000

    monkeypatch.setattr(world.client, "time", time)
    world.wall += HOUR_MS
    await clock.sync()
    assert (clock.skew, clock.now()) == (HOUR_MS, world.wall)


def answer_slowly(world, monkeypatch, delays):
    """Each pair is how long a question takes to reach Redis, and how long its answer takes."""
    pairs = cycle(delays)

    async def time():
        there, back = next(pairs)
        world.wait(there)
        seconds = world.wall / 1000
        world.wait(back)
        return seconds

    monkeypatch.setattr(world.client, "time", time)


async def test_slow_readings_leave_a_clock_that_is_right_alone(world, monkeypatch):
    clock = await world.start()
    answer_slowly(world, monkeypatch, [(0, 40)])
    await clock.sync()
    assert clock.now() == world.wall


async def test_readings_that_are_all_slow_together_give_a_start_and_a_step(world, monkeypatch):
    answer_slowly(world, monkeypatch, [(120, 0), (0, 120)])
    clock = await world.start()
    assert clock.now() == world.wall
    world.wall += HOUR_MS
    await clock.sync()
    assert (clock.skew, clock.now()) == (HOUR_MS, world.wall)


@pytest.mark.parametrize("drift_ms", [-100, 100])
async def test_drift_is_followed_and_is_no_step(world, drift_ms):
    clock = await world.start()
    world.wall += drift_ms
    await clock.sync()
    assert (clock.skew, clock.now()) == (0, world.wall)
