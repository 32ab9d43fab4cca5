import asyncio
import os
import re
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

from canfield_race.search import pool as module
from canfield_race.search.pool import Busy, Pool
from tests.servers import CANFIELD_RACE


@pytest.fixture
def pool():
    with closing(Pool(workers=1, queue=2, niceness=0)) as pool:
        yield pool


async def test_searches_run_in_another_process_and_past_the_queue_are_told_busy(pool):
    answers = await asyncio.gather(*(pool.run(os.getpid) for _ in range(4)), return_exceptions=True)
    assert [type(answer) for answer in answers] == [int, int, int, Busy]
    assert os.getpid() not in answers


async def test_a_search_that_never_ends_is_stopped(pool, monkeypatch):
    monkeypatch.setattr(module, "CPU_SECONDS", 0.2)
    with pytest.raises(Busy):
        await pool.run(re.match, "(a*)*b", "a" * 99)
    assert await pool.run(abs, -1) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the memory limit.")
async def test_a_search_cannot_take_all_the_memory(pool):
    with pytest.raises(Busy):
        await pool.run(bytearray, 600 * 1024 * 1024)


async def test_an_abandoned_search_is_not_waited_for(pool):
    pid = await pool.run(os.getpid)
    endless = asyncio.create_task(pool.run(time.sleep, 3600))
    await asyncio.sleep(0.05)
    await asyncio.to_thread(pool.abandon)
    assert not psutil.pid_exists(pid)
    with pytest.raises(Busy):
        await endless


async def test_a_dead_worker_is_replaced(pool):
    with pytest.raises(Busy):
        await pool.run(os._exit, 1)
    assert await pool.run(abs, -1) == 1


def test_a_search_process_does_not_load_the_command_line():
    """A spawned process first runs its parent's script, under this name."""
    script = (
        f"import runpy, sys; runpy.run_path({CANFIELD_RACE!r}, run_name='__mp_main__');"
        "sys.exit('canfield_race.cli' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
