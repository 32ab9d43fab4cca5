"""A closed round as it is kept and downloaded, and the solver's review of one of its runs."""

from datetime import date
from typing import Literal

from pydantic import computed_field

from canfield_race.engine.cards import Card
from canfield_race.engine.moves import Move
from canfield_race.wire import verdict
from canfield_race.wire.fields import (
    Grade,
    Model,
    RoomKind,
    TypedDeck,
    TypedRules,
    Verdict,
)
from canfield_race.wire.room import Board, Bot, Competitor, Standing


class RecordedRun(Competitor):
    bot: Bot | None
    program: bool = False
    too_quick: bool = False
    """It is a program's only because of its speed."""
    inherited: int = 0
    """How many of the moves were a head start, or were taken over from another run."""
    moves: tuple[Move, ...]
    times_ms: tuple[int, ...]
    """When each move was made, counted from the deal."""


class _ClosedRound(Model):
    """It names neither the room's code nor its watch code: a record gives nobody a seat."""

    format: Literal[1] = 1
    id: str
    kind: RoomKind
    round: int
    started_at: int
    closed_at: int
    time_limit: int | None
    rules: TypedRules
    grade: Grade | None
    known: bool
    day: date | None = None
    """Which daily it was."""
    deal: str | None = None
    """Which group's deal it was."""
    opens_at: int | None = None
    """Until when that deal is secret. A group's opens sooner if everybody has played."""
    deck_hash: str
    standings: tuple[Standing, ...]
    runs: tuple[RecordedRun, ...]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def winners(self) -> tuple[str, ...]:
        return verdict.winners(self.standings)


class Record(_ClosedRound):
    seed: str | None
    """Null for a typed deck."""
    deck: TypedDeck
    salt: str
    proof: tuple[Move, ...] | None
    """A winning line, kept for deals that were promised to be winnable."""


class SealedRecord(_ClosedRound):
    """A record while its deal is secret. For most viewers it has no runs and no cards."""

    seed: None = None
    deck: None = None
    opening: Board | None
    uncovered: tuple[Card, ...]
    """The reserve cards that its one run saw, top first."""


class Reason(Model):
    """Why a move lost the game. The first card is the one that was played or passed over."""

    kind: Literal["passed_over", "needed", "place_taken", "covered", "shifted"]
    cards: tuple[Card, ...]
    at: int
    """How many moves of the review's line come before the one that shows it."""


class Review(Model):
    deal: Verdict
    finding: Literal["won", "stopped_winnable", "lost", "never_winnable", "unknown"]
    last_winnable: int | None
    """How many of the run's moves lead to its last position that is proven winnable."""
    exact: bool
    """Every later position is proven lost. If not, the solver ran out of time on some."""
    line: tuple[Move, ...]
    """A win from that position."""
    reason: Reason | None = None
    """Why the next move lost, where that can be proved."""
