"""Records, reviews and public listings as Redis holds them.

These classes are separate from the API's models, so that the API can change without a migration.
A new field here needs a default, and any other change needs a step in the migration.
"""

from datetime import date
from typing import TypeVar

from msgspec import Struct, convert, json
from pydantic import BaseModel

from canfield_race.engine.deals import Deck
from canfield_race.engine.game import Rules
from canfield_race.engine.moves import Move

M = TypeVar("M", bound=BaseModel)


class StoredBot(Struct):
    strength: str
    pace: str


class StoredRun(Struct, omit_defaults=True):
    player: str
    name: str
    kind: str
    bot: StoredBot | None
    moves: tuple[Move, ...]
    times_ms: tuple[int, ...]
    program: bool = False
    too_quick: bool = False
    inherited: int = 0


class StoredStanding(Struct, omit_defaults=True):
    player: str
    name: str
    rank: int
    cards: int
    time_ms: int
    reserve_count: int
    state: str
    kind: str
    program: bool = False
    mark: int = 0
    started: bool = True
    for_fun: bool = False
    handicap: int = 0


class StoredRecord(Struct):
    id: str
    kind: str
    round: int
    started_at: int
    closed_at: int
    time_limit: int | None
    rules: Rules
    grade: str | None
    known: bool
    day: date | None
    opens_at: int | None
    deck_hash: str
    standings: tuple[StoredStanding, ...]
    runs: tuple[StoredRun, ...]
    seed: str | None
    deck: Deck
    salt: str
    proof: tuple[Move, ...] | None


class StoredReason(Struct):
    kind: str
    cards: tuple[str, ...]
    at: int


class StoredReview(Struct):
    deal: str
    finding: str
    last_winnable: int | None
    exact: bool
    line: tuple[Move, ...]
    reason: StoredReason | None = None


class StoredListing(Struct):
    code: str
    watch_code: str
    kind: str
    host: str
    host_id: str
    phase: str
    people: int
    bots: int
    open: bool
    grade: str
    watch: str
    watchers: int
    name: str | None = None
    variant: str = "standard"


def encode(value: BaseModel, stored_as: type[Struct]) -> str:
    """Fields are matched by name. One that only the API's model has is not stored."""
    return json.encode(convert(value, stored_as, from_attributes=True)).decode()


def decode(text: str, stored_as: type[Struct], model: type[M]) -> M:
    return model.model_validate(json.decode(text, type=stored_as), from_attributes=True)
