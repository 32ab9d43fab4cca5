"""What every socket's route depends on: accepting the socket, and knowing whose it is."""

import logging
from collections.abc import AsyncIterator
from functools import cache
from typing import Annotated

from fastapi import Depends, Request, WebSocket

from canfield_race.api import access, quotas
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


async def _accept(websocket: WebSocket, app: App) -> AsyncIterator[Socket]:
    """A browser hides why a handshake failed, so later refusals are sent on the open socket."""
    await check_origin(websocket, app)
    await websocket.accept()
    socket = Socket(websocket)
    try:
        yield socket
    except Refusal as refusal:
        socket.viewer.dismiss(_CLOSE_CODES.get(refusal.code, Close.TURNED_AWAY), refusal)
    finally:
        if socket.viewer.closing:
            await socket.viewer.closing


OpenSocket = Annotated[Socket, Depends(_accept)]


async def guard(socket: OpenSocket, app: App) -> AsyncIterator[Player | None]:
    """Every socket depends on this. The socket will be closed if its player is signed out."""
    request = socket.request
    with request.state.connection_limits.admit(quotas.address_of(request)):
        asked_at = app.db.clock.steady()
        if player := await visitor(request, app):
            app.revocations.cover(socket.viewer, player.id, asked_at)
        access.check(request.scope["endpoint"], player, app.settings)
        yield player


SocketVisitor = Annotated[Player | None, Depends(guard)]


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
