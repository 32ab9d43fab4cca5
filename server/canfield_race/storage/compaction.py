"""Rewriting Redis's append-only files, which otherwise keep the names of deleted players."""

import asyncio
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from redis.asyncio import Redis
from redis.exceptions import RedisError, ResponseError

from canfield_race.storage import connections, data_folder
from canfield_race.storage.client import RedisClient
from canfield_race.storage.faults import Fault, Unavailable
from canfield_race.storage.keys import Key

ERASURES = Key(
    "erasures",
    "An id for the latest deletion, until Redis's append-only files have been rewritten.",
    backed_up=False,
)

EVERY_S = 3600

PATIENCE_S = 60

_POLL_S = 0.05

REFUSED = Fault(
    "Redis refuses BGREWRITEAOF.",
    "Allow this user that command, or have the file rewritten regularly by whoever runs Redis.",
)

FAILED = Fault(
    "Redis had no room for the rewrite, or it failed.",
    "Free as much space on its disk as the data takes. It is tried every hour.",
)

NO_ANSWER = Fault(
    "A master or a replica could not be reached, or took over a minute.",
    "Let this server reach each of them with the same login. Under TLS, a replica's "
    "replica-announce-ip can give the name on its certificate. It is tried every hour.",
)

log = logging.getLogger(__name__)


@contextmanager
def running(url: str, folder: Path | None) -> Iterator[None]:
    """Compact now and every hour. With the private Redis's ``folder``, do so at the end too."""
    stopping = threading.Event()
    told: set[Fault] = set()
    rewritten: dict[str, str] = {}

    def compact() -> None:
        fault = asyncio.run(drop_deleted_players(url, folder, rewritten))
        if fault and fault not in told:
            log.warning("Deleted players are still in the append-only file", extra=fault._asdict())
            told.add(fault)

    def keep_compacting() -> None:
        compact()
        while not stopping.wait(EVERY_S):
            compact()

    thread = threading.Thread(target=keep_compacting, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
        if folder:
            compact()


async def drop_deleted_players(
    url: str, folder: Path | None, rewritten: dict[str, str]
) -> Fault | None:
    """Rewrite every node's file, if a player has been deleted since this last succeeded.

    ``rewritten`` has the latest deletion that each node was rewritten for, so that a node which
    keeps failing doesn't have the others rewritten again.

    Any number of servers may do this at once. An outage is left to the health check to report.
    """
    with suppress(Unavailable, RedisError, OSError):
        client = await RedisClient.open(url)
        try:
            if (latest := await client.call("GET", ERASURES())) is None:
                return None
            if folder and not data_folder.has_room_for_a_rewrite(folder):
                return FAILED
            faults = []
            for master in client.master_urls():
                faults += await _rewrite_shard(master, latest, rewritten)
            if faults:
                return faults[0]
            await client.update(ERASURES(), lambda now: None if now == latest else now)
        finally:
            await client.close()
    return None


async def _rewrite_shard(master_url: str, latest: str, rewritten: dict[str, str]) -> list[Fault]:
    """Each replica has a file of its own, and BGREWRITEAOF is not passed on to it."""
    try:
        async with connections.single(master_url) as master, asyncio.timeout(connections.TIMEOUT_S):
            state: dict[str, Any] = await master.info("replication")
    except (RedisError, OSError):
        return [NO_ANSWER]
    nodes = {connections.location(master_url): connections.single(master_url)}
    for number in range(state.get("connected_slaves", 0)):
        if replica := state.get(f"slave{number}"):
            host, port = replica["ip"], replica["port"]
            nodes[f"{host}:{port}"] = connections.replica(master_url, host, port)
    faults = []
    for name, redis in nodes.items():
        if rewritten.get(name) == latest:
            continue
        if fault := await _rewrite(redis, state.get("master_repl_offset", 0)):
            faults.append(fault)
        else:
            rewritten[name] = latest
    return faults


async def _rewrite(redis: Redis, offset: int) -> Fault | None:
    try:
        async with redis, asyncio.timeout(PATIENCE_S):
            if not (await _once_idle(redis, offset)).get("aof_enabled"):
                return None
            # A rewrite that somebody else has just begun came after the deletion, so it will do.
            try:
                await redis.bgrewriteaof()
            except ResponseError as error:
                if "in progress" not in str(error):
                    raise
            state = await _once_idle(redis, offset)
    except ResponseError as error:
        return FAILED if "background" in str(error) else REFUSED
    except (RedisError, OSError):
        return NO_ANSWER
    return None if state.get("aof_last_bgrewrite_status") == "ok" else FAILED


async def _once_idle(redis: Redis, offset: int) -> dict[str, Any]:
    """The node's INFO, once it is not rewriting and has its master's writes up to this offset."""
    while True:
        async with asyncio.timeout(connections.TIMEOUT_S):
            state: dict[str, Any] = await redis.info()
        busy = state.get("aof_rewrite_in_progress") or state.get("aof_rewrite_scheduled")
        if not busy and state.get("master_repl_offset", offset) >= offset:
            return state
        await asyncio.sleep(_POLL_S)
