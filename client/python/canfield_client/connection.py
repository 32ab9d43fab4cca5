"""A socket that reconnects by itself, and the room as its messages describe it."""

import asyncio
import random
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Self

from pydantic import ValidationError
from websockets import ConnectionClosed, InvalidHandshake
from websockets.asyncio.client import ClientConnection, connect

from canfield_client.reader import read
from canfield_race.wire import from_server as heard
from canfield_race.wire import limits
from canfield_race.wire.errors import FINAL_CLOSE_CODES, Refusal
from canfield_race.wire.fields import Phase
from canfield_race.wire.from_client import ClientMessage, Command
from canfield_race.wire.from_server import RoomMessage, ServerMessage, server_message
from canfield_race.wire.matches import Match
from canfield_race.wire.room import Board

LONGEST_PAUSE_S = 1
_NO_WAY_IN = ("unavailable", "too_many_sockets")


def _frame(message: ClientMessage) -> str:
    frame = message.model_dump_json(exclude_none=True)
    if len(frame.encode()) > limits.FRAME_BYTES:
        raise Refusal("too_large", f"A message has at most {limits.FRAME_BYTES // 1024} KiB.")
    return frame


class Connection:
    room: RoomMessage
    """Its ``lobby``, ``standings``, ``match``, ``clock``, ``hold`` and ``chat`` stay current."""

    def __init__(self, url: str, headers: dict[str, str]) -> None:
        self.boards: dict[str, Board] = {}
        """Each player's board, while this viewer may see them."""
        self.refusals: list[heard.Refused] = []
        self.on_message: Callable[[ServerMessage], object] | None = None
        self._url, self._headers = url, headers
        self._socket: ClientConnection | None = None
        self._entered = False
        self._unanswered: dict[str, str] = {}
        """The frame of each command that the server has yet to answer, by its id."""
        self._changed = asyncio.Event()

    async def __aenter__(self) -> Self:
        self._task = asyncio.create_task(self._stay_connected())
        self._task.add_done_callback(lambda _: self._changed.set())
        try:
            await self.until(lambda: self.connected)
        except BaseException:
            self._task.cancel()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._task.cancel()
        await asyncio.gather(self._task, return_exceptions=True)

    @property
    def connected(self) -> bool:
        return self._socket is not None

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait for messages to make it true. Raises if the server closes the socket for good."""
        while not condition():
            if self._task.cancelled():
                raise Refusal("closed", "This connection has been closed.")
            if self._task.done():
                self._task.result()
            self._changed.clear()
            await self._changed.wait()

    async def phase(self, phase: Phase) -> RoomMessage:
        await self.until(lambda: self.room.phase == phase)
        return self.room

    async def match_end(self) -> Match:
        """Wait until the room shows a match that is over, and return it."""
        await self.until(lambda: self.room.match and self.room.match.over)
        assert self.room.match
        return self.room.match

    async def send(self, message: ClientMessage) -> None:
        """Waits for a connection. If the message is refused, that shows in ``refusals``.

        A command is sent again after each reconnection until it is answered, and is done once.
        A message that is too large for a frame raises ``Refusal``, and is not sent.
        """
        await self.until(lambda: self.connected)
        assert self._socket
        if isinstance(message, Command):
            command_id = message.id or secrets.token_hex(8)
            begun = 0 if self.room.phase == "lobby" else self.room.round
            stamp = {"id": command_id, "round": begun if message.round is None else message.round}
            frame = _frame(message.model_copy(update=stamp))
            self._unanswered[command_id] = frame
        else:
            frame = _frame(message)
        with suppress(ConnectionClosed):
            await self._socket.send(frame)

    async def _stay_connected(self) -> None:
        pause = 0.05
        while True:
            try:
                async with connect(
                    self._url,
                    additional_headers=self._headers,
                    # A dead link is given up within 4 s, so that the way back takes under 5.
                    open_timeout=3,
                    ping_interval=1,
                    ping_timeout=2.5,
                    close_timeout=0.25,
                    max_size=None,
                ) as socket:
                    while not self.connected:
                        self._hear(socket, await socket.recv())
                    for frame in tuple(self._unanswered.values()):
                        await socket.send(frame)
                    while True:
                        self._hear(socket, await socket.recv())
            except ConnectionClosed as closed:
                code = self.refusals[-1].code if self.refusals else "closed"
                shut_out = not self._entered and code in _NO_WAY_IN
                if closed.rcvd and (closed.rcvd.code in FINAL_CLOSE_CODES or shut_out):
                    raise Refusal(code, closed.rcvd.reason) from None
            except (OSError, InvalidHandshake):
                if not self._entered:
                    raise
            finally:
                pause = 0.05 if self.connected else min(2 * pause, LONGEST_PAUSE_S)
                self._socket = None
                self._changed.set()
            await asyncio.sleep(pause * random.uniform(0.5, 1))

    def _hear(self, socket: ClientConnection, frame: str | bytes) -> None:
        try:
            message = read(server_message, frame)
        except ValidationError as error:
            if error.errors()[0]["type"] == "union_tag_invalid":  # From a newer server.
                return
            raise
        self._apply(message)
        if isinstance(message, RoomMessage):
            self._socket, self._entered = socket, True
        if self.on_message:
            self.on_message(message)
        self._changed.set()

    def _apply(self, message: ServerMessage) -> None:
        match message:
            case RoomMessage():
                self.room = message
                self.boards = {run.player: run.board for run in message.boards or ()}
            case heard.BoardsMessage():
                self.boards |= {run.player: run.board for run in message.boards}
                self.room = self.room.model_copy(update={"hold": message.hold})
            case (
                heard.StandingsMessage()
                | heard.LobbyMessage()
                | heard.MatchMessage()
                | heard.ClockMessage()
            ):
                self.room = self.room.model_copy(
                    update={message.type: getattr(message, message.type)}
                )
            case heard.ChatMessage():
                chat = tuple(sorted(self.room.chat + message.lines, key=lambda line: line.id))
                self.room = self.room.model_copy(update={"chat": chat})
            case heard.Done():
                self._unanswered.pop(message.id, None)
            case heard.Refused():
                self._unanswered.pop(message.id or "", None)
                self.refusals.append(message)
