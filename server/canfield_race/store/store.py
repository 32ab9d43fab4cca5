"""Everything that is kept in Redis, behind one connection."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from canfield_race.store.challenges import Challenges
from canfield_race.store.clock import Clock
from canfield_race.store.codes import Codes
from canfield_race.store.dailies import Dailies
from canfield_race.store.directory import Directory
from canfield_race.store.due import Due
from canfield_race.store.groups import Groups
from canfield_race.store.histories import Histories
from canfield_race.store.keyspace import Keyspace
from canfield_race.store.leaderboards import Leaderboards
from canfield_race.store.link import Link
from canfield_race.store.logs import Logs
from canfield_race.store.news import News
from canfield_race.store.players import Players
from canfield_race.store.presence import Presence
from canfield_race.store.quotas import Quotas
from canfield_race.store.records import Records


class Store:
    def __init__(self, link: Link) -> None:
        self._link = link
        self.challenges = Challenges(link)
        self.clock = Clock(link)
        self.codes = Codes(link)
        self.dailies = Dailies(link)
        self.directory = Directory(link)
        self.due = Due(link)
        self.groups = Groups(link)
        self.histories = Histories(link)
        self.keyspace = Keyspace(link)
        self.leaderboards = Leaderboards(link)
        self.logs = Logs(link)
        self.news = News(link)
        self.players = Players(link)
        self.presence = Presence(link)
        self.quotas = Quotas(link)
        self.records = Records(link, self.clock, self.players)

    async def ping(self) -> None:
        await self._link.time()


@asynccontextmanager
async def open_store(url: str) -> AsyncIterator[Store]:
    link = await Link.open(url)
    store = Store(link)
    await store.clock.sync()
    tasks = [asyncio.create_task(store.clock.run()), asyncio.create_task(store.news.run())]
    try:
        yield store
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        await link.close()
