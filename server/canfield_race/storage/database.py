"""The connection to Redis, with what every feature needs of it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar

from msgspec import json

from canfield_race.storage.address import Address
from canfield_race.storage.client import RedisClient
from canfield_race.storage.clock import SharedClock
from canfield_race.storage.faults import Unavailable
from canfield_race.storage.health import Health
from canfield_race.storage.jobs import Jobs
from canfield_race.storage.journal import Journal
from canfield_race.storage.keyspace import Keyspace
from canfield_race.storage.quotas import Quotas
from canfield_race.storage.subscriber import Subscriber

_RETRY_S = 0.5

T = TypeVar("T")

log = logging.getLogger(__name__)


class Database:
    def __init__(self, client: RedisClient, folder: Path | None = None) -> None:
        self.redis = client
        self.address = Address(client)
        self.clock = SharedClock(client)
        self.health = Health(client, folder)
        self.jobs = Jobs(client, self.clock)
        self.journal = Journal(client)
        self.keyspace = Keyspace(client)
        self.subscriber = Subscriber(client)
        self.quotas = Quotas(client)


class Store:
    """Reads and writes the keys of one kind of thing. It holds no state, so make one as needed."""

    def __init__(self, db: Database) -> None:
        self._db, self._redis = db, db.redis

    async def _load(self, kind: type[T], key: str, field: str | int | None = None) -> T | None:
        """The JSON value in a string, or in a hash's field."""
        command = ("GET", key) if field is None else ("HGET", key, field)
        return _decode(await self._redis.call(*command), kind)

    async def _change(
        self, kind: type[T], key: str, change: Callable[[T | None], T | None], **options: Any
    ) -> T | None:
        """``RedisClient.update`` for a JSON value, with the same options."""

        def changed(stored: str | None) -> str | None:
            new = change(_decode(stored, kind))
            return None if new is None else json.encode(new).decode()

        return _decode(await self._redis.update(key, changed, **options), kind)


def _decode(stored: str | None, kind: type[T]) -> T | None:
    return json.decode(stored, type=kind) if stored else None


@asynccontextmanager
async def open_database(
    url: str, folder: Path | None = None, *, wait: bool = False
) -> AsyncIterator[Database]:
    """``folder`` is the private Redis's. With ``wait``, a Redis that is away is waited for."""
    db = await (_connect_when_back if wait else _connect)(url, folder)
    tasks = [asyncio.create_task(db.clock.run()), asyncio.create_task(db.subscriber.run())]
    try:
        yield db
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        await db.jobs.stop()
        await db.redis.close()


async def _connect(url: str, folder: Path | None) -> Database:
    db = Database(await RedisClient.open(url), folder)
    try:
        await db.clock.sync()
    except Unavailable:
        await db.redis.close()
        raise
    return db


async def _connect_when_back(url: str, folder: Path | None) -> Database:
    told = False
    while True:
        try:
            return await _connect(url, folder)
        except Unavailable as failure:
            if not told:
                log.warning("A worker is waiting for Redis", extra=failure.fault._asdict())
            told = True
        await asyncio.sleep(_RETRY_S)
