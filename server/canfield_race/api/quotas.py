"""Limits on how often an address or a player may do something, and on the data that it adds."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from ipaddress import IPv6Address, IPv6Network

import limits
from fastapi.requests import HTTPConnection
from msgspec.structs import replace

from canfield_race.api.services import App
from canfield_race.features.players import service as players
from canfield_race.features.players.visit_store import VisitStore
from canfield_race.features.records import service as records
from canfield_race.live.replica import Replica
from canfield_race.live.store import NoSuchRoom
from canfield_race.room import seating
from canfield_race.room.room import Room
from canfield_race.storage import Unavailable
from canfield_race.wire.errors import Refusal
from canfield_race.wire.from_client import ClientMessage, Ready, Start
from canfield_race.wire.lobby import RoomCodes
from canfield_race.wire.players import Player
from canfield_race.wire.text import clean_code

RENAMES_PER_MINUTE = 10
REACTIONS_PER_MINUTE = 60


async def new_player(connection: HTTPConnection, app: App) -> None:
    await _check(connection, app, "new players", app.settings.new_players_limit, spend=True)
    await small_item(connection, app)


async def new_room(connection: HTTPConnection, app: App) -> None:
    await _check(connection, app, "new rooms", app.settings.new_rooms_limit, spend=True)


async def new_secret(connection: HTTPConnection, app: App) -> None:
    await _check(connection, app, "new codes and keys", app.settings.new_players_limit, spend=True)


async def small_item(connection: HTTPConnection, app: App) -> None:
    """Count a new player, room, group, challenge or reaction against the address's data limit."""
    await _check_data(connection, app)
    await app.db.quotas.charge(address_of(connection), records.ITEM_BYTES)


async def create_room(connection: HTTPConnection, app: App, room: Room) -> RoomCodes:
    """Create a room whose rounds count against this address's data limit."""
    await _check_data(connection, app)
    size = records.ITEM_BYTES + records.size_of_recorded_moves(room)
    await app.db.quotas.charge(address_of(connection), size)
    codes = await app.rooms.create(replace(room, generation=await app.db.address.generation()))
    await VisitStore(app.db).add(room.owner, codes.code)
    await players.check_still_here(app.db, codes.code, room.owner)
    await app.db.quotas.set_charged_address(codes.code, address_of(connection))
    return codes


async def new_round(
    connection: HTTPConnection, app: App, room: Room, message: ClientMessage
) -> None:
    """If the message asks for a round, count that round against this address's data limit.

    No other message is checked, so a run that has begun can always be played and is recorded.
    """
    if isinstance(message, Start) or (isinstance(message, Ready) and message.ready):
        await _check_data(connection, app)
        if not room.open_round:
            await app.db.quotas.set_charged_address(room.code, address_of(connection))


async def new_name(player: Player, app: App) -> None:
    """A rename is written to every room that the player is in, so a loop of them is costly."""
    if await app.db.quotas.count("new names", player.id, window_s=60) > RENAMES_PER_MINUTE:
        raise Refusal(
            "rate_limited", "You have changed your name too often. Wait a minute.", case="names"
        )


async def new_reaction(connection: HTTPConnection, player: Player, app: App) -> None:
    """Each reaction is stored, and updates the open boards of the player's groups."""
    if await app.db.quotas.count("reactions", player.id, window_s=60) > REACTIONS_PER_MINUTE:
        raise Refusal(
            "rate_limited", "You have reacted too often. Wait a minute.", case="reactions"
        )
    await small_item(connection, app)


def guessed_secret(connection: HTTPConnection, app: App) -> AbstractAsyncContextManager[None]:
    rate = app.settings.failed_lookups_limit
    return _guess(connection, app, "failed sign-ins", rate, wrong="no_such_secret")


def guessed_passphrase(connection: HTTPConnection, app: App) -> AbstractAsyncContextManager[None]:
    rate = app.settings.failed_passphrases_limit
    return _guess(connection, app, "wrong passphrases", rate, wrong="not_admitted")


@asynccontextmanager
async def _guess(
    connection: HTTPConnection, app: App, what: str, rate: str, wrong: str
) -> AsyncIterator[None]:
    """Count a guess before it is tried, and take that back unless it is refused as ``wrong``.

    If guesses were counted afterwards, any number that arrived together would all be tried.
    """
    await _check(connection, app, what, rate, spend=True)
    failed = False
    try:
        yield
    except Refusal as refusal:
        failed = refusal.code == wrong
        raise
    finally:
        if not failed:
            with suppress(Unavailable):  # A right guess stands, even if it stays counted.
                window_s = limits.parse(rate).get_expiry()
                await app.db.quotas.count(what, address_of(connection), window_s, -1)


@asynccontextmanager
async def guessed_room(
    code: str, player: Player | None, connection: HTTPConnection, app: App
) -> AsyncIterator[Replica]:
    """Open a room by a code that came from outside.

    Past the limit, a correct code is refused too, or guessing would still reveal which codes exist.
    Players with a seat are exempt, so others at their address can't lock them out of a race.
    """
    quota = (connection, app, "failed look-ups", app.settings.failed_lookups_limit)
    try:
        async with app.rooms.open(clean_code(code)) as replica:
            if player is None or player.id not in replica.room.seats:
                await _check(*quota, spend=False)
            if player and player.id in replica.room.removed:  # They may just have been let back.
                seating.check_not_removed(await replica.current(), player.id)
            yield replica
    except NoSuchRoom:
        await _check(*quota, spend=True)
        raise


async def _check_data(connection: HTTPConnection, app: App) -> None:
    limit_mb = app.settings.data_limit_mb
    if await app.db.quotas.data_added(address_of(connection)) >= limit_mb * 1_000_000:
        raise Refusal(
            "rate_limited",
            f"Your address has stored its {limit_mb:g} MB of games for the day. "
            "Rounds under way still count, and you can start new ones within 24 hours.",
            case="data",
            megabytes=f"{limit_mb:g}",
        )


async def _check(
    connection: HTTPConnection, app: App, what: str, rate: str, *, spend: bool
) -> None:
    quota, address, quotas = limits.parse(rate), address_of(connection), app.db.quotas
    if spend:
        count = await quotas.count(what, address, quota.get_expiry())
    else:
        count = await quotas.counted(what, address) + 1
    if count > quota.amount:
        raise Refusal(
            "rate_limited",
            f"Too many {what} from your address. The limit is {quota}.",
            case="address",
            what=what,
            limit=quota.amount,
            seconds=quota.get_expiry(),
        )


def address_of(connection: HTTPConnection) -> str:
    host = connection.client.host if connection.client else ""
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    # One IPv6 subscriber has a whole /64.
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
