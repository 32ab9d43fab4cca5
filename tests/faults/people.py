"""Clients that play on through anything, each behind a link of their own."""

import asyncio
import random
import time
from contextlib import asynccontextmanager, suppress
from functools import partial

import httpx
from websockets import InvalidHandshake

from canfield_client import Client, Refusal, Seat
from canfield_race.engine.board import legal_moves
from canfield_race.wire.from_client import Mute, Ping
from canfield_race.wire.from_server import Pong, Refused, RoomMessage
from tests.faults.history import Frame, History

REQUEST_S = 3


async def insist(attempt):
    """Try again as a person would, while the trouble is the service's."""
    while True:
        try:
            async with asyncio.timeout(REQUEST_S):
                return await attempt()
        except Refusal as refusal:
            if refusal.code not in ("unavailable", "busy"):
                raise
        except (OSError, httpx.TransportError, InvalidHandshake):
            pass
        await asyncio.sleep(0.2)


class Person:
    def __init__(self, link, seed, violations, now):
        self.link, self.history, self._now = link, History(violations, now), now
        self.client = Client(f"http://127.0.0.1:{link.port}")
        self.connection = None
        self._dice = random.Random(seed)

    async def become_guest(self):
        self.id = (await insist(self.client.become_guest)).id

    async def ask(self, method, path, **body):
        return await insist(partial(self.client.request, method, path, **body))

    @asynccontextmanager
    async def enter(self, codes, spectator=False):
        # One connection tries again, as a page does. A new one would be a second tab, and a
        # thawed server could then give the seat to the attempt that was abandoned.
        client = self.client
        made = client.watch(codes["watch_code"]) if spectator else client.join(codes["code"])
        made.on_message = lambda message: self._hear(codes["code"], message)

        self._code, self._answers, self._rooms = codes["code"], 0, 0
        connection = self.connection = await insist(made.__aenter__)
        try:
            yield connection
        finally:
            self.connection = None
            await connection.__aexit__(None, None, None)

    async def play(self, most):
        """Random moves, a few to a frame, until there are this many or the run has ended."""
        seat = self.connection
        key = self._code, seat.room.round
        played = self.history.played[key]
        try:
            while seat.racing and len(played) < most and (moves := self._choose(seat.run.game)):
                first, sent_at, rooms = len(played), self._now(), seat.connected and self._rooms
                played += moves
                await seat.play(*moves)
                frame = Frame(first, len(played), sent_at, self._now(), rooms == self._rooms)
                self.history.frames[key].append(frame)
                await asyncio.sleep(self._dice.uniform(0, 0.1))
        except Refusal as refusal:
            if refusal.code != "run_over":
                raise

    async def time_to_return(self):
        """Seconds until the room answers. A racer's question goes as far as Redis."""
        began, connection = time.monotonic(), self.connection
        if connection is None:
            return 0
        answers = self._answers
        question = Mute(player="nobody") if isinstance(connection, Seat) else Ping()
        with suppress(Refusal):  # They have left. If they were thrown out, their own task says so.
            while self._answers == answers and self.connection is connection:
                await connection.send(question)
                now = self._answers, self._rooms
                await connection.until(lambda: (self._answers, self._rooms) != now)  # noqa: B023
        return time.monotonic() - began

    def _hear(self, code, message):
        self.history.hear(code, message)
        self._rooms += isinstance(message, RoomMessage)
        refused = isinstance(message, Refused) and message.code in ("not_host", "no_such_seat")
        self._answers += refused or isinstance(message, Pong)

    def _choose(self, game):
        moves = []
        for _ in range(self._dice.randint(1, 8)):
            choices = [] if game.board.won else [*legal_moves(game.board), *"u" * bool(game.past)]
            if not choices:
                break
            moves.append(self._dice.choice(choices))
            if moves[-1].startswith("r"):  # The card beneath is not known yet.
                break
            game = game.play(moves[-1])
        return moves
