"""A bounded pool of search processes with a short queue."""

import asyncio
import multiprocessing
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from canfield_race.search.process import prepare, run_for
from canfield_race.wire.errors import Refusal

CPU_SECONDS = 15
"""The hard limit on one search. Each search also has a shorter budget of its own."""

T = TypeVar("T")


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__("busy", "The solver is busy. Try again in a few seconds.")


class Pool:
    def __init__(self, workers: int, queue: int, niceness: int) -> None:
        self._workers, self._niceness = workers, niceness
        self._free_places = workers + queue
        self._executor = self._new_executor()

    async def run(self, job: Callable[..., T], *args: Any) -> T:
        if not self._free_places:
            raise Busy
        self._free_places -= 1
        executor = self._executor
        try:
            return await asyncio.wrap_future(executor.submit(run_for, CPU_SECONDS, job, *args))
        except BrokenExecutor:
            if executor is self._executor:
                self._executor = self._new_executor()
            raise Busy from None
        except (TimeoutError, MemoryError):
            raise Busy from None
        finally:
            self._free_places += 1

    def close(self) -> None:
        # Wait for the search processes to end. With --workers, this process is ended by a signal
        # next, and no exit handler runs.
        self._executor.shutdown(cancel_futures=True)

    def abandon(self) -> None:
        """Closes the pool without waiting for a search that is under way."""
        # The executor has no public way to do this before Python 3.14.
        for process in list(self._executor._processes.values()):
            process.kill()
        self.close()

    def _new_executor(self) -> ProcessPoolExecutor:
        # A forked process would hold the server's sockets and locks open.
        spawn = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(self._workers, spawn, prepare, (self._niceness,))
