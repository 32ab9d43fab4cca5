"""The checks that a Redis must pass before anything is stored in it. They write nothing."""

import asyncio
import logging
from pathlib import Path
from typing import Any

from redis.asyncio import Redis, RedisCluster
from redis.exceptions import NoPermissionError, RedisClusterException, RedisError, ResponseError

from canfield_race.storage import connections, faults
from canfield_race.storage.client import RedisClient
from canfield_race.storage.clock import CLOCK
from canfield_race.storage.connections import location
from canfield_race.storage.format import FORMAT, FORMAT_VERSION, MIGRATION_STEPS, RESTORING
from canfield_race.storage.health import Health
from canfield_race.storage.keys import kind_of
from canfield_race.storage.subscriber import IDLE_CHANNEL

OLDEST_VERSION = (7, 0)

_SYNCING = {"appendfsync": ("no", "always"), "no-appendfsync-on-rewrite": ("yes", "no")}
"""The settings that can stop Redis syncing its file, each with that value and a safe one."""

log = logging.getLogger(__name__)


class CannotStart(Exception):
    """Its message is one line that names the remedy."""


async def check_redis(url: str, *, to_restore: bool = False) -> None:
    try:
        async with asyncio.timeout(3 * connections.TIMEOUT_S):
            await _check(url, to_restore)
    except (TypeError, ValueError):  # redis-py passes on the URL's options as keyword arguments.
        raise CannotStart(
            "--redis-url has an option after its ? that is unknown or has a wrong value. "
            "Those that begin with ssl_ need rediss://."
        ) from None
    except (RedisError, RedisClusterException, OSError) as error:
        if (fault := faults.diagnose(error)) in (faults.WRONG_PASSWORD, faults.FORBIDDEN):
            raise CannotStart(f"Can't use Redis at {location(url)}. {fault}") from None
        why = " ".join(str(error).split()).rstrip(".") or "it doesn't answer"
        raise CannotStart(
            f"Can't use Redis at {location(url)} ({why}). "
            "Start it, correct --redis-url, or leave that out to use the private Redis."
        ) from None


async def check_writable(url: str, folder: Path | None) -> None:
    """``folder`` is the private Redis's."""
    client = await RedisClient.open(url)
    fault = await Health(client, folder).check()
    await client.close()
    if fault and fault != faults.HALF_RESTORED:  # Only a restore gets this far with that one.
        where = f"in {folder}" if folder else f"at {location(url)}"
        raise CannotStart(f"Can't store anything {where}. {fault}")


async def _check(url: str, to_restore: bool) -> None:
    async with await connections.connect(url) as redis:
        servers = 0
        for master_url in connections.master_urls(url, redis):
            async with connections.single(master_url) as master:
                await _check_master(master, location(master_url))
                [(_, subscribers)] = await master.pubsub_numsub(IDLE_CHANNEL)
                servers += subscribers
        if isinstance(redis, Redis):
            await _check_unsharded(redis, location(url))
        await _check_owner(redis, location(url))
        if not to_restore and await redis.exists(RESTORING()):
            raise CannotStart(str(faults.HALF_RESTORED))
        # The format is read last, because a server of this release stamps it before it subscribes.
        if (stored := await redis.get(FORMAT())) is not None:
            _check_format(str(stored), servers)


async def _check_unsharded(redis: Redis, where: str) -> None:
    """Outside a cluster, one script stores many rooms' moves, whatever their hash slots."""
    logs = [f"room:{{{number}}}:log" for number in range(16)]
    try:
        await redis.eval("return redis.call('EXISTS', unpack(KEYS))", len(logs), *logs)
    except ResponseError as error:
        if isinstance(error, NoPermissionError) or faults.outage(error):
            raise
        raise CannotStart(
            f"Redis at {where} can't run a script across hash slots, and doesn't say that it is a "
            "cluster. Choose the service's OSS clustering policy, or one with no shards."
        ) from None


async def _check_owner(redis: Redis | RedisCluster, where: str) -> None:
    """Refuse a database that has keys, but none of ours. A plain word could be anybody's key."""
    if await redis.exists(MIGRATION_STEPS()):
        return
    taken = False
    async for key in redis.scan_iter(count=1000):
        if key == CLOCK():  # A process may write it before it stores any data.
            continue
        if ":" in key and kind_of(key):
            return
        taken |= key != FORMAT() or await redis.type(key) != "string"
    if taken:
        raise CannotStart(
            f"The database at {where} holds another program's keys, and nothing was changed. "
            "Give --redis-url a database of its own, such as redis://HOST:PORT/1."
        )


def _check_format(stored: str, servers: int) -> None:
    if not stored.isdigit():
        raise CannotStart("This Redis holds another program's data. Give --redis-url its own.")
    if int(stored) > FORMAT_VERSION:
        raise CannotStart(
            f"This data is in format {stored}, from a newer release. Upgrade canfield-race."
        )
    if int(stored) < FORMAT_VERSION and servers:
        raise CannotStart(
            f"An older release is still running on this data, which is in format {stored}. "
            "Stop every old process, and run this again."
        )


async def _check_master(redis: Redis, where: str) -> None:
    info: dict[str, Any] = await redis.info()
    version = str(info.get("redis_version", "7.0"))
    if tuple(map(int, version.split(".")[:2])) < OLDEST_VERSION:
        raise CannotStart(f"Redis at {where} is version {version}. Upgrade it to 7.0 or newer.")
    if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
        raise CannotStart(
            f"Redis at {where} would drop data when it is full ({policy}). "
            "Set `maxmemory-policy noeviction` in its configuration."
        )
    try:
        config = await redis.config_get("*append*")
    except ResponseError:  # Managed services hide CONFIG, and persist data in their own ways.
        config = {}
    append_only = config.get("appendonly")
    if append_only == "no":
        raise CannotStart(
            f"Redis at {where} would lose data in a crash, having no append-only file. "
            "Run `CONFIG SET appendonly yes` and put `appendonly yes` in its configuration."
        )
    if append_only is None and not info.get("aof_enabled"):
        log.warning("Redis at %s hides its settings. Make sure that it persists its data.", where)
    for name, (unsafe, safe) in _SYNCING.items():
        if config.get(name) == unsafe:
            log.warning(
                "Redis at %s has `%s %s`, so a power cut can lose half a minute of acknowledged "
                "moves. Set `%s %s` in its configuration.",
                *(where, name, unsafe, name, safe),
            )
