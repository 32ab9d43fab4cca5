"""Events as the log stores them: a JSON list to an entry."""

import sys
from typing import Any

from msgspec import Struct, convert, json
from pydantic import BaseModel

from canfield_race.engine.deals import Deck
from canfield_race.engine.game import Game, Rules
from canfield_race.engine.moves import Move
from canfield_race.race.events import Event
from canfield_race.race.run import Times


class _SavedGame(Struct):
    """Its moves, not its boards."""

    deck: Deck
    rules: Rules
    moves: tuple[Move, ...]


def encode(events: list[Event]) -> bytes:
    return _encoder.encode(events)


def decode(stored: str | bytes) -> list[Event]:
    """Raises ``ValueError`` if that is not a list of events."""
    return _decoder.decode(stored)


def _save(value: Game | BaseModel | Times) -> object:
    match value:
        case Game():
            return _SavedGame(value.deck, value.rules, value.moves)
        case BaseModel():
            return value.model_dump(mode="json")
    return value.tolist()


def _load(kind: type, saved: Any) -> object:
    if kind is Game:
        return _replayed(convert(saved, _SavedGame))
    return kind.model_validate(saved) if issubclass(kind, BaseModel) else Times("q", saved)


def _replayed(saved: _SavedGame) -> Game:
    dealt = Game.deal(tuple(map(sys.intern, saved.deck)), saved.rules)
    game, illegal = dealt.replay(map(sys.intern, saved.moves))
    if illegal:
        raise ValueError("A saved game has an illegal move.")
    return game


_encoder = json.Encoder(enc_hook=_save)
_decoder = json.Decoder(list[Event], dec_hook=_load)
