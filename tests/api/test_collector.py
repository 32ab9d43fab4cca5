import subprocess
import sys

import httpx
import psutil
import pytest

from canfield_race.wire import limits

LITTER = """
import asyncio, gc, sys, weakref
from canfield_race.api import collector

class Cycle:
    def __init__(self):
        self.me = self

async def main():
    collector.WEIGH_EVERY_S = 0
    task = asyncio.create_task(collector.collect_garbage())
    await asyncio.sleep(0)
    first, heap, made = weakref.ref(Cycle()), sys.getallocatedblocks(), 0
    while first() and made < heap:
        made += len([Cycle() for _ in range(100)])
        await asyncio.sleep(0)
    print(made / heap)

asyncio.run(main())
"""


def test_cycles_are_collected_once_they_have_grown_the_heap():
    """In a process of its own, since it takes over the collector."""
    share_of_heap = float(subprocess.check_output([sys.executable, "-c", LITTER]))
    assert 0.05 < share_of_heap < 0.3


@pytest.mark.parametrize(("large", "size"), [("body", limits.BODY_BYTES), ("header", 15_000)])
def test_large_requests_that_were_refused_do_not_pile_up(start_server, large, size):
    server, bulk = start_server(), "x" * size
    process = psutil.Process(server.process.pid)
    before = process.memory_info().rss
    headers = {"Content-Type": "application/json", "X-Note": bulk if large == "header" else "x"}
    with httpx.Client(base_url=server.url, headers=headers) as http:
        body = bulk if large == "body" else "x"
        statuses = {
            http.post("/api/players", content=body).status_code for _ in range(2**25 // size)
        }
    assert statuses == {422}
    assert process.memory_info().rss - before < 250 * limits.BODY_BYTES
