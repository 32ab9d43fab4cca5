"""Who is asking, and from which page."""

from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends
from fastapi.requests import HTTPConnection

from canfield_race.api import cookies
from canfield_race.api.services import App
from canfield_race.features.players import service as players
from canfield_race.wire.errors import Refusal
from canfield_race.wire.http import Player

NOBODY = "nobody"
"""What a page sends as its player's id when it is showing no player."""


async def login_of(connection: HTTPConnection, app: App) -> players.Login | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return await players.login(app.db, token.strip())
    return next(iter((await cookies.known(connection, app)).values()), None)


Login = Annotated[players.Login | None, Depends(login_of)]


async def visitor(connection: HTTPConnection, app: App) -> Player | None:
    login = await login_of(connection, app)
    _check_named_player(connection, login)
    return login and players.admit(login.account)


Visitor = Annotated[Player | None, Depends(visitor)]


async def check_replaced_player(connection: HTTPConnection, login: Login) -> None:
    """A page may replace the browser's player only if it is showing that player."""
    if login:
        _check_named_player(connection, login)


def _check_named_player(connection: HTTPConnection, login: players.Login | None) -> None:
    """Refuses a request from a page that shows another player than the cookie stands for.

    Tabs share their cookies, so each page names its player in a header. Links and sockets can't set
    headers, and use the query instead. Programs need not name a player.
    """
    named = connection.headers.get("canfield-player") or connection.query_params.get("player")
    if named and named != (login.account.player.id if login else NOBODY):
        raise Refusal("wrong_player", "This browser's player has changed, so nothing was done.")


async def require(player: Visitor) -> Player:
    if player is None:
        raise Refusal(
            "unknown_player", "This needs a player. POST /api/players makes one.", case="request"
        )
    return player


Caller = Annotated[Player, Depends(require)]


async def _device(login: Login) -> str:
    if login is None:
        raise Refusal("unknown_player", "This device is not signed in.", case="device")
    return login.device


CallingDevice = Annotated[str, Depends(_device)]
"""The fingerprint of the caller's token."""


async def check_origin(connection: HTTPConnection, app: App) -> None:
    """Another site's page must not act with a player's cookie. Programs send no Origin."""
    origin = connection.headers.get("origin", "").lower()
    if not origin:
        return
    if public_url := app.settings.public_url:
        if origin != public_url:
            raise Refusal(
                "wrong_origin",
                f"This server's address is {public_url}. Open it there.",
                case="public_url",
                url=public_url,
            )
    elif origin.partition("://")[2] != urlsplit(str(connection.url)).netloc.lower():
        raise Refusal(
            "wrong_origin",
            "This page's address is not the server's. Behind a proxy or tunnel, set --public-url.",
            case="unknown_address",
        )
