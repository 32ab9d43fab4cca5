"""The limits on open sockets. They apply to each process, whose files and memory are at stake."""

import resource
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from canfield_race.api import monitoring
from canfield_race.api.transport.collector import schedule_collections
from canfield_race.wire.errors import Refusal

_ENOUGH_FILES = 2**16
"""The hard limit may be infinite, which macOS does not accept as a soft one."""


def allow_more_open_files() -> None:
    """The usual soft limit, 1,024 or less, is too few for one room's spectators."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _ENOUGH_FILES if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def open_files() -> int:
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


class ConnectionLimits:
    def __init__(self, in_all: int, per_address: int) -> None:
        # A quarter of the open files are left for HTTP requests and for Redis.
        self._in_all, self._per_address = min(in_all, open_files() * 3 // 4), per_address
        self._open = 0
        self._open_from: Counter[str] = Counter()

    @contextmanager
    def admit(self, address: str) -> Iterator[None]:
        if self._open_from[address] >= self._per_address:
            why = f"An address has at most {self._per_address:,} sockets open."
            raise Refusal("too_many_sockets", why, case="address", limit=self._per_address)
        if self._open >= self._in_all:
            why = f"The server is full, with {self._in_all:,} sockets open."
            raise Refusal("too_many_sockets", why, case="server", limit=self._in_all)
        self._count(address, +1)
        try:
            yield
        finally:
            self._count(address, -1)

    def _count(self, address: str, change: int) -> None:
        self._open += change
        self._open_from[address] += change
        if not self._open_from[address]:
            del self._open_from[address]
        monitoring.SOCKETS.set(self._open)
        schedule_collections(self._open)
