"""A process's one pub/sub connection, which tells it that a log has grown.

A message can be lost, so every listener also polls.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from redis.asyncio.client import PubSub
from redis.exceptions import RedisError

from canfield_race.storage.client import RedisClient
from canfield_race.storage.connections import TIMEOUT_S
from canfield_race.storage.faults import Unavailable
from canfield_race.storage.ids import random_id

IDLE_CHANNEL = "idle"
"""A channel with no messages. It holds the connection open while nothing else does."""

_PING_EVERY_S = 2

_EXPECTED = (RedisError, OSError)
"""These errors mean that Redis is failing, which the health check already logs."""

log = logging.getLogger(__name__)

Listener = Callable[[int | None], None]
"""Takes the log's new offset, or None after subscribing, when messages may have been missed."""


class Subscriber:
    def __init__(self, client: RedisClient) -> None:
        self._client = client
        self._listeners: dict[str, Listener] = {}
        self._changed = asyncio.Event()
        self._own_channel = f"room:{{{random_id()}}}:log"
        """A channel that nobody else follows, named as a room's so that any ACL allows it."""

    def subscribe(self, channel: str, listener: Listener) -> None:
        self._listeners[channel] = listener
        self._changed.set()

    def unsubscribe(self, channel: str) -> None:
        del self._listeners[channel]
        self._changed.set()

    async def run(self) -> None:
        logged = False
        while True:
            try:
                async with self._client.subscriber() as redis, redis.pubsub() as pubsub:
                    async with asyncio.timeout(TIMEOUT_S):
                        await pubsub.subscribe(IDLE_CHANNEL, self._own_channel)
                    async with asyncio.TaskGroup() as tasks:
                        tasks.create_task(self._send_subscriptions(pubsub))
                        tasks.create_task(self._listen(pubsub))
                        tasks.create_task(self._follow_primary())
            except* Exception as failures:  # After any failure, connect and subscribe again.
                if not logged and (strange := failures.split(_EXPECTED)[1]):
                    log.error("The subscriber failed, and starts again", exc_info=strange)
                    logged = True
                await asyncio.sleep(0.25)

    async def _follow_primary(self) -> None:
        """After a failover this connection may stay on the old primary, which answers pings."""
        if self._client.clustered:  # There every node gets every message.
            return
        while True:
            await asyncio.sleep(_PING_EVERY_S)
            with suppress(Unavailable):
                if not await self._client.subscribers(self._own_channel):
                    raise ConnectionError("The primary doesn't know this subscriber.")

    async def _send_subscriptions(self, pubsub: PubSub) -> None:
        # One task does all the sending: concurrent subscribes in redis-py lose channels.
        subscribed: set[str] = set()
        while True:
            self._changed.clear()
            wanted = set(self._listeners)
            if wanted == subscribed:
                await pubsub.ping()
            if new := wanted - subscribed:
                await pubsub.subscribe(*new)
            if old := subscribed - wanted:
                await pubsub.unsubscribe(*old)
            subscribed = wanted
            with suppress(TimeoutError):
                async with asyncio.timeout(_PING_EVERY_S):
                    await self._changed.wait()

    async def _listen(self, pubsub: PubSub) -> None:
        while message := await pubsub.get_message(timeout=_PING_EVERY_S + TIMEOUT_S):
            if listener := self._listeners.get(message["channel"]):
                listener(int(message["data"]) if message["type"] == "message" else None)
        raise TimeoutError("Not even a ping was answered.")
