"""The web client's files, and the pages that belong to no feature.

Every page is the same HTML document, with a heading that chat apps show as a link's preview.
"""

import asyncio
import html
import json
import re
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse
from fastapi.routing import APIRoute
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers
from starlette.types import Scope

from canfield_race.api import access, identity
from canfield_race.api.errors import status_of
from canfield_race.api.services import App, Services
from canfield_race.settings import DEFAULT_SITE_NAME
from canfield_race.storage import Unavailable
from canfield_race.wire.errors import Refusal
from canfield_race.wire.text import inline

WEB = Path(__file__).parent.parent / "web"
_COMPRESSED = (".js", ".css", ".svg", ".json")
_SUFFIXES = {"br": ".br", "gzip": ".gz"}  # The smaller first.
_DECLINED = re.compile(r"q=0(\.0*)?")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "font-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
RENEWAL_PATIENCE_S = 0.5


class HashedFiles(StaticFiles):
    """A file's name changes with its content, so browsers may cache it for ever."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        encoding = _best_encoding(Headers(scope=scope)) if path.endswith(_COMPRESSED) else None
        # The media type is guessed from the name, and that guess looks past these suffixes.
        response = await super().get_response(path + _SUFFIXES.get(encoding or "", ""), scope)
        if encoding:
            response.headers["Content-Encoding"] = encoding
            response.headers["Vary"] = "Accept-Encoding"
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response


def _best_encoding(headers: Headers) -> str | None:
    offers = headers.get("Accept-Encoding", "").lower().replace(" ", "").split(",")
    weighed = (offer.partition(";") for offer in offers)
    accepted = {name for name, _, weight in weighed if not _DECLINED.fullmatch(weight)}
    return next((name for name in _SUFFIXES if name in accepted), None)


class PageRoute(APIRoute):
    """A route whose document renews the player's cookie. It is served even if Redis is away."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        answer = super().get_route_handler()

        async def answer_and_renew(request: Request) -> Response:
            response = await answer(request)
            if isinstance(response, HTMLResponse):
                with suppress(Unavailable, TimeoutError):
                    async with asyncio.timeout(RENEWAL_PATIENCE_S):
                        await identity.renew_cookie(request, response, request.state.services)
            if "set-cookie" in response.headers:  # A shared cache must not pass it on.
                response.headers["Cache-Control"] = "private, no-cache"
            return response

        return answer_and_renew


class PageRouter(APIRouter):
    def __init__(self) -> None:
        super().__init__(include_in_schema=False, route_class=PageRoute)

    def page(self, path: str) -> Callable[[access.Endpoint], access.Endpoint]:
        return self.api_route(path, methods=["GET", "HEAD"])  # Link checkers ask with HEAD.


class Heading(NamedTuple):
    title: str = ""
    """Without one, the page has the site's name."""
    description: str = "Race your friends at Canfield solitaire: the same deal, live, no sign-up."


def plain_page(request: Request, status: int = 200) -> Response:
    """The document with a heading that says nothing about the address that was asked for."""
    return page(request, Heading(), status)


def page(request: Request, heading: Heading, status: int = 200) -> Response:
    app: Services = request.state.services
    site, private = app.settings.site_name, app.settings.private
    fields = {
        "title": _with_site(heading.title, site),
        "description": heading.description,
        "site": site,
        "origin": app.origin(request),
        "access": "private" if private else "open",
    }
    text = {field: html.escape(value) for field, value in fields.items()}
    headers = HEADERS | {"X-Robots-Tag": "noindex"} if private else HEADERS
    return HTMLResponse(_document().safe_substitute(text), status, headers)


async def page_once_known(request: Request, heading: Awaitable[Heading]) -> Response:
    try:
        return page(request, await heading)
    except Refusal as refusal:  # The page's own request gets the same refusal, and shows it.
        return plain_page(request, status_of(refusal))


def score_in_words(cards: int, time_ms: int) -> str:
    count = "1 card" if cards == 1 else f"{cards} cards"
    return f"{count} in {time_ms // 60_000}:{time_ms // 1000 % 60:02}"


def _with_site(title: str, site: str) -> str:
    """Many chat apps show only a link's title, so a name that the operator chose goes into it."""
    if not title:
        return site
    said = site == DEFAULT_SITE_NAME or title.endswith(inline(site))
    return title if said else f"{title} · {inline(site)}"


def _document() -> Template:
    return Template((WEB / "index.html").read_text(encoding="utf-8"))


router = PageRouter()


@router.page("/manifest.webmanifest")
@access.open_to_strangers
async def manifest(app: App) -> Response:
    """The manifest's URL has no hash, because an installed app checks that URL for updates."""
    built = json.loads((WEB / "manifest.webmanifest").read_bytes())
    if (site := app.settings.site_name) != DEFAULT_SITE_NAME:
        built |= {"name": site, "short_name": site}
    return JSONResponse(built, headers=HEADERS, media_type="application/manifest+json")


@router.page("/favicon.ico")
@access.open_to_strangers
async def favicon() -> Response:
    """Browsers and chat apps that ignore the page's links to icons look for one here."""
    headers = HEADERS | {"Cache-Control": "public, max-age=86400"}
    return FileResponse(WEB / "favicon.png", headers=headers)


@router.page("/")
@access.open_to_strangers
async def home(request: Request) -> Response:
    return plain_page(request)


@router.page("/rules")
@access.open_to_strangers
async def rules(request: Request) -> Response:
    return page(
        request, Heading("How to play Canfield", "The rules of Canfield solitaire, and of a race.")
    )


@router.page("/learn")
@access.open_to_strangers
async def learn(request: Request) -> Response:
    return page(
        request, Heading("Learn Canfield in a minute", "A guided deal, one move at a time.")
    )
