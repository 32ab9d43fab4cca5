"""One seat's game in a round, with the time of each move."""

from array import array

from msgspec import Struct
from msgspec.structs import replace

from canfield_race.engine.board import RESERVE_SIZE
from canfield_race.engine.chain import Chain
from canfield_race.engine.game import Game
from canfield_race.engine.moves import DRAW, START_OVER, UNDO, Move, Script
from canfield_race.room.scoring import Score, score
from canfield_race.wire import limits, verdict
from canfield_race.wire.fields import RunState, SeatKind
from canfield_race.wire.room import Bot

_NO_TIMES = Chain(array("q"))
"""An array holds a time in 8 bytes, where a tuple would take 40."""


class HeadStart(Struct, frozen=True, gc=False, omit_defaults=True):
    """How much of the deal's winning line a run began with, and where that left it."""

    percent: int = 0
    moves: int = 0
    cards: int = 1
    reserve: int = RESERVE_SIZE


class Run(Struct, frozen=True, gc=False):
    """All the times in a run are milliseconds from the deal."""

    player: str
    name: str
    kind: SeatKind
    game: Game
    bot: Bot | None = None
    script: Script | None = None
    times_ms: Chain[int] = _NO_TIMES
    """When each move was made."""
    scored_ms: int = 0
    ended_ms: int | None = None
    program: bool = False
    excused_until_ms: int = 0
    """The run is not idle before this, because its connection dropped or has just come back."""
    mark: int = 0
    present: bool = False
    """Its player has said that they are there, so it needs no move in its first minute."""
    started: bool = True
    """This is False if the run was ended for having no move."""
    team: int | None = None
    handicap: int = 0
    for_fun: bool = False
    """Its player is out of a knockout, or came too late for it."""
    too_quick: bool = False
    """It is marked as a program's because of its speed, and not by its player."""
    interrupted: bool = False
    """It was still open when its round closed."""
    head_start: HeadStart = HeadStart()

    @property
    def has_moved(self) -> bool:
        return self.game.seq > self.head_start.moves

    @property
    def counts(self) -> bool:
        return verdict.counts(self)

    @property
    def score(self) -> Score:
        """A run that didn't start doesn't score the cards of its head start."""
        return score(self.game.best if self.started else 1, self.scored_ms)

    @property
    def open(self) -> bool:
        return self.ended_ms is None

    @property
    def state(self) -> RunState:
        if self.open:
            return "racing"
        return "won" if self.game.won else "finished"

    @property
    def last_move_ms(self) -> int:
        return self.times_ms.last if self.game.seq else 0

    @property
    def next_scripted_ms(self) -> int | None:
        played = self.game.seq
        if self.script and self.open and played < len(self.script.moves):
            return self.script.times_ms[played]
        return None

    def play(self, moves: tuple[Move, ...], at_ms: int) -> "Run":
        game = self.game
        for move in moves:
            game = game.play(move)
        return replace(
            self,
            game=game,
            times_ms=self.times_ms.extended(array("q", (at_ms,) * len(moves))),
            scored_ms=at_ms if game.best > self.game.best else self.scored_ms,
            ended_ms=at_ms if game.won else None,
        )

    def follow_script(self, until_ms: float) -> "Run":
        """The run with every scripted move that is due by then."""
        if self.script is None:
            return self
        run = self
        while (at_ms := run.next_scripted_ms) is not None:
            if at_ms > until_ms:
                return run
            run = run.play((self.script.moves[run.game.seq],), at_ms)
        return run.end(run.last_move_ms)

    def end(self, at_ms: int) -> "Run":
        return replace(self, ended_ms=at_ms) if self.open else self


def judged(run: Run) -> Run:
    """The run, marked as a program's if its card moves ever outran a person's hands.

    The rate is counted from the deal. Moves that were made offline arrive together but late, so
    they can only lower it.
    """
    timed = zip(run.game.moves, run.times_ms, strict=True)
    card_moves_ms = (at_ms for move, at_ms in timed if move not in (DRAW, UNDO, START_OVER))
    too_quick = any(
        made >= limits.PROGRAM_CARD_MOVES
        and made * 1000 > at_ms * limits.PROGRAM_CARD_MOVES_PER_SECOND
        for made, at_ms in enumerate(card_moves_ms, start=1)
    )
    if too_quick and run.kind == "person" and not run.program:
        return replace(run, program=True, too_quick=True)
    return run
