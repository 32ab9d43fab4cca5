"""A connection that holds a seat and plays."""

import asyncio
from contextlib import suppress

from pydantic import TypeAdapter

from canfield_client.connection import Connection
from canfield_client.run import Run
from canfield_race.engine.board import legal_moves
from canfield_race.engine.game import Game
from canfield_race.engine.moves import Move
from canfield_race.wire import from_client as say
from canfield_race.wire import from_server as heard
from canfield_race.wire import limits
from canfield_race.wire.errors import Refusal
from canfield_race.wire.fields import TypedMove
from canfield_race.wire.room import Board

_FRAME_GAP_S = 1 / (limits.FRAMES_PER_SECOND - 2)
_typed_moves = TypeAdapter(list[TypedMove])


class Seat(Connection):
    def __init__(self, url: str, headers: dict[str, str]) -> None:
        super().__init__(url, headers)
        self.run: Run | None = None
        self._answers = 0
        self._refusal: Refusal | None = None
        self._next_frame_at = 0.0
        self._delivering = asyncio.Lock()
        self._repairing: asyncio.Task[None] | None = None

    @property
    def racing(self) -> bool:
        """This seat has cards, and its run is open."""
        states = {place.player: place.state for place in self.room.standings}
        return bool(self.run and states[self._player] == "racing" and not self.run.game.board.won)

    @property
    def board(self) -> Board:
        return Board.of(self._dealt().game.board)

    @property
    def game(self) -> Game:
        """The run as stored, for looking ahead. Its face-down reserve cards are stand-ins."""
        return self._dealt().game

    def legal_moves(self) -> list[Move]:
        """Plays first, and ``d`` last."""
        return list(legal_moves(self._dealt().game.board))

    async def ready(self) -> None:
        await self.send(say.Ready())

    async def start(self) -> None:
        await self.send(say.Start())

    async def play(self, *moves: Move) -> None:
        """Return once the moves are stored, however many reconnections that takes.

        An illegal move raises ``Refusal``, and the moves before it stand.
        """
        run = self._dealt()
        run.moves += _typed_moves.validate_python(moves)
        await self._deliver(run)

    async def finish(self) -> None:
        """End the run, and return once that is stored."""
        run = self._dealt()
        run.finishing = True
        try:
            await self._deliver(run)
        except Refusal as refusal:
            # Moves that were sent twice are refused twice, and the second answer can come late.
            if refusal.code != "run_over":
                raise

    def _owes(self, run: Run) -> bool:
        return run.stored < len(run.moves) or (run.finishing and self.run is run and self.racing)

    async def _deliver(self, run: Run) -> None:
        loop = asyncio.get_running_loop()
        async with self._delivering:
            self._refusal = None
            while self._owes(run):
                await asyncio.sleep(self._next_frame_at - loop.time())
                await self.until(lambda: self.connected)
                self._next_frame_at, answers = loop.time() + _FRAME_GAP_S, self._answers
                if batch := tuple(run.moves[run.stored : run.stored + limits.MOVES_PER_FRAME]):
                    if self.run is not run:
                        raise Refusal("wrong_round", "The round is over.")
                    await self._send_moves(run, batch)
                elif self._owes(run):
                    await self.send(say.Finish(round=self.room.round))
                await self.until(lambda: self._answers > answers or not self._owes(run))  # noqa: B023
                if self._refusal:
                    raise self._refusal

    async def _send_moves(self, run: Run, batch: tuple[Move, ...]) -> None:
        try:
            await self.send(say.Moves(round=self.room.round, seq=run.stored, moves=batch))
        except Refusal:  # Moves that can't be sent must not hold up later ones.
            del run.moves[run.stored :]
            raise

    async def _repair(self, run: Run) -> None:
        """Redis came back with an older log: send again what it had acknowledged."""
        with suppress(Refusal):
            await self._deliver(run)

    def _apply(self, message: heard.ServerMessage) -> None:
        super()._apply(message)
        match message:
            case heard.RoomMessage():
                self._meet(message)
            case heard.Ack() | heard.Refused(round=int()) if message.round != self.room.round:
                pass  # It crossed the start of another round.
            case heard.Ack() if self.run:
                self.run.stored = message.seq
                self.run.uncover(message.uncovered)
            case heard.Refused(moves=tuple(stored), uncovered=tuple(uncovered)) if self.run:
                if message.code != "out_of_step":
                    self.run.moves.clear()
                    self._refusal = Refusal(message.code, message.message, **message.params)
                self.run.meet(stored, uncovered)
            case heard.Refused(code="too_fast"):
                pass  # The frame was dropped, and will be sent again.
            case _:
                return
        self._answers += 1

    def _meet(self, room: heard.RoomMessage) -> None:
        if not (room.deal and room.opening and room.moves is not None and room.uncovered):
            self.run = None
            return
        if self.run is None or self.run.deck_hash != room.deal.deck_hash:
            self.run = Run(room.deal.deck_hash, room.opening, room.deal.rules)
        self.run.meet(room.moves, room.uncovered)
        if self._owes(self.run) and not self._delivering.locked():
            self._repairing = asyncio.create_task(self._repair(self.run))

    @property
    def _player(self) -> str:
        assert self.room.you
        return self.room.you

    def _dealt(self) -> Run:
        if self.run is None:
            raise Refusal("not_dealt", "This seat has no cards yet.")
        return self.run
