"""The two sockets: a seat in a room, and a view of one."""

from contextlib import AsyncExitStack

from fastapi import APIRouter, WebSocket

from canfield_race.api import quotas
from canfield_race.api.identity import require, visitor
from canfield_race.api.services import App
from canfield_race.api.transport import accepted, listen
from canfield_race.community import players
from canfield_race.live.replica import NoSuchRoom
from canfield_race.race.commands import FromSeat, FromSpectator
from canfield_race.race.messages import answer_to_moves
from canfield_race.search.dealer import typed_deal
from canfield_race.wire import from_client as said
from canfield_race.wire.errors import Close, Refusal
from canfield_race.wire.from_client import ClientMessage
from canfield_race.wire.from_server import Pong
from canfield_race.wire.text import clean_code

router = APIRouter()


@router.websocket("/rooms/{code}")
async def take_seat(websocket: WebSocket, code: str, app: App) -> None:
    async with accepted(websocket) as viewer, AsyncExitStack() as stack:
        player = await require(await visitor(websocket, app))
        async with quotas.looking_up(websocket, app):
            live = await stack.enter_async_context(app.rooms.open(clean_code(code)))

        async def handle(message: ClientMessage) -> None:
            deal = None
            match message:
                case said.Ping():
                    return viewer.send(Pong(now=app.store.clock.now()))
                case said.Rename(name=name):
                    await players.rename(app.store.players, player, name)
                case said.Configure():
                    deal = typed_deal(message)
            decision = await live.submit(FromSeat(player.id, message, deal))
            if isinstance(message, said.Moves):
                viewer.send(answer_to_moves(decision.room, player.id, decision.refusal))
            elif decision.refusal:
                viewer.refuse(decision.refusal)
            elif isinstance(message, said.Leave):
                viewer.dismiss(Close.LEFT, Refusal("left", "You have left the room."))

        async with live.seat(viewer, player):
            await listen(websocket, viewer, handle)


@router.websocket("/watch/{watch_code}")
async def spectate(websocket: WebSocket, watch_code: str, app: App) -> None:
    async with accepted(websocket) as viewer:
        code = await app.store.codes.watched_by(watch_code.strip().lower())
        if code is None:
            raise NoSuchRoom

        async def handle(message: ClientMessage) -> None:
            if isinstance(message, said.Ping):
                viewer.send(Pong(now=app.store.clock.now()))
            elif not isinstance(message, said.Say | said.React):
                viewer.refuse(Refusal("no_seat", "Spectators can only chat."))
            elif (player := await visitor(websocket, app)) is None:
                viewer.refuse(Refusal("unknown_player", "To chat, connect as a player."))
            else:
                decision = await live.submit(FromSpectator(player.id, player.name, message))
                if decision.refusal:
                    viewer.refuse(decision.refusal)

        async with app.rooms.open(code) as live, live.watch(viewer):
            await listen(websocket, viewer, handle)
