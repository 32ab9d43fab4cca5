"""Servers to measure, on loopback, and what they cost."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

BENCH = Path(__file__).parent
_PER_ADDRESS = ("NEW_PLAYERS", "NEW_ROOMS")


@dataclass
class Running:
    url: str
    process: psutil.Process
    data_dir: Path

    @property
    def family(self) -> list[psutil.Process]:
        """For ours, that takes in Redis and the search processes."""
        return [self.process, *self.process.children(recursive=True)]

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self.family)

    def memory_bytes(self) -> int:
        return sum(process.memory_info().rss for process in self.family)

    def settle(self) -> None:
        """Wait until it has finished starting up."""
        spent = -1.0
        while (now := self.cpu_seconds()) - spent > 0.02:
            spent = now
            time.sleep(0.25)


@contextmanager
def serve(command: Callable[[int, Path], Sequence[object]], **variables: str) -> Iterator[Running]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    inherited = {name: value for name, value in os.environ.items() if "CANFIELD_" not in name}
    with tempfile.TemporaryDirectory() as folder:
        words = list(map(str, command(port, Path(folder))))
        log = Path(folder, "server.log")
        with log.open("w") as output:
            process = subprocess.Popen(
                words, env=inherited | variables, stdout=output, stderr=output
            )
        try:
            while process.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            running = Running(f"http://127.0.0.1:{port}", psutil.Process(process.pid), Path(folder))
            running.settle()
            yield running
        finally:
            process.terminate()
            process.wait()
            for line in log.read_text().splitlines():
                if any(word in line.lower() for word in ("error", "warning")):
                    print(line, file=sys.stderr)


def ours(*options: str):
    """As shipped, but that one address may stand in for thousands."""
    program = Path(sys.executable).with_name("canfield-race")
    limits = {f"CANFIELD_{name}_LIMIT": "1000000/hour" for name in _PER_ADDRESS}
    return serve(
        lambda port, folder: [program, "serve", "--port", port, "--data-dir", folder, *options],
        CANFIELD_MAX_SOCKETS_PER_ADDRESS="1000000",
        CANFIELD_LOG_LEVEL="warning",
        **limits,
    )


def percentile(values: Sequence[float], percent: float) -> float | None:
    return round(sorted(values)[int(len(values) * percent / 100)], 1) if values else None
