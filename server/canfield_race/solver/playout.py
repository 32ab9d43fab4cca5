"""A game that is played in place, for players that need thousands of games a second.

The engine's immutable boards are far too slow for that. A playout checks no rule, so the engine
replays every game that is kept.
"""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import Self, TypeAlias

from canfield_race.engine.board import Board
from canfield_race.engine.cards import CARDS, RANKS, SUITS, Card, builds_on, rank_above
from canfield_race.engine.moves import COLUMNS, DRAW, FOUNDATION, RESERVE, WASTE, Move
from canfield_race.engine.variants import VARIANTS

Play: TypeAlias = tuple[str, str, int]
"""A source, a target and a number of cards. A plain tuple is much quicker to make than a class."""

SOURCES = RESERVE + WASTE + COLUMNS

_NEXT_IN_SUIT = {card: rank_above(card[0]) + card[1] for card in CARDS}
_CHILDREN = {parent: [card for card in CARDS if builds_on(card, parent)] for parent in CARDS}
_RANKS_FROM = {base: [rank_above(base, steps) for steps in range(14)] for base in RANKS}


class Playout:
    def __init__(self, board: Board, *, leftmost: bool) -> None:
        """A card that fits on two columns goes to the leftmost, or else to the rightmost."""
        self.moves: list[Move] = []
        self.cards = board.cards
        self.reserve, self.stock = list(board.reserve), list(board.stock)
        self._waste = list(board.waste)
        columns = list(zip(COLUMNS, map(list, board.columns), strict=True))
        self._columns = dict(reversed(columns) if leftmost else columns)
        self._piles = {RESERVE: self.reserve, WASTE: self._waste, **self._columns}
        self._variant, self.passes_left = VARIANTS[board.variant], board.passes_left
        ranks = _RANKS_FROM[board.base]
        self._wanted = {ranks[up] + suit for suit, up in zip(SUITS, board.foundations, strict=True)}
        """The cards that the foundations take next."""
        self._find_places()

    def copy(self) -> Self:
        other = copy(self)
        other.moves, other.stock = self.moves.copy(), self.stock.copy()
        other._piles = {name: pile.copy() for name, pile in self._piles.items()}
        other.reserve, other._waste = other._piles[RESERVE], other._piles[WASTE]
        other._columns = {name: other._piles[name] for name in self._columns}
        other._wanted = self._wanted.copy()
        return other

    @property
    def won(self) -> bool:
        return self.cards == len(CARDS)

    @property
    def in_columns(self) -> int:
        return sum(map(len, self._columns.values()))

    @property
    def can_draw(self) -> bool:
        return bool(self.stock or (self._waste and self.passes_left != 0))

    def plays(self, sources: Iterable[str]) -> Iterator[Play]:
        """What each pile has on show: its top card goes up, or it builds. A column builds whole."""
        piles, wanted, places = self._piles, self._wanted, self._places
        for source in sources:
            if not (pile := piles[source]):
                continue
            if pile[-1] in wanted:
                yield source, FOUNDATION, 1
            elif source in COLUMNS:
                if pile[0] in places and (target := places[pile[0]]) != source:
                    yield source, target, len(pile)
            elif pile[-1] in places:
                yield source, places[pile[-1]], 1
            elif self._gap and (source == RESERVE or not self.reserve):
                yield source, self._gap, 1

    def splits(self) -> Iterator[Play]:
        """The moves of part of a column that uncover a card for a foundation."""
        spare = None if self.reserve else self._gap
        for source, column in self._columns.items():
            for depth, card in enumerate(column[:-1], start=1):
                cover = len(column) - depth
                if card in self._wanted and (cover == 1 or self._variant.splits_columns):
                    target = self._places.get(column[depth], spare)
                    if target and target != source:
                        yield source, target, cover

    def make(self, source: str, target: str, cards: int) -> None:
        self.moves.append(source + target if cards == 1 else f"{source}{target}:{cards}")
        pile = self._piles[source]
        if target == FOUNDATION:
            card = pile.pop()
            self._wanted.remove(card)
            self._wanted.add(_NEXT_IN_SUIT[card])
            self.cards += 1
            if source not in COLUMNS:
                return
        else:
            self._columns[target] += pile[-cards:]
            del pile[-cards:]
        if not pile and source in COLUMNS and self.reserve and self._variant.fills_gaps:
            pile.append(self.reserve.pop())
        self._find_places()

    def draw(self, *, once: bool) -> None:
        """Turns the waste over, or clicks on until a card may fit or the stock runs out."""
        stock, waste, size = self.stock, self._waste, self._variant.draw
        if not stock:
            self.moves.append(DRAW)
            stock += waste
            waste.clear()
            if self.passes_left:
                self.passes_left -= 1
            return
        while stock:
            self.moves.append(DRAW)
            waste += stock[:size]
            del stock[:size]
            if once or self._gap or waste[-1] in self._wanted or waste[-1] in self._places:
                return

    def _find_places(self) -> None:
        """Note an empty column, and the last column that each card could be built on."""
        places: dict[Card, str] = {}
        gap = None
        for name, column in self._columns.items():
            if column:
                child, twin = _CHILDREN[column[-1]]
                places[child] = places[twin] = name
            else:
                gap = name
        self._places, self._gap = places, gap
