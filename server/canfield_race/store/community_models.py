"""Results, challenges and dailies as Redis holds them. The rules in ``models`` apply here too."""

from datetime import date
from typing import Generic, TypeVar

from msgspec import Struct, convert, field, json
from msgspec.structs import asdict
from pydantic import BaseModel

from canfield_race.race.round import Deal
from canfield_race.store import models
from canfield_race.wire import http, profile

M = TypeVar("M", bound=BaseModel)


class Codec(Generic[M]):
    """Pairs one of the API's models with the class that it is stored as."""

    def __init__(self, model: type[M], stored_as: type[Struct]) -> None:
        self._model, self._stored_as = model, stored_as

    def encode(self, value: M) -> str:
        return models.encode(value, self._stored_as)

    def decode(self, text: str) -> M:
        return models.decode(text, self._stored_as, self._model)


class StoredResult(Struct, omit_defaults=True):
    record: str
    at: int
    kind: str
    day: date | None
    grade: str | None
    fresh: bool
    cards: int
    time_ms: int
    rank: int
    runs: int
    won: bool
    rivals: dict[str, int]
    struck: bool = field(default_factory=bool)
    """Its default is a factory so that it is always written, as it was in format 1."""
    variant: str = "standard"
    hinted: bool = False
    for_fun: bool = False
    too_quick: bool = False
    repeat: bool = False
    resumed: bool = False


class StoredChallenge(Struct):
    record: str
    player: str


class StoredAttempt(Struct, omit_defaults=True):
    player: str
    name: str
    cards: int
    time_ms: int
    outcome: str
    at: int
    record: str | None
    program: bool = False


class StoredRoomCodes(Struct):
    code: str
    watch_code: str


class StoredDeal(Struct):
    id: str
    deck: tuple[str, ...]
    salt: str
    seed: str | None
    grade: str | None
    known: bool
    proof: tuple[str, ...] | None = None
    daily: tuple[date, int, int] | None = None


RESULT = Codec(profile.Result, StoredResult)
CHALLENGE = Codec(http.NewChallenge, StoredChallenge)
ATTEMPT = Codec(http.Attempt, StoredAttempt)
ROOM_CODES = Codec(http.RoomCodes, StoredRoomCodes)


def encode_deal(deal: Deal) -> str:
    return json.encode(convert(deal, StoredDeal, from_attributes=True)).decode()


def decode_deal(text: str) -> Deal:
    return convert(asdict(json.decode(text, type=StoredDeal)), Deal)
