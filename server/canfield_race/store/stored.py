"""The JSON in which results, challenges and dailies are stored.

These classes are separate from the API's models, so that changing an answer can't change what is
in Redis. A new field needs a default.
"""

from datetime import date
from typing import Generic, TypeVar

from msgspec import Struct, convert, json
from msgspec.structs import asdict

from canfield_race.race.round import DailyTerms, Deal
from canfield_race.wire import http, profile

Value = TypeVar("Value")


class Codec(Generic[Value]):
    """Converts between a class that the server uses and its stored form, by field name."""

    def __init__(self, used: type[Value], stored: type[Struct]) -> None:
        self._used, self._stored = used, stored

    def encode(self, value: Value) -> bytes:
        return json.encode(convert(value, self._stored, from_attributes=True))

    def decode(self, text: str | bytes) -> Value:
        return self._used(**asdict(json.decode(text, type=self._stored)))


class _Result(Struct):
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
    struck: bool = False


class _Challenge(Struct):
    record: str
    player: str


class _Attempt(Struct):
    player: str
    name: str
    cards: int
    time_ms: int
    outcome: str
    at: int
    record: str | None


class _RoomCodes(Struct):
    code: str
    watch_code: str


class _Deal(Struct):
    id: str
    deck: tuple[str, ...]
    salt: str
    seed: str | None
    grade: str | None
    known: bool
    proof: tuple[str, ...] | None = None
    daily: DailyTerms | None = None


RESULT = Codec(profile.Result, _Result)
CHALLENGE = Codec(http.NewChallenge, _Challenge)
ATTEMPT = Codec(http.Attempt, _Attempt)
ROOM_CODES = Codec(http.RoomCodes, _RoomCodes)
DEAL = Codec(Deal, _Deal)
