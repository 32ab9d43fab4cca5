"""Starts servers on loopback, and measures their CPU time and memory."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

import psutil

BENCH = Path(__file__).parent
PROGRAM = Path(sys.executable).with_name("canfield-race")
MB = 1024 * 1024

SETTINGS = {
    # One address stands in for thousands.
    "CANFIELD_NEW_PLAYERS_LIMIT": "1000000/hour",
    "CANFIELD_NEW_ROOMS_LIMIT": "1000000/hour",
    "CANFIELD_MAX_SOCKETS_PER_ADDRESS": "1000000",
    # A new server would spend its first minutes filling the stock, which is no part of a load.
    "CANFIELD_DEAL_STOCK": "0",
    "CANFIELD_BACKUP_DIR": "none",
    "CANFIELD_LOG_LEVEL": "warning",
}

Command = Callable[[int, Path], Sequence[object]]
"""Gives a server's command line, from its port and its data folder."""

Pauses = Callable[[], list[list[float]]]
"""Gives the pauses of a server's loop so far, as timed_loop.py describes them."""


class Running:
    def __init__(self, command: Command, variables: dict[str, str], data_dir: Path) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self._port}"
        self.data_dir = data_dir
        self.log = data_dir / "server.log"
        self.companions: list[psutil.Process] = []
        """Processes that count as part of the server, although it didn't start them."""
        self._words = list(map(str, command(self._port, data_dir)))
        inherited = {name: value for name, value in os.environ.items() if "CANFIELD_" not in name}
        self._environment = inherited | variables

    def start(self) -> None:
        """Returns once the server listens. A restart keeps the port and the data."""
        with self.log.open("a") as log:
            self.process = psutil.Popen(self._words, env=self._environment, stdout=log, stderr=log)
        while self.process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self._port)):
                return
            time.sleep(0.05)
        raise RuntimeError(f"The server didn't start:\n{self.log.read_text()}")

    def stop(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self.process.terminate()
        self.process.wait()

    @property
    def family(self) -> list[psutil.Process]:
        """All of the server's processes. Ours has Redis and the search processes as children."""
        try:
            return [self.process, *self.process.children(recursive=True), *self.companions]
        except psutil.NoSuchProcess:  # The server is being restarted.
            return []

    def cpu_seconds(self) -> float:
        """User and system time, including that of children that have ended."""
        return self._total(lambda process: sum(process.cpu_times()[:4]))

    def memory_bytes(self) -> float:
        return self._total(lambda process: process.memory_info().rss)

    def settle(self) -> None:
        """Waits until the server has stopped using the CPU."""
        spent = -1.0
        while (now := self.cpu_seconds()) - spent > 0.02:
            spent = now
            time.sleep(0.25)

    def _total(self, measure: Callable[[psutil.Process], float]) -> float:
        total = 0.0
        for process in self.family:
            with suppress(psutil.NoSuchProcess):
                total += measure(process)
        return total


@contextmanager
def serve(command: Command, **variables: str) -> Iterator[Running]:
    with tempfile.TemporaryDirectory() as folder:
        server = Running(command, variables, Path(folder))
        server.start()
        try:
            server.settle()
            yield server
        finally:
            server.stop()
            for line in server.log.read_text().splitlines():
                if any(word in line.lower() for word in ("error", "warning")):
                    print(line, file=sys.stderr)


def ours(
    *options: str, program: Sequence[object] = (PROGRAM,), **variables: str
) -> AbstractContextManager[Running]:
    """Our server as shipped, apart from ``SETTINGS`` and any ``variables``."""
    return serve(
        lambda port, folder: [*program, "serve", "--port", port, "--data-dir", folder, *options],
        **(SETTINGS | variables),
    )


@contextmanager
def timed(program: Path = PROGRAM, **variables: str) -> Iterator[tuple[Running, Pauses]]:
    """Our server under timed_loop.py."""
    with tempfile.NamedTemporaryFile() as file:
        pauses = Path(file.name)
        words = [program.with_name("python"), BENCH / "timed_loop.py", pauses]
        with ours(program=words, **variables) as server:
            yield server, lambda: list(map(json.loads, pauses.read_text().splitlines()))


def install(revision: str) -> Path:
    """Installs a git revision with its own locked dependencies, once, and returns its program."""
    commit = _git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    venv = Path(sys.prefix, "baselines", commit)
    program = venv / "bin" / PROGRAM.name
    if not program.exists():
        print(f"Installing {revision} into {venv}.", file=sys.stderr)
        with tempfile.TemporaryDirectory() as source:
            _git("archive", "--output", f"{source}/source.tar", commit)
            subprocess.run(["tar", "-xf", "source.tar"], cwd=source, check=True)
            subprocess.run([sys.executable, "-m", "venv", venv], check=True)
            pip = [venv / "bin" / "pip", "install", "--quiet", "--disable-pip-version-check"]
            subprocess.run(
                [*pip, "-c", "requirements.lock", "."], cwd=source, stdout=sys.stderr, check=True
            )
    return program


def last_change_of_dependencies() -> str:
    return _git("log", "-1", "--format=%H", "--", "pyproject.toml", "requirements.lock")


def _git(*words: str) -> str:
    return subprocess.check_output(["git", *words], cwd=BENCH.parent, text=True).strip()


def percentile(values: Sequence[float], percent: float) -> float | None:
    return round(sorted(values)[int(len(values) * percent / 100)], 1) if values else None
