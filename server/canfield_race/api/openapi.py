"""The description of the HTTP API, for programs and their authors."""

from typing import Any

from fastapi import FastAPI
from fastapi.dependencies.models import Dependant
from fastapi.routing import iter_route_contexts

from canfield_race.api import door, identity
from canfield_race.settings import Settings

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
        needed = _needs_player(route.dependant) or door.is_closed(route.endpoint, settings)
        for method in route.methods:
            operation = document["paths"][route.path_format][method.lower()]
            operation["security"] = [{"token": []}] if needed else [{}, {"token": []}]
    return document


def _needs_player(dependant: Dependant) -> bool:
    return dependant.call is identity.require or any(map(_needs_player, dependant.dependencies))
