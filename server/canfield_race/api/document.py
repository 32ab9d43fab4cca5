"""The one HTML document that every page is, with its heading filled in."""

import asyncio
import html
from collections.abc import Callable, Coroutine
from contextlib import suppress
from string import Template
from typing import Any, NamedTuple

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from fastapi.routing import APIRoute

from canfield_race.api import cookies
from canfield_race.api.services import Services
from canfield_race.api.static import WEB
from canfield_race.settings import DEFAULT_SITE_NAME
from canfield_race.storage.pipeline import Unavailable
from canfield_race.wire.text import inline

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


class PageRoute(APIRoute):
    """A route whose document renews the player's cookie. It is served even if Redis is away."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        answer = super().get_route_handler()

        async def answer_and_renew(request: Request) -> Response:
            response = await answer(request)
            if isinstance(response, HTMLResponse):
                with suppress(Unavailable, TimeoutError):
                    async with asyncio.timeout(RENEWAL_PATIENCE_S):
                        await cookies.renew(request, response, request.state.services)
            if "set-cookie" in response.headers:  # A shared cache must not pass it on.
                response.headers["Cache-Control"] = "private, no-cache"
            return response

        return answer_and_renew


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


def _with_site(title: str, site: str) -> str:
    """Many chat apps show only a link's title, so a name that the operator chose goes into it."""
    if not title:
        return site
    said = site == DEFAULT_SITE_NAME or title.endswith(inline(site))
    return title if said else f"{title} · {inline(site)}"


def _document() -> Template:
    return Template((WEB / "index.html").read_text(encoding="utf-8"))
