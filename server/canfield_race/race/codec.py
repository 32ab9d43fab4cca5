"""Events as the log stores them: a JSON list to an entry."""

import sys
from typing import Any

from msgspec import json
from pydantic import BaseModel

from canfield_race.engine.game import Game, Rules
from canfield_race.race.events import Event
from canfield_race.race.run import Times


def encode(events: list[Event]) -> bytes:
    return _encoder.encode(events)


def decode(stored: str | bytes) -> list[Event]:
    return _decoder.decode(stored)


def _save(value: Game | BaseModel | Times) -> object:
    match value:
        case Game():  # Its moves, not its boards.
            return {"deck": value.deck, "rules": value.rules, "moves": value.moves}
        case BaseModel():
            return value.model_dump(mode="json")
    return value.tolist()


def _load(kind: type, saved: Any) -> object:
    if kind is Game:
        game = Game.deal(tuple(map(sys.intern, saved["deck"])), Rules(**saved["rules"]))
        return game.replay(map(sys.intern, saved["moves"]))[0]
    return kind.model_validate(saved) if issubclass(kind, BaseModel) else Times("q", saved)


_encoder = json.Encoder(enc_hook=_save)
_decoder = json.Decoder(list[Event], dec_hook=_load)
