"""Making redis-py clients, for one Redis or a cluster, with its unsafe defaults turned off."""

import random
from contextlib import AsyncExitStack
from typing import Any
from urllib.parse import urlsplit

from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

TIMEOUT_S = 2


def _options() -> dict[str, Any]:
    return {
        "retry": Retry(NoBackoff(), 0),  # A retry could apply a write twice.
        # redis-py's timeout can swallow a cancellation on Python 3.11, so callers set their own.
        "socket_timeout": None,
        "socket_connect_timeout": TIMEOUT_S,
        "decode_responses": True,
    }


def single(url: str) -> Redis:
    # The usual pool raises when it is busy, rather than wait.
    return Redis.from_pool(BlockingConnectionPool.from_url(url, **_options()))


async def connect(url: str) -> Redis | RedisCluster:
    """The URL may be that of any node of a cluster."""
    redis = single(url)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(redis.aclose)
        if not (await redis.info()).get("cluster_enabled"):
            stack.pop_all()
            return redis
    # The cluster client looks for a new master only after its own timeout on the old one.
    options = _options() | {"socket_timeout": TIMEOUT_S * 0.75, "require_full_coverage": False}
    return await RedisCluster.from_url(url, **options).initialize()


def master_urls(url: str, redis: Redis | RedisCluster) -> list[str]:
    """The URL of each master, in random order."""
    if isinstance(redis, Redis):
        return [url]
    urls = [url_of(url, node.host, node.port) for node in redis.get_primaries()]
    random.shuffle(urls)
    return urls


def url_of(url: str, host: str, port: int | str) -> str:
    """The URL of another node, with the same login and options."""
    parts = urlsplit(url)
    if parts.scheme == "unix":
        parts = parts._replace(scheme="redis", path="")
    login, at, _ = parts.netloc.rpartition("@")
    place = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    return parts._replace(netloc=f"{login}{at}{place}").geturl()
