"""The application: every feature's routes, behind the checks that they all share."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.dependencies.models import Dependant
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.routing import iter_route_contexts
from starlette.types import ASGIApp

from canfield_race.api import access, identity, pages
from canfield_race.api.errors import handle_problems
from canfield_race.api.handshakes import FailedHandshakes
from canfield_race.api.identity import check_origin
from canfield_race.api.monitoring import Measured, UntrustedProxies
from canfield_race.api.pages import plain_page
from canfield_race.api.services import App, Services, running
from canfield_race.api.sockets import Sockets
from canfield_race.api.transport.collector import freeze_startup_objects
from canfield_race.api.transport.connection_limits import ConnectionLimits
from canfield_race.features.registry import FEATURES
from canfield_race.settings import Settings
from canfield_race.storage.pipeline import Unavailable
from canfield_race.wire.errors import Problem


def create_app(settings: Settings, redis_url: str, base_url: str | None) -> ASGIApp:
    limits = ConnectionLimits(settings.max_sockets, settings.max_sockets_per_address)
    return Sockets(http_app(settings, redis_url, base_url), limits)


def http_app(settings: Settings, redis_url: str, base_url: str | None) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Services]]:
        async with running(settings, redis_url, base_url) as services:
            freeze_startup_objects()
            yield {"services": services}

    app = FastAPI(
        title="Canfield Race",
        description=DESCRIPTION,
        version=version("canfield-race"),
        lifespan=lifespan,
        dependencies=[Depends(access.guard)],
        # FastAPI's own route would pass by the door, and its pages load another host's scripts.
        openapi_url=None,
    )
    # Routes are tried in order, and every page that lost its socket asks for this one.
    app.get("/healthz")(_health)
    app.head("/healthz", include_in_schema=False)(_health)
    app.get("/api/openapi.json", include_in_schema=False)(_describe)
    api = APIRouter(
        dependencies=[Depends(check_origin), Depends(_never_cached)],
        responses={"4XX": {"model": Problem}, 503: {"model": Problem}},
    )
    for router in _routers("router"):
        api.include_router(router)
    app.include_router(api, prefix="/api")
    for router in (pages.router, *_routers("pages")):
        app.include_router(router)
    app.mount("/static", pages.HashedFiles(directory=pages.WEB / "static"))
    # Compression runs on the event loop, so the level is low. Static files are compressed already.
    app.add_middleware(GZipMiddleware, compresslevel=3)
    handle_problems(app, plain_page)
    app.add_middleware(FailedHandshakes)
    app.add_middleware(UntrustedProxies, settings)
    app.add_middleware(Measured)
    return app


def _routers(name: str) -> list[APIRouter]:
    """A feature's ``routes.py`` may have a ``router`` for the API, ``pages`` and ``sockets``."""
    paths = (f"canfield_race.features.{feature}.routes" for feature in FEATURES)
    modules = [import_module(path) for path in paths if find_spec(path)]
    return [getattr(module, name) for module in modules if hasattr(module, name)]


async def _never_cached(response: Response) -> None:
    response.headers["Cache-Control"] = "no-store"


@access.open_to_strangers
async def _health(app: App) -> dict[str, str]:
    """200 if a move can be stored now, and otherwise 503. The server's log says why not."""
    if await app.db.health.shared_check():
        raise Unavailable
    return {"status": "ok"}


async def _describe(request: Request, app: App) -> dict[str, Any]:
    return describe(request.app, app.settings)


DESCRIPTION = (
    "The HTTP half of the protocol. Races are played over the websockets under `/ws/`, which "
    "`docs/protocol.md` describes. Every error is `{code, params, message}`."
)

_TOKEN = {
    "type": "http",
    "scheme": "bearer",
    "description": (
        "A player's token, from `POST /api/players` or `POST /api/session`. Browsers send it in "
        "the cookie that those set instead."
    ),
}


def describe(app: FastAPI, settings: Settings) -> dict[str, Any]:
    """FastAPI's own description, with whether each operation needs a token on this server."""
    document = app.openapi()
    document["components"]["securitySchemes"] = {"token": _TOKEN}
    for route in iter_route_contexts(app.routes):
        if not (route.methods and route.include_in_schema):
            continue
        needed = _needs_player(route.dependant) or access.is_closed(route.endpoint, settings)
        for method in route.methods:
            operation = document["paths"][route.path_format][method.lower()]
            operation["security"] = [{"token": []}] if needed else [{}, {"token": []}]
    return document


def _needs_player(dependant: Dependant) -> bool:
    return dependant.call is identity.require or any(map(_needs_player, dependant.dependencies))
