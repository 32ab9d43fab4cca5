"""Each test has a process of its own, because the collector's schedule is global."""

import json
import signal
import subprocess
import sys

import httpx
import pytest

from canfield_race.wire import limits
from tests.sockets import until

CROWD_COMES_AND_GOES = """
import gc, json, weakref
from contextlib import ExitStack
from canfield_race.api.transport import collector
from canfield_race.api.transport.connection_limits import ConnectionLimits

class Cycle:
    def __init__(self):
        self.me = self

def survives_growth(cycle):
    heap = [[] for _ in range(200 * collector.YOUNG_OBJECTS)]
    return cycle() is not None

collector.freeze_startup_objects()
limits, old = ConnectionLimits(1000, 1000), Cycle()
gc.collect()
old = weakref.ref(old)
with ExitStack() as crowd:
    for _ in range(collector.CROWD):
        crowd.enter_context(limits.admit("address"))
    in_a_crowd = {"young": survives_growth(weakref.ref(Cycle())), "old": survives_growth(old)}
print(json.dumps([in_a_crowd, survives_growth(old)]))
"""

TRACING = """
import signal, sys, tracemalloc

def report(*_):
    print(f'{{"event": "Traced", "peak": {tracemalloc.get_traced_memory()[1]}}}', file=sys.stderr)
    tracemalloc.start()

signal.signal(signal.SIGUSR2, report)
"""


def test_only_young_cycles_are_collected_until_a_crowd_has_left():
    survivors = subprocess.check_output([sys.executable, "-c", CROWD_COMES_AND_GOES])
    assert json.loads(survivors) == [{"young": False, "old": True}, False]


@pytest.mark.parametrize(
    "body",
    ["x" * limits.BODY_BYTES, json.dumps({"name": "x" * (limits.BODY_BYTES - 20)})],
    ids=["not JSON", "a long name"],
)
async def test_large_requests_that_were_refused_do_not_pile_up(start_server, body):
    """Python's own count of its bytes is used, so the allocator's habits don't matter."""
    server = start_server(patch=TRACING, new_players_limit="1000/hour")

    async def peak_bytes():
        reports = len(server.logged("Traced"))
        server.process.send_signal(signal.SIGUSR2)
        return (await until(lambda: server.logged("Traced")[reports:]))[0]["peak"]

    await peak_bytes()  # The first report starts the tracing.
    headers = {"Content-Type": "application/json", "X-Note": "x" * 15_000}
    async with httpx.AsyncClient(base_url=server.url, headers=headers, timeout=60) as http:
        statuses = {(await http.post("/api/players", content=body)).status_code for _ in range(600)}
    assert statuses == {422}
    assert await peak_bytes() < 300 * limits.BODY_BYTES
