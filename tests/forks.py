"""Runs ``canfield-race`` in a fork of a process that has already imported it.

Importing takes most of a second, and the suite starts the program hundreds of times. A fork is
still a process of its own, with its own environment, output, signals and exit status.
"""

import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from types import ModuleType

from canfield_race import cli
from canfield_race.features.notifications import rules as notifications
from canfield_race.search.pool import Pool
from canfield_race.solver.grading import find_deal
from tests import timewarp

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload([__name__, "tests.warm_process"])
_reaping = threading.Lock()
"""Starting a process polls all the others, and two threads must not read one exit status."""


class Fork:
    """As much of ``subprocess.Popen`` as the tests use. Both outputs must be real files."""

    def __init__(self, words, env, stdout, stderr, dial=None, deals=None, patch=""):
        with (
            Connection(os.dup(stdout.fileno())) as out,
            Connection(os.dup(stderr.fileno())) as err,
            _reaping,
        ):
            setup = words, env, out, err, dial, deals, patch
            self._process = _context.Process(target=_run, args=setup)
            self._process.start()
        self.args, self.pid = words, self._process.pid

    def poll(self):
        with _reaping:
            return self._process.exitcode

    returncode = property(poll)

    def wait(self, timeout=None):
        if not wait([self._process.sentinel], timeout):
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run(words, env, out, err, dial, deals, patch):
    for given, descriptor in ((out, 1), (err, 2)):
        os.dup2(given.fileno(), descriptor)
        given.close()
    sys.stdin = os.fdopen(0, closefd=False)  # uvicorn tells its workers the number of this file.
    os.environ.clear()
    os.environ.update(env)
    sys.argv = ["canfield-race", *words]
    # The program's own children must neither import pytest nor report their leaks to it.
    sys.modules["__main__"] = ModuleType("__main__")
    resource_tracker._resource_tracker.__init__()
    # Such a server pushes to stand-ins, and to no real service.
    notifications.is_push_service = lambda endpoint: endpoint.startswith("http://127.0.0.1:")
    _search_at_full_priority()
    if dial:
        timewarp.follow(dial)
    if deals:
        _share_deals(*deals)
    exec(patch, {})
    cli.main()


def _search_at_full_priority():
    """The suite keeps every core busy, so a search at the lowest priority would hardly run."""
    make = Pool.__init__
    Pool.__init__ = lambda pool, workers, queue, niceness: make(pool, workers, queue, 0)


def _share_deals(folder, taker):
    """Before the solver looks for a deal, take one that it found for another test's server.

    Finding one takes half a second. No ``taker`` gets the same deal twice.
    """
    search = Pool.run

    def take(deal):
        with suppress(FileExistsError):
            deal.with_suffix(f".{taker}").touch(exist_ok=False)
            return True
        return False

    async def run(pool, job, *arguments):
        if job is not find_deal:
            return await search(pool, job, *arguments)
        grade, entropy, variant = arguments
        for deal in folder.glob(f"{variant}_{grade}_*.deal"):
            if take(deal):
                return pickle.loads(deal.read_bytes())
        found = await search(pool, job, *arguments)
        deal = folder / f"{variant}_{grade}_{entropy}.{taker}"
        deal.write_bytes(pickle.dumps(found))
        deal.with_suffix(".deal").hardlink_to(deal)
        return found

    Pool.run = run
