"""The checks that a Redis must pass before anything is stored in it. They write nothing."""

import asyncio
import logging
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from redis.asyncio import Redis
from redis.exceptions import RedisClusterException, RedisError, ResponseError

from canfield_race.store import connections, faults, keys
from canfield_race.store.client import RedisClient
from canfield_race.store.health import Health

OLDEST_VERSION = (7, 0)

log = logging.getLogger(__name__)


class CannotStart(Exception):
    """Its message is one line that names the remedy."""


async def check_redis(url: str) -> None:
    try:
        async with asyncio.timeout(3 * connections.TIMEOUT_S):
            await _check(url)
    except ValueError:
        raise CannotStart("--redis-url must look like redis://HOST:PORT or unix:///PATH.") from None
    except (RedisError, RedisClusterException, OSError) as error:
        if (fault := faults.diagnose(error)) in (faults.WRONG_PASSWORD, faults.FORBIDDEN):
            raise CannotStart(f"Can't use Redis at {_place(url)}. {fault}") from None
        why = " ".join(str(error).split()).rstrip(".") or "it doesn't answer"
        raise CannotStart(
            f"Can't use Redis at {_place(url)} ({why}). "
            "Start it, correct --redis-url, or leave that out to use the private Redis."
        ) from None


async def check_writable(url: str, folder: Path | None) -> None:
    """``folder`` is the private Redis's."""
    client = await RedisClient.open(url)
    fault = await Health(client, folder).check()
    await client.close()
    if fault:
        place = f"in {folder}" if folder else f"at {_place(url)}"
        raise CannotStart(f"Can't store anything {place}. {fault}")


async def _check(url: str) -> None:
    async with await connections.connect(url) as redis:
        servers = 0
        for master_url in connections.master_urls(url, redis):
            async with connections.single(master_url) as master:
                await _check_master(master, _place(master_url))
                [(_, subscribers)] = await master.pubsub_numsub(keys.IDLE_CHANNEL)
                servers += subscribers
        # The format is read last, because a server of this release stamps it before it subscribes.
        if (stored := await redis.get(keys.FORMAT)) is not None:
            _check_format(str(stored), servers)


def _check_format(stored: str, servers: int) -> None:
    if not stored.isdigit():
        raise CannotStart("This Redis holds another program's data. Give --redis-url its own.")
    if int(stored) > keys.FORMAT_VERSION:
        raise CannotStart(
            f"This data is in format {stored}, from a newer release. Upgrade canfield-race."
        )
    if int(stored) < keys.FORMAT_VERSION and servers:
        raise CannotStart(
            f"An older release is still running on this data, which is in format {stored}. "
            "Stop every old process, and run this again."
        )


async def _check_master(redis: Redis, place: str) -> None:
    info: dict[str, Any] = await redis.info()
    version = str(info.get("redis_version", "7.0"))
    if tuple(map(int, version.split(".")[:2])) < OLDEST_VERSION:
        raise CannotStart(f"Redis at {place} is version {version}. Upgrade it to 7.0 or newer.")
    if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
        raise CannotStart(
            f"Redis at {place} would drop data when it is full ({policy}). "
            "Set `maxmemory-policy noeviction` in its configuration."
        )
    try:
        append_only = (await redis.config_get("appendonly")).get("appendonly")
    except ResponseError:  # Managed services hide CONFIG, and persist data in their own ways.
        append_only = None
    if append_only == "no":
        raise CannotStart(
            f"Redis at {place} would lose data in a crash, having no append-only file. "
            "Run `CONFIG SET appendonly yes` and put `appendonly yes` in its configuration."
        )
    if append_only is None and not info.get("aof_enabled"):
        log.warning("Redis at %s hides its settings. Make sure that it persists its data.", place)


def _place(url: str) -> str:
    """The URL's host and port, or its socket's path. The password is left out."""
    parts = urlsplit(url)
    return parts.netloc.rpartition("@")[2] or parts.path
