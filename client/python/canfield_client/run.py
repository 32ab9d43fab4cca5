"""A player's own run: what they have played, and how much of it the server has stored."""

from dataclasses import dataclass, field

from canfield_race.engine.board import RESERVE_SIZE
from canfield_race.engine.cards import CARDS, SUITS, Card
from canfield_race.engine.game import Game, Rules
from canfield_race.engine.moves import Move
from canfield_race.wire.room import Board


@dataclass
class Run:
    deck_hash: str
    opening: Board
    rules: Rules
    moves: list[Move] = field(default_factory=list)
    stored: int = 0
    uncovered: tuple[Card, ...] = ()
    finishing: bool = False
    _game: Game | None = None

    def meet(self, stored: tuple[Move, ...], uncovered: tuple[Card, ...]) -> None:
        """Keep our moves if they go on from the stored ones. Otherwise the server is right."""
        if tuple(self.moves[: len(stored)]) != stored:
            self.moves = list(stored)
        self.stored, self.uncovered, self._game = len(stored), uncovered, None

    @property
    def game(self) -> Game:
        """The stored moves, replayed. Its face-down reserve cards are stand-ins."""
        game = self._game or Game.deal(self._deck(), self.rules)
        self._game, _ = game.replay(self.moves[len(game.moves) : self.stored])
        return self._game

    def uncover(self, cards: tuple[Card, ...]) -> None:
        if len(cards) > len(self.uncovered):
            self.uncovered, self._game = cards, None

    def _deck(self) -> tuple[Card, ...]:
        opening = self.opening
        founded = next(opening.base + suit for suit in SUITS if opening.foundations[suit])
        known = (*self.uncovered[::-1], founded, *sum(opening.columns, ()), *opening.stock)
        hidden = [card for card in CARDS if card not in known]
        assert len(hidden) + len(self.uncovered) == RESERVE_SIZE
        return (*hidden, *known)
