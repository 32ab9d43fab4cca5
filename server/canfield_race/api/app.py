"""The ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp

from canfield_race.api import door, openapi, pages, static
from canfield_race.api.document import plain_page
from canfield_race.api.handshakes import FailedHandshakes
from canfield_race.api.identity import check_origin
from canfield_race.api.metrics import Measured
from canfield_race.api.problems import handle_problems
from canfield_race.api.proxies import UntrustedProxies
from canfield_race.api.services import App, Services, running
from canfield_race.api.sockets import Sockets
from canfield_race.api.transport.collector import freeze_startup_objects
from canfield_race.api.transport.connection_limits import ConnectionLimits
from canfield_race.features.daily import routes as daily
from canfield_race.features.groups import routes as groups
from canfield_race.features.lobby import routes as lobby
from canfield_race.features.matches import routes as matches
from canfield_race.features.players import routes as players
from canfield_race.features.profiles import routes as profiles
from canfield_race.features.records import routes as records
from canfield_race.features.seasons import routes as seasons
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
        description=openapi.DESCRIPTION,
        version=version("canfield-race"),
        lifespan=lifespan,
        dependencies=[Depends(door.guard)],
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
    for module in (players, profiles, lobby, records, matches, daily, groups, seasons):
        api.include_router(module.router)
    app.include_router(api, prefix="/api")
    app.include_router(pages.router)
    app.mount("/static", static.HashedFiles(directory=static.WEB / "static"))
    # Compression runs on the event loop, so the level is low. Static files are compressed already.
    app.add_middleware(GZipMiddleware, compresslevel=3)
    handle_problems(app, plain_page)
    app.add_middleware(FailedHandshakes)
    app.add_middleware(UntrustedProxies, settings)
    app.add_middleware(Measured)
    return app


async def _never_cached(response: Response) -> None:
    response.headers["Cache-Control"] = "no-store"


@door.open_to_strangers
async def _health(app: App) -> dict[str, str]:
    """200 if a move can be stored now, and otherwise 503. The server's log says why not."""
    if await app.db.health.shared_check():
        raise Unavailable
    return {"status": "ok"}


async def _describe(request: Request, app: App) -> dict[str, Any]:
    return openapi.describe(request.app, app.settings)
