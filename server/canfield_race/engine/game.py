"""A deal in play: its board, its moves, what undo can take back, and the best score so far."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Final, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from canfield_race.engine.board import RESERVE_SIZE, Board, Pile, lay_out, play
from canfield_race.engine.cards import CARDS
from canfield_race.engine.chain import Chain
from canfield_race.engine.deals import Deck
from canfield_race.engine.moves import START_OVER, UNDO, IllegalMove, Move
from canfield_race.engine.variants import VariantName


@dataclass(frozen=True, slots=True)
class Rules:
    undo: Literal["limited", "unlimited"] = "limited"
    """Limited undo stops at the last move that took a reserve card, so that nobody peeks."""
    restart: bool = False
    variant: VariantName = "standard"


RACE_RULES = Rules()
PRACTICE_RULES = Rules(undo="unlimited", restart=True)


class Past(Struct, frozen=True, gc=False):
    """The moves that undo can take back, in stretches that each begin with a board.

    Undo replays the latest stretch, because a board for every move would take too much memory.
    """

    start: Board
    moves: str
    """The moves that were played from that board, separated by spaces."""
    earlier: "Past | None"

    def undo(self) -> tuple[Board, "Past | None"]:
        remaining, _, _ = self.moves.rpartition(" ")
        board = reduce(play, remaining.split(), self.start)
        return board, replace(self, moves=remaining) if remaining else self.earlier


_STRETCH_CHARACTERS = 72
"""That is about 30 moves."""


class Game:
    """An immutable game: playing a move returns a new one.

    Everything else in it follows from its deck, its rules and its moves.
    """

    __slots__ = ("_moves", "best", "board", "deck", "lowest_reserve", "past", "rules", "seq")

    def __init__(
        self,
        deck: Deck,
        rules: Rules,
        moves: Chain[Move],
        board: Board,
        best: int,
        lowest_reserve: int,
        past: Past | None,
    ) -> None:
        self.deck: Final = deck
        self.rules: Final = rules
        self._moves: Final = moves
        self.seq: Final = len(moves)
        """The number of moves that have been played."""
        self.board: Final = board
        self.best: Final = best
        """The most foundation cards reached. Neither undo nor a restart lowers it."""
        self.lowest_reserve: Final = lowest_reserve
        self.past: Final = past

    def __eq__(self, other: object) -> bool:
        mine = self.deck, self.rules, self._moves
        return isinstance(other, Game) and mine == (other.deck, other.rules, other._moves)

    @classmethod
    def deal(cls, deck: Deck, rules: Rules = RACE_RULES) -> Self:
        board = lay_out(deck, rules.variant)
        return cls(deck, rules, Chain(()), board, board.cards, len(board.reserve), None)

    @property
    def moves(self) -> tuple[Move, ...]:
        """All the moves. This copies them, so prefer ``seq`` and ``moves_since``."""
        return tuple(self._moves)

    def moves_since(self, seq: int) -> tuple[Move, ...]:
        """The moves after the first ``seq``. The cost depends only on how many those are."""
        return tuple(self._moves.since(seq))

    @property
    def won(self) -> bool:
        return self.best == len(CARDS)

    @property
    def uncovered(self) -> Pile:
        """The reserve cards that have been face up in this game, top first."""
        return self.deck[max(self.lowest_reserve - 1, 0) : RESERVE_SIZE][::-1]

    def play(self, move: Move) -> "Game":
        """The game after one more move. Raises ``IllegalMove``."""
        board, past = self._step(move)
        moves, cards, reserve = self._moves.extended((move,)), board.cards, len(board.reserve)
        best = cards if cards > self.best else self.best
        lowest_reserve = reserve if reserve < self.lowest_reserve else self.lowest_reserve
        return Game(self.deck, self.rules, moves, board, best, lowest_reserve, past)

    def replay(self, moves: Iterable[Move]) -> tuple["Game", IllegalMove | None]:
        """Play up to the first illegal move. Returns the game before it, and its error."""
        game = self
        for move in moves:
            try:
                game = game.play(move)
            except IllegalMove as illegal:
                # Its traceback would make a reference cycle.
                return game, illegal.with_traceback(None)
        return game, None

    def _step(self, move: Move) -> tuple[Board, Past | None]:
        if self.won:
            raise IllegalMove("game_won", "The game is already won.")
        if move == UNDO:
            if self.past:
                return self.past.undo()
            if len(self.board.reserve) < RESERVE_SIZE:
                raise IllegalMove(
                    "no_undo", "A move that took a reserve card can't be undone.", case="reserve"
                )
            raise IllegalMove("no_undo", "There is nothing to undo.", case="nothing")
        if move == START_OVER:
            if not self.rules.restart:
                raise IllegalMove("no_restart", "This game has no second chances.")
            return lay_out(self.deck, self.rules.variant), None
        board = play(self.board, move)
        if len(board.reserve) < len(self.board.reserve) and self.rules.undo == "limited":
            return board, None
        if (past := self.past) and len(past.moves) < _STRETCH_CHARACTERS:
            return board, Past(past.start, f"{past.moves} {move}", past.earlier)
        return board, Past(self.board, move, past)
