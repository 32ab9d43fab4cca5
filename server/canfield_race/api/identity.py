"""Who is asking, and from which page."""

from datetime import timedelta
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, Request, Response
from fastapi.requests import HTTPConnection

from canfield_race.api.services import App
from canfield_race.community.players import identify
from canfield_race.wire.errors import Refusal
from canfield_race.wire.http import Player

COOKIE = "canfield_token"
COOKIE_LIFETIME = timedelta(days=400)
"""The longest that browsers allow."""


def token_of(connection: HTTPConnection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else connection.cookies.get(COOKIE, "")


async def visitor(connection: HTTPConnection, app: App) -> Player | None:
    token = token_of(connection)
    return await identify(app.store, token) if token else None


Visitor = Annotated[Player | None, Depends(visitor)]


async def require(player: Visitor) -> Player:
    if player is None:
        raise Refusal("unknown_player", "This needs a player. POST /api/players makes one.")
    return player


Caller = Annotated[Player, Depends(require)]


def set_cookie(response: Response, token: str, request: Request, app: App) -> None:
    address = app.settings.public_url or str(request.url)
    response.set_cookie(
        COOKIE,
        token,
        max_age=int(COOKIE_LIFETIME.total_seconds()),
        httponly=True,
        samesite="lax",
        secure=address.startswith("https:"),
    )


async def check_origin(connection: HTTPConnection, app: App) -> None:
    """Another site's page must not act with a player's cookie. Programs send no Origin."""
    origin = connection.headers.get("origin", "").lower()
    if not origin:
        return
    if public_url := app.settings.public_url:
        if origin != public_url:
            raise Refusal("wrong_origin", f"This server's address is {public_url}. Open it there.")
    elif origin.partition("://")[2] != urlsplit(str(connection.url)).netloc.lower():
        raise Refusal(
            "wrong_origin",
            "This page's address is not the server's. Behind a proxy or tunnel, set --public-url.",
        )
