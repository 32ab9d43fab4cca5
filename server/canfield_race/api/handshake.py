"""Where sockets come in.

They go round FastAPI, whose middleware, routing and dependencies would stay in memory for as long
as a socket is open, and be woken by each of its frames.
"""

from fastapi import WebSocket
from starlette.types import ASGIApp, Receive, Scope, Send

from canfield_race.api import sockets
from canfield_race.api.connection_limits import ConnectionLimits
from canfield_race.api.identity import check_origin
from canfield_race.api.problems import response_to
from canfield_race.api.quotas import address_of
from canfield_race.api.services import Services
from canfield_race.api.transport import Transport
from canfield_race.wire.errors import Close, Refusal

_CLOSE_CODES = {
    "unknown_player": Close.UNKNOWN_PLAYER,
    "no_such_room": Close.NO_SUCH_ROOM,
    "taken_over": Close.TAKEN_OVER,
    "unavailable": Close.TRY_AGAIN,
    "too_many_sockets": Close.TRY_AGAIN,
}


class Handshakes:
    def __init__(self, http: ASGIApp, limits: ConnectionLimits) -> None:
        self._http, self._limits = http, limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (scope["type"] == "websocket" and (endpoint := sockets.route(scope["path"]))):
            await self._http(scope, receive, send)
            return
        app: Services = scope["state"]["services"]
        if not await _accept(WebSocket(scope, receive, send), app):
            return
        socket = Transport(scope, receive, send, app.store.clock.now)
        try:
            with self._limits.place_for(address_of(socket.request)):
                await endpoint(socket, app)
        except Refusal as refusal:
            socket.viewer.dismiss(_CLOSE_CODES.get(refusal.code, Close.TURNED_AWAY), refusal)
        finally:
            await socket.viewer.finish()


async def _accept(websocket: WebSocket, app: Services) -> bool:
    try:
        await check_origin(websocket, app)
    except Refusal as refusal:
        await websocket.send_denial_response(response_to(refusal))
        return False
    await websocket.accept()
    return True
