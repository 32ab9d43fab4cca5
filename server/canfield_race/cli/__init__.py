"""The ``canfield-race`` command."""

import click

from canfield_race.cli.admin import admin
from canfield_race.cli.backup import backup, restore
from canfield_race.cli.deal import deal
from canfield_race.cli.serve import serve
from canfield_race.cli.solve import solve
from canfield_race.cli.verify import verify


@click.group(commands=[serve, deal, solve, verify, admin, backup, restore])
@click.version_option(package_name="canfield-race")
def main() -> None:
    """A real-time race server for Canfield solitaire."""
