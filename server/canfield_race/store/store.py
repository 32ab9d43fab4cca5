"""Everything that is stored in Redis, behind one client."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from canfield_race.store.challenges import Challenges
from canfield_race.store.client import RedisClient
from canfield_race.store.clock import Clock
from canfield_race.store.codes import Codes
from canfield_race.store.dailies import Dailies
from canfield_race.store.deal_stock import DealStock
from canfield_race.store.directory import Directory
from canfield_race.store.groups import Groups
from canfield_race.store.histories import Histories
from canfield_race.store.jobs import Jobs
from canfield_race.store.keyspace import Keyspace
from canfield_race.store.leaderboards import Leaderboards
from canfield_race.store.logs import Logs
from canfield_race.store.players import Players
from canfield_race.store.presence import Presence
from canfield_race.store.quotas import Quotas
from canfield_race.store.records import Records
from canfield_race.store.subscriber import Subscriber
from canfield_race.store.summaries import Summaries


class Store:
    def __init__(self, client: RedisClient) -> None:
        self._client = client
        self.challenges = Challenges(client)
        self.clock = Clock(client)
        self.codes = Codes(client)
        self.dailies = Dailies(client)
        self.directory = Directory(client)
        self.deal_stock = DealStock(client)
        self.groups = Groups(client)
        self.histories = Histories(client)
        self.jobs = Jobs(client)
        self.keyspace = Keyspace(client)
        self.leaderboards = Leaderboards(client)
        self.logs = Logs(client)
        self.subscriber = Subscriber(client)
        self.players = Players(client)
        self.presence = Presence(client)
        self.quotas = Quotas(client)
        self.records = Records(client, self.clock, self.players)
        self.summaries = Summaries(self.histories)

    async def ping(self) -> None:
        await self._client.time()


@asynccontextmanager
async def open_store(url: str) -> AsyncIterator[Store]:
    client = await RedisClient.open(url)
    store = Store(client)
    await store.clock.sync()
    tasks = [asyncio.create_task(store.clock.run()), asyncio.create_task(store.subscriber.run())]
    try:
        yield store
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        await client.close()
