"""One seat's game in a round."""

from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from pydantic import PlainSerializer, PlainValidator

from canfield_race.engine.game import Game, Rules
from canfield_race.engine.moves import Move
from canfield_race.race.evolve import evolve
from canfield_race.race.scoring import Score, score
from canfield_race.wire.fields import RunState, SeatKind
from canfield_race.wire.views import Bot


def _save(game: Game) -> dict[str, Any]:
    return {"deck": game.deck, "rules": game.rules, "moves": game.moves}


def _load(saved: dict[str, Any]) -> Game:
    game, _ = Game.deal(tuple(saved["deck"]), Rules(**saved["rules"])).replay(saved["moves"])
    return game


# A snapshot keeps a game's moves, not its boards.
_SavedGame = Annotated[Game, PlainValidator(_load), PlainSerializer(_save)]


class Script(NamedTuple):
    """A bot's or a ghost's whole run, fixed at the deal."""

    moves: tuple[Move, ...]
    times_ms: tuple[int, ...]


@dataclass(frozen=True)
class Run:
    """Its times are milliseconds from the deal."""

    player: str
    name: str
    kind: SeatKind
    game: _SavedGame
    bot: Bot | None = None
    script: Script | None = None
    times_ms: tuple[int, ...] = ()
    scored_ms: int = 0
    ended_ms: int | None = None

    @property
    def score(self) -> Score:
        return score(self.game.best, self.scored_ms)

    @property
    def open(self) -> bool:
        return self.ended_ms is None

    @property
    def state(self) -> RunState:
        if self.open:
            return "racing"
        return "won" if self.game.board.won else "finished"

    @property
    def last_move_ms(self) -> int:
        return self.times_ms[-1] if self.times_ms else 0

    @property
    def next_scripted_ms(self) -> int | None:
        played = len(self.times_ms)
        if self.script and self.open and played < len(self.script.moves):
            return self.script.times_ms[played]
        return None

    def play(self, moves: tuple[Move, ...], at_ms: int) -> "Run":
        game = self.game
        for move in moves:
            game = game.play(move)
        return evolve(
            self,
            game=game,
            times_ms=self.times_ms + (at_ms,) * len(moves),
            scored_ms=at_ms if game.best > self.game.best else self.scored_ms,
            ended_ms=at_ms if game.board.won else None,
        )

    def follow_script(self, until_ms: float) -> "Run":
        """The run with every scripted move that is due by then."""
        if self.script is None:
            return self
        run = self
        while (at_ms := run.next_scripted_ms) is not None:
            if at_ms > until_ms:
                return run
            run = run.play((self.script.moves[len(run.times_ms)],), at_ms)
        return run.end(run.last_move_ms)

    def end(self, at_ms: int) -> "Run":
        return evolve(self, ended_ms=at_ms) if self.open else self
