"""The cookies that hold a browser's tokens.

A browser sends a host's cookies to all of its ports, and so to every server there. Each token
therefore has a cookie of its own name, and a server changes only those whose tokens it knows.
"""

from datetime import timedelta

from fastapi import Request, Response
from fastapi.requests import HTTPConnection

from canfield_race.api.services import Services
from canfield_race.features.players import service as players
from canfield_race.features.players.store import fingerprint

PREFIX = "canfield_token"
LIFETIME = timedelta(days=400)
"""The longest that browsers allow."""
MOST = 50
"""How many of a request's cookies are looked up."""


async def known(connection: HTTPConnection, app: Services) -> dict[str, players.Login]:
    """This server's cookies by name. Browsers send the oldest first, and that order is kept."""
    sent = [pair for pair in connection.cookies.items() if pair[0].startswith(PREFIX)][-MOST:]
    return {name: login for name, token in sent if (login := await players.login(app.db, token))}


async def issue(token: str, request: Request, response: Response, app: Services) -> None:
    """Give the browser a new token, in the place of any that it has for this server."""
    _set(f"{PREFIX}_{players.id_of(fingerprint(token))}", token, request, response, app)
    await withdraw(request, response, app)


async def renew(request: Request, response: Response, app: Services) -> None:
    """Extends the cookie's life. If two tabs each made a guest, the later cookie is deleted.

    Safari can cut a cookie's life to seven days unless a page load set it. So a page's own request
    to the API, which is known by its Referer, leaves the cookie as the page load set it.
    """
    from_script = "referer" in request.headers and request.url.path.startswith("/api/")
    for index, (name, login) in enumerate((await known(request, app)).items()):
        if index > 0:
            response.delete_cookie(name)
        elif not from_script:
            _set(name, login.token, request, response, app)


async def withdraw(request: Request, response: Response, app: Services) -> None:
    """Deletes this server's cookies. Call it before revoking a token, while that is still known."""
    for name in await known(request, app):
        response.delete_cookie(name)


def _set(name: str, token: str, request: Request, response: Response, app: Services) -> None:
    address = app.settings.public_url or str(request.url)
    response.set_cookie(
        name,
        token,
        max_age=int(LIFETIME.total_seconds()),
        httponly=True,
        samesite="lax",
        secure=address.startswith("https:"),
    )
