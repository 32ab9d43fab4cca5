"""Starting up: the port, then Redis, then the application."""

import logging
import signal
import socket
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from importlib.metadata import version

import click
import ifaddr
import segno
import uvicorn
from starlette.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from canfield_race.api import protocols
from canfield_race.api.app import create_app
from canfield_race.api.connection_limits import allow_more_open_files
from canfield_race.cli import logs, network
from canfield_race.cli.metrics_port import serving_metrics
from canfield_race.cli.options import reach_redis
from canfield_race.search.worker import end_with_parent
from canfield_race.settings import Settings
from canfield_race.wire import limits

log = logging.getLogger(__name__)

ACCEPTS_PER_TURN = 32
"""How many connections a process takes in during one turn of its event loop.

uvloop accepts only one a turn from each listening socket. On a busy server that is too few for a
crowd that is reconnecting, so it is given this many copies of the socket. The rest of the crowd
waits in the kernel's queue, which bounds the joins that compete with moves.
"""


def launch(settings: Settings) -> None:
    logs.configure(settings.log_level)
    allow_more_open_files()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Unwind as for Ctrl-C.
    host = settings.host or ("0.0.0.0" if settings.lan else "127.0.0.1")
    with suppress(KeyboardInterrupt), network.listen(host, settings.port) as listener:
        port = listener.getsockname()[1]
        local_url = network.url("localhost" if host in network.EVERYWHERE else host, port)
        base_url = settings.public_url or (_lan_url(host, port) if settings.lan else None)
        with (
            serving_metrics(settings) as metrics_port,
            reach_redis(settings, "serve") as redis_url,
        ):
            facts = {"port": port, "metrics_port": metrics_port, "workers": settings.workers}
            log.info("Started", extra={"version": version("canfield-race"), **facts})
            _greet(settings, local_url, base_url)
            _run(partial(_worker_app, settings, redis_url, base_url), listener, settings)
    log.info("Stopped")


def _lan_url(host: str, port: int) -> str:
    if host in network.EVERYWHERE:
        host = network.lan_address(list(ifaddr.get_adapters()))
    return network.url(host, port)


def _greet(settings: Settings, local_url: str, base_url: str | None) -> None:
    click.echo(f"Canfield Race is at {settings.public_url or local_url}")
    if settings.public_url:
        click.echo(f"Point your tunnel or proxy at {local_url}")
    if settings.passphrase:
        click.echo("It is private: a new player needs the passphrase or an invitation.")
    if not settings.redis_url:
        click.echo(f"Its data is in {settings.data_dir}")
    if settings.lan:
        click.echo(f"Friends on your network can open {base_url} or scan this:")
        segno.make(base_url or local_url, micro=False).terminal(compact=True)
    click.echo("Press Ctrl-C to stop.")


def _worker_app(settings: Settings, redis_url: str, base_url: str | None) -> ASGIApp:
    logs.configure(settings.log_level)
    end_with_parent()
    return create_app(settings, redis_url, base_url)


def _run(app: Callable[[], ASGIApp], listener: socket.socket, settings: Settings) -> None:
    config = uvicorn.Config(
        app,
        factory=True,
        workers=settings.workers,
        http=protocols.Http,
        ws=protocols.WebSockets,
        backlog=limits.HTTP_CONNECTIONS,
        ws_max_size=limits.FRAME_BYTES,
        ws_per_message_deflate=False,  # It would more than double each socket's memory.
        # A dead link is noticed within 18 s, in time to call off a 20 s idle countdown.
        ws_ping_interval=5,
        ws_ping_timeout=8,
        limit_connection_max_age=protocols.REUSE_S,
        timeout_graceful_shutdown=protocols.LINGER_S + 3,
        proxy_headers=bool(settings.proxies),
        forwarded_allow_ips=settings.proxies,
        log_config=None,
        log_level="warning",
        access_log=False,  # Paths hold room codes and invitations, which must not be logged.
        server_header=False,
    )
    with ExitStack() as stack:
        copies = [stack.enter_context(listener.dup()) for _ in range(ACCEPTS_PER_TURN - 1)]
        if settings.workers == 1:
            uvicorn.Server(config).run([listener, *copies])
        else:
            Multiprocess(config, [listener, *copies]).run()
