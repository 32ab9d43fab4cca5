"""A deal in play: the board, the way back, and the best score so far."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Final, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from canfield_race.engine.board import RESERVE_SIZE, Board, Pile, lay_out, play
from canfield_race.engine.deals import Deck
from canfield_race.engine.moves import RESERVE, START_OVER, UNDO, IllegalMove, Move


@dataclass(frozen=True, slots=True)
class Rules:
    undo: Literal["limited", "unlimited"] = "limited"
    """Limited undo stops at the last move that took a reserve card, so that nobody peeks."""
    restart: bool = False


RACE_RULES = Rules()
PRACTICE_RULES = Rules(undo="unlimited", restart=True)


class _Past(Struct, frozen=True, gc=False):
    """What undo can take back: a board, a few moves from it, and the stretch before that.

    A board for every move would be most of a server's memory.
    """

    start: Board
    moves: tuple[Move, ...]
    earlier: "_Past | None"

    def undo(self) -> tuple[Board, "_Past | None"]:
        kept = self.moves[:-1]
        return reduce(play, kept, self.start), replace(self, moves=kept) if kept else self.earlier


_STRETCH = 32


class Game:
    """A move makes a new one. Its deck, rules and moves decide all the rest."""

    __slots__ = ("best", "board", "deck", "lowest_reserve", "moves", "past", "rules")

    def __init__(
        self,
        deck: Deck,
        rules: Rules,
        moves: tuple[Move, ...],
        board: Board,
        best: int,
        lowest_reserve: int,
        past: _Past | None,
    ) -> None:
        self.deck: Final = deck
        self.rules: Final = rules
        self.moves: Final = moves
        self.board: Final = board
        self.best: Final = best
        """The most foundation cards reached. Neither undo nor a restart lowers it."""
        self.lowest_reserve: Final = lowest_reserve
        self.past: Final = past

    def __eq__(self, other: object) -> bool:
        mine = self.deck, self.rules, self.moves
        return isinstance(other, Game) and mine == (other.deck, other.rules, other.moves)

    @classmethod
    def deal(cls, deck: Deck, rules: Rules = RACE_RULES) -> Self:
        board = lay_out(deck)
        return cls(deck, rules, (), board, board.cards, len(board.reserve), None)

    @property
    def seq(self) -> int:
        """The number of moves that have been played."""
        return len(self.moves)

    def moves_since(self, seq: int) -> tuple[Move, ...]:
        """The moves after the first ``seq``. The cost depends only on how many those are."""
        return self.moves[seq:]

    @property
    def uncovered(self) -> Pile:
        """The reserve cards that have been face up in this game, top first."""
        return self.deck[max(self.lowest_reserve - 1, 0) : RESERVE_SIZE][::-1]

    def play(self, move: Move) -> "Game":
        """The game after one more move. Raises ``IllegalMove``."""
        board, past = self._step(move)
        best = max(self.best, board.cards)
        lowest_reserve = min(self.lowest_reserve, len(board.reserve))
        return Game(self.deck, self.rules, (*self.moves, move), board, best, lowest_reserve, past)

    def replay(self, moves: Iterable[Move]) -> tuple["Game", IllegalMove | None]:
        """Play up to the first illegal move. The moves before it stand."""
        game = self
        for move in moves:
            try:
                game = game.play(move)
            except IllegalMove as illegal:
                return game, illegal.with_traceback(None)  # It would hold the caller in a cycle.
        return game, None

    def _step(self, move: Move) -> tuple[Board, _Past | None]:
        if self.board.won:
            raise IllegalMove("game_won", "The game is already won.")
        if move == UNDO:
            if self.past:
                return self.past.undo()
            if len(self.board.reserve) < RESERVE_SIZE:
                raise IllegalMove("no_undo", "A move from the reserve can't be undone.")
            raise IllegalMove("no_undo", "There is nothing to undo.")
        if move == START_OVER:
            if not self.rules.restart:
                raise IllegalMove("no_restart", "This game has no second chances.")
            return lay_out(self.deck), None
        board = play(self.board, move)
        if move[0] == RESERVE and self.rules.undo == "limited":
            return board, None
        if (past := self.past) and len(past.moves) < _STRETCH:
            return board, _Past(past.start, (*past.moves, move), past.earlier)
        return board, _Past(self.board, (move,), past)
