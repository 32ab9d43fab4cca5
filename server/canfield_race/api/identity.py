"""Who is asking, and from which page. Programs send their token in a header, browsers in a cookie.

A browser sends a host's cookies to all of its ports, and so to every server there. Each token
therefore has a cookie of its own name, and a server changes only those whose tokens it knows.
"""

from datetime import timedelta
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, Request, Response
from fastapi.requests import HTTPConnection

from canfield_race.api.services import App, Services
from canfield_race.features.notifications import service as notifications
from canfield_race.features.players import service as players
from canfield_race.features.players.store import fingerprint
from canfield_race.wire.errors import Refusal
from canfield_race.wire.players import Player

NOBODY = "nobody"
"""What a page sends as its player's id when it is showing no player."""
COOKIE_PREFIX = "canfield_token"
COOKIE_LIFETIME = timedelta(days=400)
"""The longest that browsers allow."""
MOST_COOKIES = 50
"""How many of a request's cookies are looked up."""


async def login_of(connection: HTTPConnection, app: App) -> players.Login | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        login = await players.login(app.db, token.strip())
    else:
        login = next(iter((await known_cookies(connection, app)).values()), None)
    if login:
        await notifications.note_look(app.db, login.account)
    return login


CallingLogin = Annotated[players.Login | None, Depends(login_of)]


async def visitor(connection: HTTPConnection, app: App) -> Player | None:
    login = await login_of(connection, app)
    _check_named_player(connection, login)
    return login and players.admit(login.account)


Visitor = Annotated[Player | None, Depends(visitor)]


async def check_replaced_player(connection: HTTPConnection, login: CallingLogin) -> None:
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


async def _device(login: CallingLogin) -> str:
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


async def known_cookies(connection: HTTPConnection, app: Services) -> dict[str, players.Login]:
    """This server's cookies by name. Browsers send the oldest first, and that order is kept."""
    sent = [pair for pair in connection.cookies.items() if pair[0].startswith(COOKIE_PREFIX)]
    del sent[:-MOST_COOKIES]
    return {name: login for name, token in sent if (login := await players.login(app.db, token))}


async def issue_cookie(token: str, request: Request, response: Response, app: Services) -> None:
    """Give the browser a new token, in the place of any that it has for this server."""
    name = f"{COOKIE_PREFIX}_{players.id_of(fingerprint(token))}"
    _set_cookie(name, token, request, response, app)
    await withdraw_cookies(request, response, app)


async def renew_cookie(request: Request, response: Response, app: Services) -> None:
    """Extends the cookie's life. If two tabs each made a guest, the later cookie is deleted.

    Safari can cut a cookie's life to seven days unless a page load set it. So a page's own request
    to the API, which is known by its Referer, leaves the cookie as the page load set it.
    """
    from_script = "referer" in request.headers and request.url.path.startswith("/api/")
    for index, (name, login) in enumerate((await known_cookies(request, app)).items()):
        if index > 0:
            response.delete_cookie(name)
        elif not from_script:
            _set_cookie(name, login.token, request, response, app)


async def withdraw_cookies(request: Request, response: Response, app: Services) -> None:
    """Deletes this server's cookies. Call it before revoking a token, while that is still known."""
    for name in await known_cookies(request, app):
        response.delete_cookie(name)


def _set_cookie(name: str, token: str, request: Request, response: Response, app: Services) -> None:
    address = app.settings.public_url or str(request.url)
    response.set_cookie(
        name,
        token,
        max_age=int(COOKIE_LIFETIME.total_seconds()),
        httponly=True,
        samesite="lax",
        secure=address.startswith("https:"),
    )
