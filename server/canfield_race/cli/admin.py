"""``canfield-race admin``"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import TypeVar

import click
from pydantic import ValidationError

from canfield_race.cli.options import data_options, load_settings, with_database
from canfield_race.features import moderation
from canfield_race.features.players import service as players
from canfield_race.features.players.rules import is_called
from canfield_race.features.players.store import PlayerStore
from canfield_race.live.rooms import Rooms
from canfield_race.maintenance.rooms import open_rooms
from canfield_race.storage import Database
from canfield_race.wire.errors import explain
from canfield_race.wire.moderation import PlayerFacts
from canfield_race.wire.players import NewName
from canfield_race.wire.text import clean_code, clean_id

T = TypeVar("T")


@click.group()
@data_options
def admin() -> None:
    """Moderate players, whether or not the server is running.

    PLAYER is an id from `find`, or a name that only one player has.
    """


@admin.command()
@click.argument("text", nargs=-1, required=True)
@data_options
def find(text: tuple[str, ...]) -> None:
    """List the players who have TEXT in their name, or as their tag."""

    async def listed(db: Database) -> str:
        return await _listing(db, [each.id for each in await players.find(db, " ".join(text))])

    click.echo(with_database(listed) or "Nobody matches.")


@admin.command()
@click.argument("player")
@click.option("--undo", is_flag=True, help="Make them an ordinary player again.")
@data_options
def grant(player: str, undo: bool) -> None:
    """Make PLAYER an admin, who can look after the server at /admin."""
    _with_player(player, lambda db, _, id: moderation.set_admin(db, None, id, not undo))
    click.echo("They are no longer an admin." if undo else "They are an admin, at /admin.")


@admin.command()
@click.argument("player")
@click.argument("words", metavar="NAME", nargs=-1, required=True)
@click.option("--free", is_flag=True, help="Let them change it again.")
@data_options
def rename(player: str, words: tuple[str, ...], free: bool) -> None:
    """Rename PLAYER, in their past rounds too. They can't change it back."""
    try:
        name = NewName(name=" ".join(words)).name
    except ValidationError as error:
        raise click.BadParameter(explain(error.errors()), param_hint="NAME") from None
    _with_player(
        player, lambda db, rooms, id: moderation.rename(db, rooms, None, id, name, keep=not free)
    )
    click.echo(f"They are now {name}.")


@admin.command()
@click.argument("player")
@click.option("--undo", is_flag=True, help="Lift the ban.")
@data_options
def ban(player: str, undo: bool) -> None:
    """Shut PLAYER out, and take them off every leaderboard."""
    _with_player(player, lambda db, rooms, id: moderation.set_banned(db, rooms, None, id, not undo))
    click.echo("The ban is lifted." if undo else "They are banned.")


@admin.command()
@click.argument("player")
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
    _with_player(
        player, lambda db, rooms, id: moderation.set_struck(db, rooms, None, id, which, not undo)
    )
    click.echo("The result counts again." if undo else "The result is struck.")


@admin.command()
@click.argument("player")
@click.option("--public-url", metavar="URL", help="The link's address.  [default: the server's]")
@data_options
def link(player: str, public_url: str | None) -> None:
    """Print a link that signs PLAYER in, for someone who has lost every other way back."""
    given = load_settings({"public_url": public_url}).public_url

    async def make(db: Database, _rooms: Rooms, player_id: str) -> str:
        address = given or await db.address.last()
        if address is None:
            raise click.ClickException("The server's address is not known. Add --public-url.")
        return f"{address}/link#{await moderation.sign_in_code(db, None, player_id)}"

    click.echo(_with_player(player, make))
    click.echo("It works once, within a day. Whoever opens it becomes that player.", err=True)


@admin.command()
@click.argument("player")
@click.argument("into")
@data_options
def merge(player: str, into: str) -> None:
    """Give all of PLAYER's results, groups and devices to INTO. In a terminal, it asks first."""

    async def ask_and_merge(db: Database, rooms: Rooms, old: str) -> None:
        new = await _id_of(db, into)
        click.echo(f"Goes:  {await _listing(db, [old])}\nStays: {await _listing(db, [new])}")
        if sys.stdin.isatty():
            await asyncio.to_thread(click.confirm, "This can't be undone. Merge?", abort=True)
        await moderation.merge(db, rooms, None, old, new)

    _with_player(player, ask_and_merge)
    click.echo("They are now one player.")


def _with_player(typed: str, act: Callable[[Database, Rooms, str], Awaitable[T]]) -> T:
    async def find_and_act(db: Database) -> T:
        with open_rooms(db) as rooms:
            return await act(db, rooms, await _id_of(db, typed))

    return with_database(find_and_act)


async def _id_of(db: Database, typed: str) -> str:
    """A name counts only whole, and among namesakes nothing is guessed."""
    if await PlayerStore(db).get(id := await PlayerStore(db).current_id(clean_id(typed))):
        return id
    ids = [
        each.id for each in await players.find(db, typed) if is_called(typed, each.id, each.name)
    ]
    if not ids:
        raise click.ClickException("There is no such player.")
    if len(ids) > 1:
        listing = await _listing(db, ids)
        raise click.ClickException(f"{len(ids)} players have that name. Give an id:\n{listing}")
    return ids[0]


async def _listing(db: Database, player_ids: list[str]) -> str:
    return "\n".join(map(_row, await moderation.facts_of(db, player_ids)))


def _row(who: PlayerFacts) -> str:
    came = who.arrival
    notes = (
        came and f"came {_time(came.at)}",
        came and came.inviter and f"invited by {came.inviter.name}",
        who.seen and f"last seen {_time(who.seen)}",
        f"results: {who.results}",
        who.groups and "groups: " + ", ".join(group.name for group in who.groups),
        who.devices and "devices: " + ", ".join(device.name for device in who.devices),
    )
    marks = "  (admin)" * who.admin + "  (banned)" * who.banned
    return f"{who.player}  {who.name}{marks}  " + "; ".join(str(note) for note in notes if note)


def _time(at: int) -> str:
    return f"{datetime.fromtimestamp(at / 1000).astimezone():%Y-%m-%d %H:%M}"
