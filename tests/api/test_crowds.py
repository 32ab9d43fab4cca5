"""Readers who ask together share a build, and none gets what is stale or another's."""

import asyncio
from collections import Counter
from itertools import pairwise

import httpx
import pytest

from canfield_race.api.crowds import AT_ONCE, Popular, Queues
from tests.daily import play_daily
from tests.matches import store_crowded_match
from tests.sockets import eventually


class Page:
    """A build reads ``text`` as it begins, and ends when the test lets it."""

    def __init__(self):
        self.text, self.builds = "old", 0
        self.begun, self.may_end = asyncio.Event(), asyncio.Event()
        self.read = Popular(self._build)

    async def _build(self, name):
        text, self.builds = self.text, self.builds + 1
        self.begun.set()
        await self.may_end.wait()
        if text is None:
            raise LookupError
        return f"{text} {name}"

    def ask(self, *names):
        return asyncio.gather(*map(self.read, names))


async def test_those_who_come_during_a_build_share_the_next():
    page = Page()
    first = page.ask("a", "a")
    await page.begun.wait()
    page.text = "new"
    later = page.ask(*"a" * 50, "b")
    await asyncio.sleep(0)
    page.may_end.set()
    assert [each.model for each in await first] == ["old a"] * 2
    assert [each.model for each in await later] == ["new a"] * 50 + ["new b"]
    assert page.builds == 3
    page.text = "newest"
    assert (await page.read("a")).model == "newest a"


async def test_a_failed_build_fails_only_its_own_readers():
    page = Page()
    page.text = None
    failing = page.ask("a")
    await page.begun.wait()
    page.text = "new"
    later = page.ask("a")
    await asyncio.sleep(0)
    page.may_end.set()
    with pytest.raises(LookupError):
        await failing
    assert (await later)[0].model == "new a"


async def test_a_reader_who_gives_up_leaves_the_build_to_the_others():
    page = Page()
    leaving, staying = page.ask("a"), page.ask("a")
    await page.begun.wait()
    leaving.cancel()
    await asyncio.wait([leaving])
    page.may_end.set()
    assert (await staying)[0].model == "old a"


async def turns():
    """Lets every task get as far as it can."""
    for _ in range(200):
        await asyncio.sleep(0)


def get(app, path, send=None):
    return asyncio.create_task(app({"method": "GET", "path": path}, None, send))


async def test_a_crowd_works_a_few_at_a_time_and_keeps_no_other_path_waiting():
    begun, may_end = [], asyncio.Event()

    async def answer(scope, _receive, _send):
        begun.append(scope["path"])
        await may_end.wait()
        raise LookupError

    app = Queues(answer)
    asked = [get(app, path) for path in ["/match"] * 30 + ["/home"] + ["/healthz"] * 30]
    await turns()
    assert Counter(begun) == {"/match": AT_ONCE, "/home": 1, "/healthz": 30}
    may_end.set()
    await asyncio.gather(*asked, return_exceptions=True)
    assert len(begun) == len(asked)


async def test_nobody_waits_for_a_slow_reader_or_misses_a_build_for_the_queue():
    page, sent, may_read = Page(), [], asyncio.Event()

    async def answer(_scope, _receive, send):
        await send((await page.read("a")).model)

    async def send(message):
        sent.append(message)
        await may_read.wait()

    app = Queues(answer)
    asked = [get(app, "/match", send) for _ in range(30)]
    await turns()
    page.may_end.set()

    async def all_are_answered():
        return len(sent) == len(asked)

    await eventually(all_are_answered)
    assert page.builds <= 2
    may_read.set()
    await asyncio.gather(*asked)


async def test_those_who_shared_a_build_go_on_one_by_one():
    page, answered, seen = Page(), [], [0]

    async def answer(_scope, _receive, _send):
        answered.append(await page.read("a"))

    app = Queues(answer)
    asked = asyncio.gather(*(get(app, "/match.csv") for _ in range(30)))
    await turns()
    page.may_end.set()
    while not asked.done():
        await asyncio.sleep(0)
        seen.append(len(answered))
    assert seen[-1] == 30
    assert max(later - earlier for earlier, later in pairwise(seen)) <= page.builds <= 2


async def test_a_shared_answer_is_compressed_only_for_those_who_ask(server, db):
    url = f"{server.url}/api/matches/{await store_crowded_match(db, ['Ann', 'Bob'])}"
    async with httpx.AsyncClient(timeout=60) as http:
        asked = (http.get(url, headers={"Accept-Encoding": each}) for each in ("gzip", "identity"))
        packed, plain = await asyncio.gather(*asked)
    assert [each.headers.get("content-encoding") for each in (packed, plain)] == ["gzip", None]
    assert packed.json() == plain.json()
    assert packed.headers["cache-control"] == plain.headers["cache-control"] == "no-store"


async def test_in_a_crowd_only_its_player_sees_a_secret_run(server, guest):
    ann, bob = await guest("Ann"), await guest("Bob")
    path = f"/api/records/{await play_daily(server, ann, 1)}"
    seen = await asyncio.gather(*(each.request("GET", path) for each in (ann, bob) * 10))
    assert [(len(each["runs"]), each["deck"]) for each in seen] == [(1, None), (0, None)] * 10
