"""Making redis-py clients, for one Redis or a cluster, with its unsafe defaults turned off."""

import random
import ssl
from collections.abc import Mapping
from contextlib import AsyncExitStack
from typing import Any
from urllib.parse import urlsplit

from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.connection import SSLConnection, parse_url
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
        "encoding_errors": "surrogateescape",  # Another program's keys need not be text.
    }


def single(url: str) -> Redis:
    # The usual pool raises when it is busy, rather than wait.
    return Redis.from_pool(BlockingConnectionPool.from_url(url, **_options()))


def replica(master_url: str, host: str, port: int | str) -> Redis:
    """A client for the replica that this master says is at this address."""
    options: dict[str, Any] = _options() | dict(parse_url(url_of(master_url, host, port)))
    if options.get("connection_class") is SSLConnection:
        options |= {"connection_class": _TlsReplica, "master": urlsplit(master_url).hostname}
    return Redis.from_pool(BlockingConnectionPool(**options))


class _TlsReplica(SSLConnection):
    """A master knows its replicas by address, but their certificates are usually for names.

    So a certificate that isn't for the address may be any from the operator's own authority. If
    the URL gives no authority, it must be good for the master's name.
    """

    def __init__(self, master: str, **options: Any) -> None:
        super().__init__(**options)
        self._master = master
        self._instead: dict[str, Any] = {}

    async def _connect(self) -> None:
        try:
            await super()._connect()  # type: ignore[no-untyped-call]
        except ssl.SSLCertVerificationError:
            self._instead = self._without_address()
            await super()._connect()  # type: ignore[no-untyped-call]

    def _connection_arguments(self) -> Mapping[str, Any]:
        return {**super()._connection_arguments(), **self._instead}

    def _without_address(self) -> dict[str, Any]:
        if not self.ca_certs:
            return {"server_hostname": self._master}
        # Unlike redis-py's context, this one leaves out the public authorities.
        context = ssl.create_default_context(cafile=self.ca_certs)
        context.check_hostname = False
        if self.certfile:
            context.load_cert_chain(self.certfile, self.keyfile, self.ssl_context.password)
        return {"ssl": context}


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
    address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    return parts._replace(netloc=f"{login}{at}{address}").geturl()


def location(url: str) -> str:
    """The URL's host and port, or its socket's path. The password is left out."""
    parts = urlsplit(url)
    return parts.netloc.rpartition("@")[2] or parts.path
