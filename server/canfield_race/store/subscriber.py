"""A process's one pub/sub connection, which tells it that a log has grown.

A message can be lost, so every listener also polls.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from redis.asyncio.client import PubSub

from canfield_race.store import keys
from canfield_race.store.client import RedisClient
from canfield_race.store.connections import TIMEOUT_S

_PING_EVERY_S = 2

Listener = Callable[[int | None], None]
"""Takes the log's new offset, or None after subscribing, when messages may have been missed."""


class Subscriber:
    def __init__(self, client: RedisClient) -> None:
        self._client = client
        self._listeners: dict[str, Listener] = {}
        self._changed = asyncio.Event()

    def follow(self, code: str, listener: Listener) -> None:
        """Listen to a room's log."""
        self.subscribe(keys.log(code), listener)

    def unfollow(self, code: str) -> None:
        self.unsubscribe(keys.log(code))

    def subscribe(self, channel: str, listener: Listener) -> None:
        self._listeners[channel] = listener
        self._changed.set()

    def unsubscribe(self, channel: str) -> None:
        del self._listeners[channel]
        self._changed.set()

    async def run(self) -> None:
        while True:
            try:
                async with self._client.subscriber() as redis, redis.pubsub() as pubsub:
                    async with asyncio.timeout(TIMEOUT_S):
                        await pubsub.subscribe(keys.IDLE_CHANNEL)
                    async with asyncio.TaskGroup() as tasks:
                        tasks.create_task(self._send_subscriptions(pubsub))
                        tasks.create_task(self._listen(pubsub))
            except* Exception:  # After any failure, connect and subscribe again.
                await asyncio.sleep(0.25)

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
