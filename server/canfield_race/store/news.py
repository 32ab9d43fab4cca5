"""Hints that another process has appended to a log. One may be lost, so replicas also poll."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from redis.exceptions import RedisError

from canfield_race.store import keys
from canfield_race.store.link import Link

Listener = Callable[[int | None], None]
"""Takes the log's new offset, or None after a (re)subscription, when any may have been missed."""


class News:
    def __init__(self, link: Link) -> None:
        self._pubsub = link.redis.pubsub()
        self._listeners: dict[str, Listener] = {}
        self._changed = asyncio.Event()

    def follow(self, code: str, listener: Listener) -> None:
        self._listeners[keys.log(code)] = listener
        self._changed.set()

    def unfollow(self, code: str) -> None:
        del self._listeners[keys.log(code)]
        self._changed.set()

    async def run(self) -> None:
        while True:
            try:
                await self._pubsub.subscribe(keys.IDLE_CHANNEL)
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._subscribe())
                    tasks.create_task(self._listen())
            except* (RedisError, OSError):
                await asyncio.sleep(0.25)
            finally:
                with suppress(RedisError, OSError):
                    await self._pubsub.aclose()

    async def _subscribe(self) -> None:
        # One task does it all: concurrent subscribes in redis-py lose channels.
        subscribed: set[str] = set()
        while True:
            self._changed.clear()
            wanted = set(self._listeners)
            if new := wanted - subscribed:
                await self._pubsub.subscribe(*new)
            if old := subscribed - wanted:
                await self._pubsub.unsubscribe(*old)
            subscribed = wanted
            await self._changed.wait()

    async def _listen(self) -> None:
        while True:
            message = await self._pubsub.get_message(timeout=60)
            if message and (listener := self._listeners.get(message["channel"])):
                listener(int(message["data"]) if message["type"] == "message" else None)
