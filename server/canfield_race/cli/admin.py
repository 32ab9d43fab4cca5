"""``canfield-race admin``"""

from collections.abc import Awaitable, Callable

import click
from pydantic import ValidationError

from canfield_race.cli.options import data_options, load_settings, with_database
from canfield_race.features import accounts
from canfield_race.features.players import service as players
from canfield_race.live.rooms import Rooms
from canfield_race.maintenance.rooms import open_rooms
from canfield_race.storage import Database
from canfield_race.wire.errors import explain
from canfield_race.wire.players import NewName
from canfield_race.wire.text import clean_code, clean_id


def _id(_context: click.Context, _parameter: click.Parameter, text: str) -> str:
    return clean_id(text)


_player = click.argument("player", callback=_id)


@click.group()
@data_options
def admin() -> None:
    """Moderate players, whether or not the server is running. PLAYER is an id: see `find`."""


@admin.command()
@click.argument("text", nargs=-1, required=True)
@data_options
def find(text: tuple[str, ...]) -> None:
    """List the players whose name contains TEXT, or whose id or tag starts with it."""
    found = with_database(lambda db: players.find(db, " ".join(text)))
    rows = (f"{id}  {person.name}{'  (banned)' * person.banned}" for id, person in found.items())
    click.echo("\n".join(sorted(rows)) or "Nobody matches.")


@admin.command()
@_player
@click.argument("words", metavar="NAME", nargs=-1, required=True)
@data_options
def rename(player: str, words: tuple[str, ...]) -> None:
    """Rename PLAYER, in their past rounds too."""
    try:
        name = NewName(name=" ".join(words)).name
    except ValidationError as error:
        raise click.BadParameter(explain(error.errors()), param_hint="NAME") from None
    _with_rooms(lambda db, rooms: accounts.impose_name(db, rooms, player, name))
    click.echo(f"They are now {name}.")


@admin.command()
@_player
@click.option("--undo", is_flag=True, help="Lift the ban.")
@data_options
def ban(player: str, undo: bool) -> None:
    """Shut PLAYER out, and take them off every leaderboard."""
    _with_rooms(lambda db, rooms: accounts.set_banned(db, rooms, player, not undo))
    click.echo("The ban is lifted." if undo else "They are banned.")


@admin.command()
@_player
@click.argument("result")
@click.option("--undo", is_flag=True, help="Let the result count again.")
@data_options
def strike(player: str, result: str, undo: bool) -> None:
    """Take one of PLAYER's results off the leaderboards and out of their profile's figures.

    RESULT is a daily's date, such as 2026-12-31, or a replay's link or id.
    """
    which = clean_id(result)
    if len(which) != len("2026-12-31"):
        which = clean_code(which).lower()
    _with_rooms(lambda db, rooms: accounts.set_struck(db, rooms, player, which, not undo))
    click.echo("The result counts again." if undo else "The result is struck.")


@admin.command()
@_player
@click.option("--public-url", metavar="URL", help="The link's address.  [default: the server's]")
@data_options
def link(player: str, public_url: str | None) -> None:
    """Print a link that signs PLAYER in, for someone who has lost every other way back."""
    given = load_settings({"public_url": public_url}).public_url

    async def make(db: Database) -> str:
        address = given or await db.address.last()
        if address is None:
            raise click.ClickException("The server's address is not known. Add --public-url.")
        return f"{address}/link#{await players.sign_in_code(db, player)}"

    click.echo(with_database(make))
    click.echo("It works once, within a day. Whoever opens it becomes that player.", err=True)


def _with_rooms(act: Callable[[Database, Rooms], Awaitable[None]]) -> None:
    async def open_and_act(db: Database) -> None:
        # A backup could catch a result that is struck in a profile and still on a board.
        async with db.journal.held():
            with open_rooms(db) as rooms:
                await act(db, rooms)

    with_database(open_and_act)
