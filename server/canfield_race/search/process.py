"""Sets up a search process, and limits the CPU time and memory of its searches."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

MEMORY_BYTES = 512 * 1024 * 1024

T = TypeVar("T")


def prepare(niceness: int) -> None:
    os.nice(niceness)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGPROF, _out_of_time)
    end_with_parent()
    if sys.platform == "linux":  # macOS lacks this limit, so only the solver's cap applies there.
        # Windows lacks this module, and must start far enough to tell the user to use WSL.
        import resource

        with suppress(ValueError):  # The operator has set a lower limit already.
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))


def run_for(cpu_seconds: float, job: Callable[..., T], *args: Any) -> T:
    signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
    try:
        return job(*args)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _out_of_time(*_: object) -> None:
    raise TimeoutError


def end_with_parent() -> None:
    """In a child process, exit once the parent has, even if that was by ``kill -9``."""

    def wait(parent: BaseProcess) -> None:
        parent.join()
        os._exit(0)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=wait, args=[parent], daemon=True).start()
