"""Real server processes, and the other commands of ``canfield-race``."""

import asyncio
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from urllib.request import urlopen

import httpx
import psutil

from tests.forks import Fork
from tests.sockets import eventually

CANFIELD_RACE = str(Path(sys.executable).with_name("canfield-race"))
PASSPHRASE = "Großmutter's kitchen"
SITE_NAME = 'The <b>"Smiths"</b> $title'


def environment(path=None, **settings):
    """This process's environment, with only the given CANFIELD_ settings."""
    # Filling a stock would cost each server minutes, and a backup a second. "" gives the default.
    settings = {"deal_stock": 0, "backup_dir": "none"} | settings
    inherited = {name: value for name, value in os.environ.items() if "CANFIELD_" not in name}
    # Where this is set, each of hundreds of processes would compile the source again.
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)
    inherited["TZ"] = "UTC"  # A new server takes its daily's zone from the machine.
    inherited["PATH"] = str(path or inherited["PATH"])
    return inherited | {f"CANFIELD_{name.upper()}": str(value) for name, value in settings.items()}


def capped(files="-Sn 256"):
    """The program with 400 MiB of memory, and as few open files as a login shell may allow."""
    return ["bash", "-c", f'ulimit -d 409600 && ulimit {files} && exec "$@"', "bash", CANFIELD_RACE]


def complaint(*options, path=None, program=None, **settings):
    """The one line with which the server refuses to start."""
    variables = environment(path, **settings)
    words = ["serve", *map(str, options)]
    if program:
        setup = {"env": variables, "capture_output": True, "text": True, "timeout": 60}
        done = subprocess.run([*program, *words], **setup)
    else:
        done = _run_forked(words, variables)
    assert (done.returncode, done.stdout) == (1, "")
    [line] = done.stderr.splitlines()
    return line


async def command(*words, **options):
    """Runs a command to its end. With options, which go to ``subprocess.run``, it is no fork."""
    words = list(map(str, words))
    if not options:
        return await asyncio.to_thread(_run_forked, words, environment())
    options |= {"env": environment(), "capture_output": True, "encoding": "utf-8"}
    return await asyncio.to_thread(subprocess.run, [CANFIELD_RACE, *words], **options)


def _run_forked(words, variables):
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8") as out,
        tempfile.TemporaryFile("w+", encoding="utf-8") as err,
    ):
        fork = Fork(words, variables, out, err)
        try:
            status = fork.wait(120)
        finally:
            fork.kill()
        out.seek(0)
        err.seek(0)
        return subprocess.CompletedProcess(words, status, out.read(), err.read())


async def admin(server, *words):
    done = await command("admin", "--data-dir", server.data_dir, *words)
    return done.stdout + done.stderr


async def health_is(server, status):
    """Waits until ``/healthz`` answers with this status."""
    async with httpx.AsyncClient(timeout=30) as http:

        async def matches():
            return (await http.get(f"{server.url}/healthz")).status_code == status

        await eventually(matches)


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@contextmanager
def serving(data_dir, **settings):
    """A server that tests share. It must outlive them all, and log no traceback."""
    server = Server(data_dir, **settings).start()
    yield server
    survived = server.process.poll() is None
    server.stop()
    assert survived
    assert "Traceback" not in server.errors, server.errors


class Server:
    """It is a ``Fork``, unless a ``program`` is given.

    Only a fork can follow a ``dial``, or begin by running the Python source in ``patch``.
    """

    deals = None
    """The folder through which forks that keep no stock share the deals that they find."""

    def __init__(
        self, data_dir, *options, program=None, dial=None, patch="", path=None, **settings
    ):
        self._program, self._dial, self._patch = program, dial, patch
        test = os.environ.get("PYTEST_CURRENT_TEST", "").rpartition(" ")[0]
        shares = self.deals and "deal_stock" not in settings
        self._deals = (self.deals, sha256(test.encode()).hexdigest()) if shares else None
        self.data_dir = data_dir
        self.redis_url = settings.get("redis_url", f"unix://{data_dir}/redis.sock")
        self.port = 0
        self._options = options
        self._environment = environment(path, **settings)
        self._errors = tempfile.TemporaryFile("w+")  # noqa: SIM115

    def start(self):
        """A restart keeps the port."""
        words = ["serve", f"--port={self.port}", f"--data-dir={self.data_dir}"]
        words += map(str, self._options)
        reading, writing = os.pipe()
        self._output = os.fdopen(reading)
        with os.fdopen(writing, "w") as out:
            setup = {"env": self._environment, "stdout": out, "stderr": self._errors}
            if self._program:
                self.process = subprocess.Popen([*self._program, *words], **setup)
            else:
                self.process = Fork(
                    words, dial=self._dial, deals=self._deals, patch=self._patch, **setup
                )
        self.greeting = ""
        while "Ctrl-C" not in self.greeting:
            line = self._output.readline()
            assert line, f"The server didn't start: {self.errors}"
            self.greeting += line
        local = re.findall(
            r"(?:is|proxy) at http://(?:127\.0\.0\.1|localhost):(\d+)", self.greeting
        )
        self.port = int(local[-1])
        self.url = f"http://127.0.0.1:{self.port}"
        urlopen(f"{self.url}/healthz", timeout=60).close()
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        self.process.wait(30)
        self._output.close()

    def kill(self):
        self.stop(signal.SIGKILL)

    @property
    def log(self):
        """All that it has written to standard error."""
        descriptor = self._errors.fileno()  # A seek would move the server's place in the file.
        return os.pread(descriptor, os.fstat(descriptor).st_size, 0).decode()

    @property
    def errors(self):
        """The log, less its routine lines."""
        return "".join(line for line in self.log.splitlines(True) if '"level": "info"' not in line)

    def logged(self, event):
        lines = map(json.loads, self.log.split("\n")[:-1])
        return [line for line in lines if line["event"] == event]
