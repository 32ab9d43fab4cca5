"""The sockets: a seat in a room, a view of one, and today's leaderboard."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from fastapi import WebSocket
from starlette.routing import WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from canfield_race.api import access, monitoring, quotas
from canfield_race.api.errors import response_to
from canfield_race.api.identity import check_origin, require, visitor
from canfield_race.api.services import Services
from canfield_race.api.transport.connection_limits import ConnectionLimits
from canfield_race.api.transport.socket import Socket
from canfield_race.features import accounts
from canfield_race.features.groups import service as groups
from canfield_race.features.players import service as players
from canfield_race.features.players.store import VisitStore
from canfield_race.live.replica import Replica
from canfield_race.live.viewer import Viewer
from canfield_race.room.broadcast import View
from canfield_race.room.commands import FromSeat, FromSpectator
from canfield_race.room.decide import Decision, is_repeat
from canfield_race.room.views import answer_to_moves
from canfield_race.search.dealer import typed_deal
from canfield_race.wire import from_client as said
from canfield_race.wire import limits
from canfield_race.wire.errors import Close, Refusal
from canfield_race.wire.from_client import ClientMessage
from canfield_race.wire.http import Player

_CLOSE_CODES = {
    "unknown_player": Close.UNKNOWN_PLAYER,
    "no_such_room": Close.NO_SUCH_ROOM,
    "taken_over": Close.TAKEN_OVER,
    "unavailable": Close.TRY_AGAIN,
    "too_many_sockets": Close.TRY_AGAIN,
}


class Sockets:
    """Serves the sockets, and passes every other request on to the HTTP application.

    Behind FastAPI, each socket would hold the middleware and the router's calls in memory for as
    long as it was open, which is nearly a third more memory.
    """

    def __init__(self, http: ASGIApp, limits: ConnectionLimits) -> None:
        self._http, self._limits = http, limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (scope["type"] == "websocket" and (found := _route(scope["path"]))):
            await self._http(scope, receive, send)
            return
        endpoint, ids = found
        app: Services = scope["state"]["services"]
        if not await _accept(WebSocket(scope, receive, send), app):
            return
        socket = Socket(scope)
        try:
            with self._limits.place_for(quotas.address_of(socket.request)):
                player = await _identify(socket, app)
                access.check(endpoint, player, app.settings)
                await endpoint(socket, app, player, *ids)
        except Refusal as refusal:
            socket.viewer.dismiss(_CLOSE_CODES.get(refusal.code, Close.TURNED_AWAY), refusal)
        finally:
            if socket.viewer.closing:
                await socket.viewer.closing


async def _accept(websocket: WebSocket, app: Services) -> bool:
    try:
        await check_origin(websocket, app)
    except Refusal as refusal:
        await websocket.send_denial_response(response_to(refusal))
        return False
    await websocket.accept()
    return True


def _route(path: str) -> tuple[Callable[..., Awaitable[None]], tuple[str, ...]] | None:
    """The endpoint that serves the path, and the ids in the path."""
    for route in ROUTES:
        if found := route.path_regex.match(path.rstrip("/")):
            return route.endpoint, found.groups()
    return None


async def _take_seat(socket: Socket, app: Services, caller: Player | None, code: str) -> None:
    tab = socket.request.query_params.get("tab", "")[: limits.TAB_LENGTH]
    reconnecting = socket.request.query_params.get("reconnecting") == "true"
    player = await require(caller)
    socket.forget_headers()
    async with quotas.guessed_room(code, player, socket.request, app) as replica:
        await VisitStore(app.db).add(player.id, replica.room.code)
        async with replica.seat(socket.viewer, player, tab, reconnecting, _changes_only(socket)):
            await socket.listen(
                _SeatHolder(app, replica, socket.viewer, player, socket).say, replica.now
            )


@dataclass(slots=True)
class _SeatHolder:
    app: Services
    replica: Replica
    viewer: Viewer
    player: Player
    socket: Socket

    def say(self, message: ClientMessage) -> Awaitable[None] | None:
        if type(message) is not said.Moves:
            return self._command(message)
        # Posting stamps the move's time, so nothing may wait between its frame and here.
        self.replica.post(FromSeat(self.player.id, message), self._answer_moves)
        return None

    async def _command(self, message: ClientMessage) -> None:
        message = access.without_passphrase(message, self.app.settings)
        try:
            await quotas.new_round(self.socket.request, self.app, self.replica.room, message)
            if isinstance(message, said.Rename) and not is_repeat(
                await self.replica.current(), self.player.id, message
            ):
                await quotas.new_name(self.player, self.app)
                await accounts.rename(self.app.db, self.app.rooms, self.player.id, message.name)
        except Refusal as refusal:
            self.viewer.refuse(refusal, _id_of(message))
            return
        deal = typed_deal(message) if isinstance(message, said.Configure) else None
        muted = self.replica.room.muted
        self.replica.post(FromSeat(self.player.id, message, deal), partial(self._answer, message))
        if isinstance(message, said.Mute) and not message.muted and message.player in muted:
            # The room has ignored any name that they chose while they were muted.
            await players.tell_room(self.app.db, self.replica, message.player)

    def _answer_moves(self, decision: Decision) -> None:
        self.viewer.send(answer_to_moves(decision.room, self.player.id, decision.refusal))
        monitoring.count_moves(decision.events)

    def _answer(self, message: ClientMessage, decision: Decision) -> None:
        self.viewer.answer(_id_of(message), decision.refusal)
        if isinstance(message, said.Leave) and not decision.refusal:
            self.viewer.dismiss(Close.LEFT, Refusal("left", "You have left the room."))


@access.open_to_strangers
async def _spectate(socket: Socket, app: Services, player: Player | None, watch_code: str) -> None:
    async with app.rooms.open(await app.rooms.code_behind(watch_code)) as replica:
        room = replica.room
        deal = room.round.deal if room.round else room.deal
        insider = False
        if player and deal and deal.daily:
            insider = await groups.is_insider(app.db, player.id, room.owner, deal.daily.day)
        counted = socket.request.query_params.get("counted") != "false"
        view = View(None, insider, _changes_only(socket), spectator=player.id if player else None)
        async with replica.watch(socket.viewer, view, counted):
            await socket.listen(partial(_from_spectator, socket, app, replica), replica.now)


async def _from_spectator(
    socket: Socket, app: Services, replica: Replica, message: ClientMessage
) -> None:
    refusal: Refusal | None
    message = access.without_passphrase(message, app.settings)
    if not isinstance(message, said.Say | said.React):
        refusal = Refusal("no_seat", "Spectators can only chat.", case="spectator")
    elif (player := await visitor(socket.request, app)) is None:
        refusal = Refusal("unknown_player", "To chat, connect as a player.", case="chat")
    else:
        await VisitStore(app.db).add(player.id, replica.room.code)
        refusal = (await replica.submit(FromSpectator(player.id, player.name, message))).refusal
    socket.viewer.answer(_id_of(message), refusal)


async def _follow_leaderboard(socket: Socket, app: Services, player: Player | None) -> None:
    async def refuse(message: ClientMessage) -> None:
        refusal = Refusal("bad_message", "This socket takes only ping.", case="ping_only")
        socket.viewer.refuse(refusal, _id_of(message))

    group = socket.request.query_params.get("group")
    async with app.live_board.follow(socket.viewer, player.id if player else None, group):
        await socket.listen(refuse, app.db.clock.now)


async def _identify(socket: Socket, app: Services) -> Player | None:
    asked_at = app.db.clock.steady()
    if player := await visitor(socket.request, app):
        app.revocations.cover(socket.viewer, player.id, asked_at)
    return player


def _changes_only(socket: Socket) -> bool:
    return socket.request.query_params.get("changes") == "true"


def _id_of(message: ClientMessage) -> str | None:
    return message.id if isinstance(message, said.Command) else None


ROUTES = (
    WebSocketRoute("/ws/rooms/{code}", _take_seat),
    WebSocketRoute("/ws/watch/{watch_code}", _spectate),
    WebSocketRoute("/ws/daily", _follow_leaderboard),
)
