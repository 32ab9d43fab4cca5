"""The sockets: a seat in a room, a view of one, and today's leaderboard."""

from functools import partial

from fastapi import APIRouter, WebSocket

from canfield_race.api import metrics, quotas
from canfield_race.api.identity import require, visitor
from canfield_race.api.services import App
from canfield_race.api.transport import Transport, accepted
from canfield_race.community import groups, players
from canfield_race.live.live_room import LiveRoom
from canfield_race.live.viewer import Viewer
from canfield_race.race.commands import FromSeat, FromSpectator
from canfield_race.race.decide import Decision
from canfield_race.race.messages import answer_to_moves
from canfield_race.search.dealer import typed_deal
from canfield_race.wire import from_client as said
from canfield_race.wire import limits
from canfield_race.wire.errors import Close, Refusal
from canfield_race.wire.from_client import ClientMessage
from canfield_race.wire.http import Player

router = APIRouter()


@router.websocket("/rooms/{code}")
async def take_seat(websocket: WebSocket, code: str, app: App, tab: str = "") -> None:
    async with accepted(websocket, app.store.clock.now) as socket:
        player = await require(await _identify(socket, websocket, app))
        async with quotas.guessed_room(code, player, websocket, app) as live:
            await app.store.histories.add_room(player.id, live.room.code, app.store.clock.now())
            async with live.seat(socket.viewer, player, tab[: limits.TAB_LENGTH]):
                await socket.listen(partial(_from_seat, app, live, socket.viewer, player))


async def _from_seat(
    app: App, live: LiveRoom, viewer: Viewer, player: Player, message: ClientMessage
) -> None:
    if isinstance(message, said.Rename):
        await players.rename(app.store, player, message.name)
    deal = typed_deal(message) if isinstance(message, said.Configure) else None

    def answer(decision: Decision) -> None:
        if isinstance(message, said.Moves):
            viewer.send(answer_to_moves(decision.room, player.id, decision.refusal))
            metrics.count_moves(decision.events)
        elif decision.refusal:
            viewer.refuse(decision.refusal)
        elif isinstance(message, said.Leave):
            viewer.dismiss(Close.LEFT, Refusal("left", "You have left the room."))

    live.post(FromSeat(player.id, message, deal), answer)


@router.websocket("/watch/{watch_code}")
async def spectate(websocket: WebSocket, watch_code: str, app: App) -> None:
    async with accepted(websocket, app.store.clock.now) as socket:
        player = await _identify(socket, websocket, app)
        async with app.rooms.open(await app.rooms.code_behind(watch_code)) as live:
            room = live.room
            deal = room.round.deal if room.round else room.deal
            insider = False
            if player and deal and deal.daily:
                insider = await groups.is_insider(
                    app.store, player.id, room.creator, deal.daily.day
                )
            async with live.watch(socket.viewer, insider):
                await socket.listen(partial(_from_spectator, app, live, socket.viewer, websocket))


async def _from_spectator(
    app: App, live: LiveRoom, viewer: Viewer, websocket: WebSocket, message: ClientMessage
) -> None:
    if not isinstance(message, said.Say | said.React):
        viewer.refuse(Refusal("no_seat", "Spectators can only chat."))
    elif (player := await visitor(websocket, app)) is None:
        viewer.refuse(Refusal("unknown_player", "To chat, connect as a player."))
    else:
        await app.store.histories.add_room(player.id, live.room.code, app.store.clock.now())
        if refusal := (await live.submit(FromSpectator(player.id, player.name, message))).refusal:
            viewer.refuse(refusal)


@router.websocket("/daily")
async def follow_leaderboard(websocket: WebSocket, app: App, group: str | None = None) -> None:
    async with accepted(websocket, app.store.clock.now) as socket:

        async def refuse(_: ClientMessage) -> None:
            socket.viewer.refuse(Refusal("bad_message", "This socket takes only ping."))

        player = await _identify(socket, websocket, app)
        async with app.live_board.follow(socket.viewer, player.id if player else None, group):
            await socket.listen(refuse)


async def _identify(socket: Transport, websocket: WebSocket, app: App) -> Player | None:
    asked_at = app.store.clock.now()
    if player := await visitor(websocket, app):
        app.recalls.cover(socket.viewer, player.id, asked_at)
    return player
