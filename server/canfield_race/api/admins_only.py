"""Keeps everybody but admins out of /api/admin/."""

from fastapi import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from canfield_race.api.errors import response_to
from canfield_race.api.identity import login_of, visitor
from canfield_race.wire.errors import Refusal

ADMIN_PATHS = "/api/admin/"


class AdminsOnly:
    """It comes before routing, so no route can escape it, and no answer tells which ones exist."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope["type"] == "http" and scope["path"].startswith(ADMIN_PATHS):
            try:
                await _check(Request(scope))
            except Refusal as refusal:
                answer = response_to(refusal)
        await answer(scope, receive, send)


async def _check(request: Request) -> None:
    app = request.state.services
    login = await visitor(request, app) and await login_of(request, app)
    if not (login and login.account.admin):
        raise Refusal("admins_only", "Only an admin can do that.")
