"""What the commands that touch the server's data have in common."""

import asyncio
import os
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from difflib import get_close_matches
from functools import partial
from typing import Any, Literal, TypeAlias, TypeVar

import click
from pydantic import ValidationError

from canfield_race.maintenance.automatic import back_up_and_migrate
from canfield_race.settings import ServerSettings
from canfield_race.storage import Database, Unavailable, open_database
from canfield_race.storage.preflight import CannotStart, check_redis, check_writable
from canfield_race.wire.errors import Refusal, explain

F = TypeVar("F", bound=Callable[..., Any])

T = TypeVar("T")

Use: TypeAlias = Literal["serve", "restore", "change", "read"]
"""What a command does with the data. Reading works even where nothing can be stored."""


def data_options(command: F) -> F:
    """Add the options that name the store. The command gets them from ``named_store``."""
    option = partial(click.option, expose_value=False, callback=_note_store)
    folder = option(
        "--data-dir", metavar="FOLDER", help="Where the private Redis keeps everything."
    )
    url = option("--redis-url", metavar="URL", help="Use this Redis instead of a private one.")
    backups = option(
        "--backup-dir",
        metavar="FOLDER",
        help="Where automatic backups go, or none.  [default: backups in the data folder]",
    )
    return folder(url(backups(command)))


def _note_store(context: click.Context, option: click.Parameter, value: str | None) -> None:
    if value is not None:
        context.meta.setdefault(__name__, {})[option.name] = value


def named_store() -> dict[str, str]:
    """The options that name the store, whether they came before a subcommand or after it."""
    return dict(click.get_current_context().meta.get(__name__, {}))


def load_data_settings(options: dict[str, Any]) -> ServerSettings:
    """For a command on the data. It must never act on one store when it was told of another."""
    settings = load_settings(options)
    if options.get("data_dir") and settings.redis_url:
        raise click.ClickException(
            "--data-dir names one store, and --redis-url or CANFIELD_REDIS_URL another. "
            "Give only one of them."
        )
    return settings


def load_settings(options: dict[str, Any]) -> ServerSettings:
    if sys.platform == "win32":
        raise click.ClickException("The server doesn't run on native Windows. Use WSL or Docker.")
    _check_variables()
    try:
        return ServerSettings(
            **{name: value for name, value in options.items() if value is not None}
        )
    except ValidationError as error:
        raise click.ClickException(explain(error.errors())) from None


def _check_variables() -> None:
    """A misspelt variable is refused. Any other may be another program's, so it is only named."""
    for variable in os.environ:
        name = variable.lower().removeprefix("canfield_")
        if name == variable.lower() or name in ServerSettings.model_fields:
            continue
        if meant := get_close_matches(name, ServerSettings.model_fields, n=1, cutoff=0.8):
            raise click.ClickException(
                f"{variable} is not a setting. Did you mean CANFIELD_{meant[0].upper()}?"
            )
        click.echo(f"{variable} is not a setting, and has no effect.", err=True)


@contextmanager
def reach_redis(settings: ServerSettings, use: Use) -> Iterator[str]:
    """Yields the URL of a Redis that passed the checks, and whose data is up to date.

    Every command but ``serve`` may borrow the private Redis of a running server.
    """
    # Windows can't import this, and must get far enough to tell the user to use WSL.
    from canfield_race.storage import private_redis

    reach: AbstractContextManager[str]
    try:
        if settings.redis_url:
            reach = nullcontext(settings.redis_url.get_secret_value())
        elif use == "serve":
            reach = private_redis.run(settings.data_dir)
        else:
            reach = private_redis.borrow_or_run(settings.data_dir, create=use == "restore")
        with reach as url:
            asyncio.run(check_redis(url, to_restore=use == "restore"))
            if use != "read":
                asyncio.run(check_writable(url, settings.private_folder))
            asyncio.run(back_up_and_migrate(url, settings.backup_folder, settings.private_folder))
            yield url
    except CannotStart as error:
        raise click.ClickException(str(error)) from None
    except Unavailable as failure:
        raise click.ClickException(str(failure.fault)) from None


def with_database(act: Callable[[Database], Awaitable[T]], use: Use = "change") -> T:
    """Act on the store that the command line or the environment names."""
    settings = load_data_settings(named_store())

    async def connect_and_act(url: str) -> T:
        async with open_database(url, settings.private_folder) as db:
            return await act(db)

    try:
        with reach_redis(settings, use) as url:
            return asyncio.run(connect_and_act(url))
    except Refusal as refusal:
        raise click.ClickException(refusal.message) from None
