"""Everything that is stored in Redis, behind one client."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from canfield_race.store.address import Address
from canfield_race.store.challenges import Challenges
from canfield_race.store.client import RedisClient
from canfield_race.store.clock import Clock
from canfield_race.store.codes import Codes
from canfield_race.store.dailies import Dailies
from canfield_race.store.deal_stock import DealStock
from canfield_race.store.directory import Directory
from canfield_race.store.groups import Groups
from canfield_race.store.health import Health
from canfield_race.store.histories import Histories
from canfield_race.store.jobs import Jobs
from canfield_race.store.journal import Journal
from canfield_race.store.keyspace import Keyspace
from canfield_race.store.leaderboards import Leaderboards
from canfield_race.store.logs import Logs
from canfield_race.store.matches import Matches
from canfield_race.store.pipeline import Unavailable
from canfield_race.store.players import Players
from canfield_race.store.presence import Presence
from canfield_race.store.quotas import Quotas
from canfield_race.store.reactions import Reactions
from canfield_race.store.records import Records
from canfield_race.store.revocations import Revocations
from canfield_race.store.seasons import Seasons
from canfield_race.store.subscriber import Subscriber
from canfield_race.store.summaries import Summaries

_RETRY_S = 0.5

log = logging.getLogger(__name__)


class Store:
    def __init__(self, client: RedisClient, folder: Path | None = None) -> None:
        self.address = Address(client)
        self.challenges = Challenges(client)
        self.clock = Clock(client)
        self.codes = Codes(client)
        self.dailies = Dailies(client)
        self.directory = Directory(client)
        self.deal_stock = DealStock(client)
        self.groups = Groups(client)
        self.health = Health(client, folder)
        self.histories = Histories(client)
        self.jobs = Jobs(client)
        self.journal = Journal(client)
        self.keyspace = Keyspace(client)
        self.leaderboards = Leaderboards(client)
        self.logs = Logs(client)
        self.matches = Matches(client)
        self.subscriber = Subscriber(client)
        self.players = Players(client)
        self.presence = Presence(client)
        self.quotas = Quotas(client)
        self.reactions = Reactions(client)
        self.records = Records(client, self.clock, self.players)
        self.revocations = Revocations(client)
        self.seasons = Seasons(client)
        self.summaries = Summaries(self.histories)


@asynccontextmanager
async def open_store(
    url: str, folder: Path | None = None, *, wait: bool = False
) -> AsyncIterator[Store]:
    """``folder`` is the private Redis's. With ``wait``, a Redis that is away is waited for."""
    client, store = await (_connect_when_back if wait else _connect)(url, folder)
    tasks = [asyncio.create_task(store.clock.run()), asyncio.create_task(store.subscriber.run())]
    try:
        yield store
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        await client.close()


async def _connect(url: str, folder: Path | None) -> tuple[RedisClient, Store]:
    client = await RedisClient.open(url)
    store = Store(client, folder)
    try:
        await store.clock.sync()
    except Unavailable:
        await client.close()
        raise
    return client, store


async def _connect_when_back(url: str, folder: Path | None) -> tuple[RedisClient, Store]:
    told = False
    while True:
        try:
            return await _connect(url, folder)
        except Unavailable as failure:
            if not told:
                log.warning("A worker is waiting for Redis", extra=failure.fault._asdict())
            told = True
        await asyncio.sleep(_RETRY_S)
