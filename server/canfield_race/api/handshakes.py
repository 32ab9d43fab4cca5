"""Answering a plain HTTP request to a socket's path, which means that a handshake has failed.

A proxy that doesn't pass websockets turns each handshake into such a request. A page sends one on
purpose, because browsers hide why a handshake was refused.
"""

import logging

from fastapi import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from canfield_race.api.errors import response_to
from canfield_race.api.identity import check_origin
from canfield_race.wire.errors import Refusal

log = logging.getLogger(__name__)


class FailedHandshakes:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._logged = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (scope["type"] == "http" and scope["path"].startswith("/ws/")):
            await self._app(scope, receive, send)
            return
        request = Request(scope)
        if "sec-websocket-key" in request.headers:
            self._log_once()
        await response_to(await _reason(request))(scope, receive, send)

    def _log_once(self) -> None:
        if not self._logged:
            self._logged = True
            facts = {
                "cause": "A proxy drops the Upgrade header, so nobody behind it can play.",
                "remedy": "Make it pass Upgrade and Connection. docs/operating.md has a recipe.",
            }
            log.error("Websockets don't pass the proxy", extra=facts)


async def _reason(request: Request) -> Refusal:
    try:
        await check_origin(request, request.state.services)
    except Refusal as refusal:
        return refusal
    return Refusal("not_a_websocket", "This address takes only websockets.")
