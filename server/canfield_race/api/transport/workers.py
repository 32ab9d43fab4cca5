"""Running the application under uvicorn, in this process or in several."""

import logging
import socket
from collections.abc import Callable
from contextlib import ExitStack

import click
import uvicorn
from starlette.types import ASGIApp
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from canfield_race.api.transport.http_connection import REUSE_S, HttpConnection
from canfield_race.api.transport.socket_connection import LINGER_S, SocketConnection
from canfield_race.settings import ServerSettings
from canfield_race.wire import limits

log = logging.getLogger(__name__)

ACCEPTS_PER_TURN = 32
"""How many connections a process takes in during one turn of its event loop.

uvloop accepts only one a turn from each listening socket. On a busy server that is too few for a
crowd that is reconnecting, so it is given this many copies of the socket. The rest of the crowd
waits in the kernel's queue, which bounds the joins that compete with moves.
"""

WORKER_SILENCE_S = 20
"""How long a worker may leave its supervisor unanswered before it is replaced."""


def run(app: Callable[[], ASGIApp], listener: socket.socket, settings: ServerSettings) -> None:
    config = configure(app, settings)
    with ExitStack() as stack:
        copies = [stack.enter_context(listener.dup()) for _ in range(ACCEPTS_PER_TURN - 1)]
        if settings.workers == 1:
            uvicorn.Server(config).run([listener, *copies])
        else:
            _Supervisor(config, [listener, *copies]).run()


def configure(app: Callable[[], ASGIApp], settings: ServerSettings) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        factory=True,
        workers=settings.workers,
        http=HttpConnection,
        ws=SocketConnection,
        backlog=limits.HTTP_CONNECTIONS,
        ws_max_size=limits.FRAME_BYTES,
        ws_per_message_deflate=False,  # It would more than double each socket's memory.
        # A dead link is noticed within 18 s, in time to call off a 20 s idle countdown.
        ws_ping_interval=5,
        ws_ping_timeout=8,
        limit_connection_max_age=REUSE_S,
        timeout_keep_alive=limits.HTTP_IDLE_S,
        timeout_graceful_shutdown=LINGER_S + 3,
        # A worker can't answer while it imports, which on a slow machine outlasts the default.
        timeout_worker_healthcheck=WORKER_SILENCE_S,
        proxy_headers=bool(settings.proxies),
        forwarded_allow_ips=settings.proxies,
        log_config=None,
        log_level="warning",
        access_log=False,  # Paths hold room codes and invitations, which must not be logged.
        server_header=False,
    )


class _Supervisor(Multiprocess):
    """uvicorn's own replaces a dead worker in silence, and exits with 0 when it gives up."""

    def run(self) -> None:
        super().run()
        if any(worker.exitcode == STARTUP_FAILURE for worker in self.processes):
            raise click.ClickException("A worker failed to start. The log above says why.")

    def keep_subprocess_alive(self) -> None:
        before = list(self.processes)
        for worker in before:
            # While this process also holds the worker's end, a dead worker seems merely silent.
            worker.child_conn.close()
        super().keep_subprocess_alive()
        for worker in before:
            if worker not in self.processes:
                log.error("A worker died, and was replaced", extra={"status": worker.exitcode})

    def terminate_all(self) -> None:
        """A worker that is waiting for Redis has no clients, and would not hear the signal."""
        for worker in self.processes:
            if worker.exitcode is None and not worker.is_ready(timeout=2):
                worker.kill()
            else:
                worker.terminate()
