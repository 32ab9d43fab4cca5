"""A closed round as it is kept and downloaded, and the solver's review of one of its runs."""

from typing import Literal

from canfield_race.engine.game import Rules
from canfield_race.engine.moves import Move
from canfield_race.wire.fields import Grade, Model, RoomKind, SeatKind, TypedDeck, Verdict
from canfield_race.wire.views import Bot, Standing


class RecordedRun(Model):
    player: str
    name: str
    kind: SeatKind
    bot: Bot | None
    moves: tuple[Move, ...]
    times_ms: tuple[int, ...]
    """When each move was made, counted from the deal."""


class Record(Model):
    """It names neither the room's code nor its watch code: a record gives nobody a seat."""

    format: Literal[1] = 1
    id: str
    kind: RoomKind
    round: int
    started_at: int
    closed_at: int
    time_limit: int | None
    rules: Rules
    grade: Grade | None
    known: bool
    seed: str | None
    """Null for a typed deck."""
    deck: TypedDeck
    salt: str
    deck_hash: str
    proof: tuple[Move, ...] | None
    """A winning line, kept for deals that were promised to be winnable."""
    standings: tuple[Standing, ...]
    runs: tuple[RecordedRun, ...]


class Review(Model):
    deal: Verdict
    finding: Literal["won", "stopped_winnable", "lost", "never_winnable", "unknown"]
    last_winnable: int | None
    """How many of the run's moves lead to its last position that is proven winnable."""
    exact: bool
    """Every later position is proven lost. If not, the solver ran out of time on some."""
    line: tuple[Move, ...]
    """A win from that position."""
