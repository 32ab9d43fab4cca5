"""Events as the log stores them: each entry is a JSON list."""

import sys
from array import array
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from msgspec import Struct, convert, json
from msgspec.structs import astuple
from pydantic import BaseModel

from canfield_race.engine.board import Board, Pile
from canfield_race.engine.chain import Chain
from canfield_race.engine.game import Game, Past, Rules
from canfield_race.engine.variants import VariantName
from canfield_race.room.events import Event


class _StoredBoard(Struct, array_like=True, gc=False):
    """Each pile is its cards, separated by spaces."""

    base: str
    foundations: tuple[int, ...]
    columns: tuple[str, ...]
    reserve: str
    stock: str
    waste: str
    variant: VariantName = "standard"
    passes_left: int | None = None


class _StoredGame(Struct):
    """It holds the position as well as the moves, so that reading it replays nothing."""

    deck: str
    rules: Rules
    moves: str
    board: _StoredBoard
    best: int
    lowest_reserve: int
    past: list[tuple[_StoredBoard, str]]
    """The stretches that undo can take back, latest first."""


def encode(events: list[Event]) -> bytes:
    return _encoder.encode(events)


def decode(stored: str | bytes) -> list[Event]:
    """Raises ``ValueError`` if that is not a list of events."""
    return _decoder.decode(stored)


def with_ids_replaced(event: Event, new_ids: Mapping[str, str]) -> Event:
    """An id is long and random, so replacing it in the stored text misses no field that has it."""
    stored = encode([event])
    for old, new in new_ids.items():
        stored = stored.replace(old.encode(), new.encode())
    return decode(stored)[0] if new_ids else event


def _save(value: Game | BaseModel | Chain[int]) -> object:
    match value:
        case Game():
            return _save_game(value)
        case BaseModel():
            return value.model_dump(mode="json")
    return list(value)


def load(kind: type, stored: Any) -> object:
    """Build a value of one of the types that msgspec does not know."""
    if kind is Game:
        return _load_game(convert(stored, _StoredGame))
    if kind == Chain[int]:
        return Chain(array("q", stored))
    assert issubclass(kind, BaseModel)
    return kind.model_validate(stored)


def _save_game(game: Game) -> _StoredGame:
    stretches, past = [], game.past
    while past:
        stretches.append((_save_board(past.start), past.moves))
        past = past.earlier
    deck, moves, board = " ".join(game.deck), " ".join(game.moves), _save_board(game.board)
    return _StoredGame(deck, game.rules, moves, board, game.best, game.lowest_reserve, stretches)


def _load_game(game: _StoredGame) -> Game:
    past = None
    for start, stretch in reversed(game.past):
        past = Past(_load_board(start), stretch, past)
    deck, moves, board = _load_pile(game.deck), Chain(_words(game.moves)), _load_board(game.board)
    return Game(deck, game.rules, moves, board, game.best, game.lowest_reserve, past)


def _save_board(board: Board) -> _StoredBoard:
    base, foundations, columns, *piles, variant, passes_left = astuple(board)
    columns, (reserve, stock, waste) = tuple(map(" ".join, columns)), map(" ".join, piles)
    return _StoredBoard(base, foundations, columns, reserve, stock, waste, variant, passes_left)


def _load_board(board: _StoredBoard) -> Board:
    base, foundations, columns, *piles, variant, passes_left = astuple(board)
    columns, (reserve, stock, waste) = tuple(map(_load_pile, columns)), map(_load_pile, piles)
    return Board(base, foundations, columns, reserve, stock, waste, variant, passes_left)


@lru_cache(maxsize=1024)
def _load_pile(cards: str) -> Pile:
    """A game's boards have most of their piles in common, and the cache lets them share those."""
    return _words(cards)


def _words(text: str) -> tuple[str, ...]:
    """Interning gives all rooms one string for each card and each move."""
    return tuple(map(sys.intern, text.split()))


_encoder = json.Encoder(enc_hook=_save)

_decoder = json.Decoder(list[Event], dec_hook=load)
