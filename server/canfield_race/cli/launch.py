"""Starting up: the port, then Redis, then the application."""

import asyncio
import logging
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from importlib.metadata import version

import click
import ifaddr
import segno

from canfield_race.api.app import create_app
from canfield_race.api.transport import workers
from canfield_race.api.transport.connection_limits import allow_more_open_files
from canfield_race.cli import address, logs, ports
from canfield_race.cli.options import reach_redis
from canfield_race.features.admin.service import offer_first
from canfield_race.search.process import end_with_parent
from canfield_race.settings import ServerSettings
from canfield_race.storage import compaction, open_database
from canfield_race.storage.connections import location

log = logging.getLogger(__name__)


def launch(settings: ServerSettings) -> None:
    logs.configure(settings.log_level)
    allow_more_open_files()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Unwind as for Ctrl-C.
    host = settings.host or ("0.0.0.0" if settings.lan else "127.0.0.1")
    with suppress(KeyboardInterrupt), ports.listen(host, settings.port) as listener:
        port = listener.getsockname()[1]
        local_url = ports.url("localhost" if host in ports.EVERYWHERE else host, port)
        base_url = settings.public_url or (_lan_url(host, port) if settings.lan else None)
        with (
            ports.serving_metrics(settings) as metrics_port,
            reach_redis(settings, "serve") as redis_url,
            compaction.running(redis_url, settings.private_folder),
        ):
            news = asyncio.run(address.remember(redis_url, base_url or local_url, settings))
            secret = asyncio.run(_offer_first_admin(redis_url))
            facts = {"port": port, "metrics_port": metrics_port, "workers": settings.workers}
            log.info("Started", extra={"version": version("canfield-race"), **facts})
            _greet(settings, local_url, base_url, news, secret)
            workers.run(partial(_worker_app, settings, redis_url, base_url), listener, settings)
    log.info("Stopped")


async def _offer_first_admin(redis_url: str) -> str | None:
    async with open_database(redis_url) as db:
        return await offer_first(db)


def _lan_url(host: str, port: int) -> str:
    if host in ports.EVERYWHERE:
        host = ports.lan_address(list(ifaddr.get_adapters()))
    return ports.url(host, port)


def _greet(
    settings: ServerSettings,
    local_url: str,
    base_url: str | None,
    news: str | None,
    secret: str | None,
) -> None:
    click.echo(f"Canfield Race is at {settings.public_url or local_url}")
    if settings.public_url:
        click.echo(f"Point your tunnel or proxy at {local_url}")
    if settings.passphrase:
        click.echo("It is private: a new player needs the passphrase or an invitation.")
    if settings.redis_url:
        click.echo(f"Its data is in the Redis at {location(settings.redis_url.get_secret_value())}")
    else:
        click.echo(f"Its data is in {settings.data_dir}")
    if settings.backup_folder:
        click.echo(f"Its backups go to {settings.backup_folder}")
    else:
        click.echo("It makes no backups. For daily ones, give --backup-dir a folder.")
    if settings.lan:
        click.echo(f"Friends on your network can open {base_url} or scan this:")
        segno.make(base_url or local_url, micro=False).terminal(compact=True)
    if secret:
        click.echo("It has no admin. To become one, open this link, and share it with nobody:")
        click.echo(f"  {base_url or local_url}/first-admin#{secret}")
    if news:
        click.echo(f"\n{news}\n")
    click.echo("Press Ctrl-C to stop.")


def _worker_app(
    settings: ServerSettings, redis_url: str, base_url: str | None
) -> Callable[..., Awaitable[None]]:
    logs.configure(settings.log_level)
    end_with_parent()
    return create_app(settings, redis_url, base_url)
