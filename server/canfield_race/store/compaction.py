"""Rewriting the private Redis's file, which otherwise keeps all that was ever written to it."""

import logging
import time
from pathlib import Path
from typing import Any

from redis import Redis
from redis.exceptions import RedisError

from canfield_race.store import data_folder, keys

PATIENCE_S = 60

log = logging.getLogger(__name__)


def drop_deleted_players(url: str, folder: Path) -> None:
    """Rewrite the file if a player has been deleted since this last succeeded."""
    try:
        with Redis.from_url(url, socket_timeout=5) as redis:
            erasures = int(redis.get(keys.ERASURES) or 0)
            if not erasures:
                return
            if data_folder.has_room_for_a_rewrite(folder) and _rewrite(redis):
                redis.decrby(keys.ERASURES, erasures)
                return
    except (RedisError, OSError):  # The next attempt finds the count unchanged.
        return
    remedy = "Free as much space on its disk as the data folder takes. It is tried every hour."
    log.warning("Deleted players are still in the append-only file", extra={"remedy": remedy})


def _rewrite(redis: Redis) -> bool:
    redis.bgrewriteaof()
    deadline = time.monotonic() + PATIENCE_S
    while time.monotonic() < deadline:
        state: dict[str, Any] = redis.info("persistence")
        if not (state["aof_rewrite_in_progress"] or state["aof_rewrite_scheduled"]):
            return bool(state["aof_last_bgrewrite_status"] == "ok")
        time.sleep(0.05)
    raise TimeoutError
