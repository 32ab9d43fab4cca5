"""``canfield-race backup`` and ``restore``"""

from contextlib import ExitStack
from pathlib import Path
from typing import IO

import click

from canfield_race.cli.options import data_options, with_database
from canfield_race.maintenance import restore as restoring
from canfield_race.maintenance.backup import Inconsistent, back_up
from canfield_race.maintenance.backup_file import BadBackup, reading
from canfield_race.storage import Database


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_options
def backup(file: Path) -> None:
    """Copy all the data to FILE, whether or not the server is running.

    It is gzipped if its name ends in .gz.
    Keep it private: it holds invitations and deals that are still secret.
    """
    if str(file) == "-" or (file.exists() and not file.is_file()):
        raise click.BadParameter("it must be a regular file.", param_hint="FILE")
    try:
        count = with_database(lambda db: back_up(db, file.resolve()), "read")
    except OSError as error:
        raise click.ClickException(f"Can't write {file}: {error.strerror}.") from None
    except Inconsistent as problem:
        raise click.ClickException(f"Nothing was saved. {problem}") from None
    click.echo(f"Saved {count:,} keys to {file}.")


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--replace", is_flag=True, help="Discard the data that is there.")
@data_options
def restore(file: IO[bytes], replace: bool) -> None:
    """Load a backup from FILE, gzipped or not, or with - from standard input.

    Rounds that were open are closed and recorded, and prepared deals are discarded.
    Deletions, merges, bans, strikes and sign-outs since the backup stay in force.
    """

    async def load(db: Database) -> int:
        if not replace and await restoring.is_in_use(db):
            raise click.ClickException(
                "There is data here already. Add --replace to discard it for the backup's."
            )
        return await restoring.restore(db, plan)

    with ExitStack() as stack:
        try:
            plan = restoring.Plan(stack.enter_context(reading(file)))
        except BadBackup as problem:
            raise click.ClickException(f"{problem} Nothing was changed.") from None
        count = with_database(load, "restore")
    click.echo(f"Restored {count:,} keys. Open rounds closed: {plan.open_rounds:,}.")
