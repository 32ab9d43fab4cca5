"""The sockets of a room: one holds a seat, and the other watches."""

from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from fastapi import APIRouter

from canfield_race.api import access, monitoring, quotas
from canfield_race.api.identity import require, visitor
from canfield_race.api.services import App, Services
from canfield_race.api.sockets import OpenSocket, SocketVisitor, id_of
from canfield_race.api.transport.socket import Socket
from canfield_race.features import accounts
from canfield_race.features.groups import service as groups
from canfield_race.features.notifications.news import Notice
from canfield_race.features.players import service as players
from canfield_race.features.players.visit_store import VisitStore
from canfield_race.live.replica import Replica
from canfield_race.room.broadcast import View
from canfield_race.room.commands import FromSeat, FromSpectator
from canfield_race.room.decide import Decision, is_repeat
from canfield_race.room.views import answer_to_moves
from canfield_race.search.dealer import typed_deal
from canfield_race.storage import Unavailable
from canfield_race.wire import from_client as said
from canfield_race.wire import limits
from canfield_race.wire.errors import Close, Refusal
from canfield_race.wire.from_client import ClientMessage
from canfield_race.wire.players import Player

router = APIRouter()


@router.websocket("/rooms/{code}")
async def take_seat(
    code: str,
    socket: OpenSocket,
    caller: SocketVisitor,
    app: App,
    tab: str = "",
    reconnecting: str = "false",
    changes: str = "false",
) -> None:
    player, viewer, tab = await require(caller), socket.viewer, tab[: limits.TAB_LENGTH]
    async with quotas.guessed_room(code, player, socket.request, app) as replica:
        await VisitStore(app.db).add(player.id, replica.room.code)
        async with replica.seat(viewer, player, tab, reconnecting == "true", changes == "true"):
            with suppress(Unavailable):
                await players.check_still_here(app.db, replica.room.code, player.id)
                if replica.room.group and reconnecting != "true":
                    await app.db.jobs.add(Notice("came", replica.room.group))
            await socket.listen(_SeatHolder(app, replica, player, socket).say, replica.now)


@dataclass(slots=True)
class _SeatHolder:
    app: Services
    replica: Replica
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
            self.socket.viewer.refuse(refusal, id_of(message))
            return
        deal = typed_deal(message) if isinstance(message, said.Configure) else None
        muted = self.replica.room.muted
        self.replica.post(FromSeat(self.player.id, message, deal), partial(self._answer, message))
        if isinstance(message, said.Mute) and not message.muted and message.player in muted:
            # The room has ignored any name that they chose while they were muted.
            await players.tell_room(self.app.db, self.replica, message.player)

    def _answer_moves(self, decision: Decision) -> None:
        self.socket.viewer.send(answer_to_moves(decision.room, self.player.id, decision.refusal))
        monitoring.count_moves(decision.events)

    def _answer(self, message: ClientMessage, decision: Decision) -> None:
        self.socket.viewer.answer(id_of(message), decision.refusal)
        if isinstance(message, said.Leave) and not decision.refusal:
            self.socket.viewer.dismiss(Close.LEFT, Refusal("left", "You have left the room."))


@router.websocket("/watch/{watch_code}")
@access.open_to_strangers
async def spectate(
    watch_code: str,
    socket: OpenSocket,
    player: SocketVisitor,
    app: App,
    counted: str = "true",
    changes: str = "false",
) -> None:
    async with app.rooms.open(await app.rooms.code_behind(watch_code)) as replica:
        room = replica.room
        deal = room.round.deal if room.round else room.deal
        insider = False
        if player and deal and deal.daily:
            insider = await groups.is_insider(app.db, player.id, room.owner, deal.daily.day)
        view = View(None, insider, changes == "true", spectator=player.id if player else None)
        async with replica.watch(socket.viewer, view, counted != "false"):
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
        await players.check_still_here(app.db, replica.room.code, player.id)
    socket.viewer.answer(id_of(message), refusal)
