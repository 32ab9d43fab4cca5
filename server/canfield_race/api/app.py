"""The application: every feature's routes, behind the checks that they all share."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.dependencies.models import Dependant
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.routing import APIWebSocketRoute, iter_route_contexts
from starlette.types import Receive, Scope, Send

from canfield_race.api import access, identity, pages, sockets
from canfield_race.api.admins_only import ADMIN_PATHS, AdminsOnly
from canfield_race.api.crowds import GZIP_LEVEL, Queues
from canfield_race.api.errors import handle_problems
from canfield_race.api.monitoring import Measured, UntrustedProxies
from canfield_race.api.services import App, running
from canfield_race.api.transport.collector import freeze_startup_objects
from canfield_race.api.transport.connection_limits import ConnectionLimits
from canfield_race.features.registry import FEATURES
from canfield_race.settings import ServerSettings
from canfield_race.storage import Unavailable
from canfield_race.wire.errors import Problem

_DESCRIPTION = (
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


class _Application(FastAPI):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """All the middleware is for HTTP, and each open socket would keep it in memory."""
        answer = self.router if scope["type"] == "websocket" else super().__call__
        await answer(scope, receive, send)


def create_app(settings: ServerSettings, redis_url: str, base_url: str | None) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, object]]:
        limits = ConnectionLimits(settings.max_sockets, settings.max_sockets_per_address)
        async with running(settings, redis_url, base_url) as services:
            freeze_startup_objects()
            yield {"services": services, "connection_limits": limits}

    app = _Application(
        title="Canfield Race",
        description=_DESCRIPTION,
        version=version("canfield-race"),
        lifespan=lifespan,
        dependencies=[Depends(access.guard)],
        # FastAPI's own route would be open to strangers, and its pages load another host's scripts.
        openapi_url=None,
    )
    for router in _routers("sockets"):
        for route in router.routes:
            assert isinstance(route, APIWebSocketRoute)
            app.routes.append(sockets.SocketRoute(route))
    _add_http_routes(app.router)
    app.mount("/static", pages.HashedFiles(directory=pages.WEB / "static"))
    app.add_middleware(GZipMiddleware, compresslevel=GZIP_LEVEL)
    handle_problems(app, pages.plain_page)
    app.add_middleware(AdminsOnly)
    app.add_middleware(UntrustedProxies, settings)
    app.add_middleware(Queues)
    app.add_middleware(Measured)
    return app


def _add_http_routes(http: APIRouter) -> None:
    # Routes are tried in order, and every page that lost its socket asks for this one.
    http.get("/healthz")(_health)
    http.head("/healthz", include_in_schema=False)(_health)
    http.get("/api/openapi.json", include_in_schema=False)(_describe)
    for router in _routers("router"):
        http.include_router(
            router,
            prefix="/api",
            dependencies=[Depends(identity.check_origin), Depends(_never_cached)],
            responses={"4XX": {"model": Problem}, 503: {"model": Problem}},
        )
    for router in (pages.router, *_routers("pages")):
        http.include_router(router)
    http.api_route("/ws/{path:path}", methods=["GET", "HEAD", "POST"], include_in_schema=False)(
        sockets.refuse_plain_request
    )


def _routers(name: str) -> Iterator[APIRouter]:
    """A feature's ``routes.py`` may have a ``router`` for the API, ``pages`` and ``sockets``."""
    for feature in FEATURES:
        path = f"canfield_race.features.{feature}.routes"
        if find_spec(path) and hasattr(routes := import_module(path), name):
            yield getattr(routes, name)


async def _never_cached(response: Response) -> None:
    response.headers["Cache-Control"] = "no-store"


@access.open_to_strangers
async def _health(app: App) -> dict[str, str]:
    """200 if a move can be stored now, and otherwise 503. The server's log says why not."""
    if await app.db.health.shared_check():
        raise Unavailable
    return {"status": "ok"}


async def _describe(request: Request, app: App) -> dict[str, Any]:
    """FastAPI's own description, with whether each operation needs a token on this server."""
    # The first call takes half a second, which no move should wait for.
    document: dict[str, Any] = await asyncio.to_thread(request.app.openapi)
    document["components"]["securitySchemes"] = {"token": _TOKEN}
    for route in iter_route_contexts(request.app.routes):
        if not (route.methods and route.include_in_schema):
            continue
        needed = (
            _needs_player(route.dependant)
            or access.is_closed(route.endpoint, app.settings)
            or str(route.path).startswith(ADMIN_PATHS)
        )
        for method in route.methods:
            operation = document["paths"][route.path_format][method.lower()]
            operation["security"] = [{"token": []}] if needed else [{}, {"token": []}]
    return document


def _needs_player(dependant: Dependant) -> bool:
    return dependant.call is identity.require or any(map(_needs_player, dependant.dependencies))
