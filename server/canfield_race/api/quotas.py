"""The per-address limits."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from ipaddress import IPv6Address, IPv6Network

import limits
from fastapi.requests import HTTPConnection

from canfield_race.api.services import App
from canfield_race.wire.errors import Refusal


async def new_player(connection: HTTPConnection, app: App) -> None:
    await _check(connection, app, "new players", app.settings.new_players_limit, spend=True)


async def new_room(connection: HTTPConnection, app: App) -> None:
    await _check(connection, app, "new rooms", app.settings.new_rooms_limit, spend=True)


@asynccontextmanager
async def looking_up(connection: HTTPConnection, app: App) -> AsyncIterator[None]:
    """Around anything that tells whether a room code exists.

    Past the limit a right guess is refused like a wrong one, or it would still stand out.
    """
    quota = (connection, app, "failed look-ups", app.settings.failed_lookups_limit)
    await _check(*quota, spend=False)
    try:
        yield
    except Refusal as refusal:
        if refusal.code == "no_such_room":
            await _check(*quota, spend=True)
        raise


async def _check(connection: HTTPConnection, app: App, what: str, rate: str, *, spend: bool) -> None:
    quota = limits.parse(rate)
    if not await app.store.quotas.allows(quota, what, _address(connection), spend=spend):
        raise Refusal("rate_limited", f"Too many {what} from your address. The limit is {quota}.")


def _address(connection: HTTPConnection) -> str:
    host = connection.client.host if connection.client else ""
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    # One IPv6 subscriber has a whole /64.
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
