"""Starting up: the port, then Redis, then the application."""

import logging
import signal
import socket
from contextlib import ExitStack, suppress
from typing import Any

import click
import ifaddr
import segno
import uvicorn
from pydantic import ValidationError

from canfield_race.api.app import create_app
from canfield_race.cli import network
from canfield_race.settings import Settings
from canfield_race.store.preflight import CannotStart, check_redis
from canfield_race.store.private_redis import private_redis
from canfield_race.wire import limits
from canfield_race.wire.errors import explain


def launch(options: dict[str, Any]) -> None:
    try:
        settings = Settings(**options)
    except ValidationError as error:
        raise click.ClickException(explain(error.errors())) from None
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Unwind as for Ctrl-C.
    try:
        with ExitStack() as stack, suppress(KeyboardInterrupt):
            host = settings.host or ("0.0.0.0" if settings.lan else "127.0.0.1")
            listener = stack.enter_context(network.listen(host, settings.port))
            port = listener.getsockname()[1]
            base_url = settings.public_url or (_lan_url(host, port) if settings.lan else None)
            if settings.redis_url:
                redis_url = settings.redis_url.get_secret_value()
            else:
                redis_url = stack.enter_context(private_redis(settings.data_dir))
            check_redis(redis_url)
            local_host = "localhost" if host in network.EVERYWHERE else host
            _greet(settings, network.url(local_host, port), base_url)
            _run(create_app(settings, redis_url, base_url), listener)
    except CannotStart as error:
        raise click.ClickException(str(error)) from None


def _lan_url(host: str, port: int) -> str:
    if host in network.EVERYWHERE:
        host = network.lan_address(list(ifaddr.get_adapters()))
    return network.url(host, port)


def _greet(settings: Settings, local_url: str, base_url: str | None) -> None:
    click.echo(f"Canfield Race is at {settings.public_url or local_url}")
    if settings.public_url:
        click.echo(f"Point your tunnel or proxy at {local_url}")
    if not settings.redis_url:
        click.echo(f"Its data is in {settings.data_dir}")
    if settings.lan:
        click.echo(f"Friends on your network can open {base_url} or scan this:")
        segno.make(base_url or local_url, micro=False).terminal(compact=True)
    click.echo("Press Ctrl-C to stop.")


def _run(app: Any, listener: socket.socket) -> None:
    config = uvicorn.Config(
        app,
        ws="websockets-sansio",
        ws_max_size=limits.FRAME_BYTES,
        ws_per_message_deflate=False,  # It would more than double each socket's memory.
        timeout_graceful_shutdown=3,
        log_level="warning",
        access_log=False,  # Paths hold invitations.
        server_header=False,
    )
    uvicorn.Server(config).run([listener])
