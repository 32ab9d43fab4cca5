"""What every socket's route shares: accepting the socket, knowing whose it is, and closing it.

An open socket keeps every call that led to its route in memory. So sockets pass through no
middleware and no nested router, and they have no dependency that yields.
"""

import logging
from functools import cache
from typing import Annotated

from fastapi import Depends, Request, WebSocket
from fastapi.requests import HTTPConnection
from fastapi.routing import APIWebSocketRoute
from starlette.types import Receive, Scope, Send

from canfield_race.api import access, quotas
from canfield_race.api.errors import response_to
from canfield_race.api.identity import check_origin, visitor
from canfield_race.api.services import App
from canfield_race.api.transport.socket import Socket
from canfield_race.wire.errors import Close, Refusal
from canfield_race.wire.from_client import ClientMessage, Command
from canfield_race.wire.players import Player

log = logging.getLogger(__name__)

_CLOSE_CODES = {
    "unknown_player": Close.UNKNOWN_PLAYER,
    "no_such_room": Close.NO_SUCH_ROOM,
    "taken_over": Close.TAKEN_OVER,
    "unavailable": Close.TRY_AGAIN,
    "too_many_sockets": Close.TRY_AGAIN,
}

_HEADERS_KEPT = (b"host", b"authorization", b"cookie", b"canfield-player")
"""A socket's route sees no other headers. A browser's would take several kilobytes."""


class SocketRoute(APIWebSocketRoute):
    """A feature's route, under ``/ws`` and behind the checks that all sockets share."""

    def __init__(self, route: APIWebSocketRoute) -> None:
        dependencies = [Depends(_guard), *route.dependencies]
        super().__init__(f"/ws{route.path}", route.endpoint, dependencies=dependencies)

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A browser hides why a handshake failed, so later refusals are sent on the open socket."""
        if not await _accept(WebSocket(scope, receive, send)):
            return
        scope["headers"] = [header for header in scope["headers"] if header[0] in _HEADERS_KEPT]
        socket, state = Socket(HTTPConnection(scope)), scope["state"]
        try:
            with state["connection_limits"].admit(quotas.address_of(socket.request)):
                state["socket"] = socket
                await self.app(scope, receive, send)
        except Refusal as refusal:
            socket.viewer.dismiss(_CLOSE_CODES.get(refusal.code, Close.TURNED_AWAY), refusal)
        finally:
            if socket.viewer.closing:
                await socket.viewer.closing


async def _accept(websocket: WebSocket) -> bool:
    try:
        await check_origin(websocket, websocket.state.services)
    except Refusal as refusal:
        await websocket.send_denial_response(response_to(refusal))
        return False
    await websocket.accept()
    return True


async def _socket(websocket: WebSocket) -> Socket:
    """The socket refers to its scope, so leaving it there would make a cycle."""
    socket: Socket = websocket.scope["state"].pop("socket")
    return socket


OpenSocket = Annotated[Socket, Depends(_socket)]


async def _guard(websocket: WebSocket, socket: OpenSocket, app: App) -> Player | None:
    """Every socket depends on this. The socket will be closed if its player is signed out."""
    asked_at = app.db.clock.steady()
    if player := await visitor(websocket, app):
        app.revocations.cover(socket.viewer, player.id, asked_at)
    access.check(websocket.scope["endpoint"], player, app.settings)
    return player


SocketVisitor = Annotated[Player | None, Depends(_guard)]


def id_of(message: ClientMessage) -> str | None:
    return message.id if isinstance(message, Command) else None


@access.open_to_strangers
async def refuse_plain_request(request: Request, app: App) -> None:
    """Answer an HTTP request to a socket's path, which means that a handshake has failed.

    A proxy that doesn't pass websockets turns each handshake into such a request. A page sends one
    on purpose, to learn why its handshake was refused.
    """
    if "sec-websocket-key" in request.headers:
        _report_proxy_once()
    await check_origin(request, app)
    raise Refusal("not_a_websocket", "This address takes only websockets.")


@cache
def _report_proxy_once() -> None:
    facts = {
        "cause": "A proxy drops the Upgrade header, so nobody behind it can play.",
        "remedy": "Make it pass Upgrade and Connection. docs/operating.md has a recipe.",
    }
    log.error("Websockets don't pass the proxy", extra=facts)
