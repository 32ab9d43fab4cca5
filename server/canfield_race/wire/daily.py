"""The daily deal, and the pacers who run beside an attempt."""

from datetime import date
from typing import Literal

from canfield_race.wire.fields import Grade, Model
from canfield_race.wire.lobby import RoomCodes
from canfield_race.wire.players import Named


class DailyResult(Model):
    cards: int
    time_ms: int
    record: str
    streak: int
    """How long the streak was after this day."""
    too_quick: bool = False
    """It was played at a program's speed, so it is on no public board."""


class Day(Model):
    day: date
    grade: Grade
    ends_at: int
    """After this, no attempt can start."""
    opens_at: int
    """After this, no attempt is running, and the deal is no longer secret."""
    seed: str | None
    running: RoomCodes | None
    """The caller's room, while their clock runs."""
    result: DailyResult | None
    """The caller's."""


class Today(Day):
    now: int
    time_limit: int
    attempt: Literal["unspent", "running", "spent"]
    streak: int
    forgiven: date | None = None
    """The day that the streak survived missing, if one of the last seven was missed."""
    running_late: Day | None
    """Yesterday, while the caller's attempt at it is still running."""


class Calendar(Model):
    days: tuple[Day, ...]


class Pacer(Named):
    kind: Literal["ghost", "bot"]
    program: bool
    """The player was made with ``bot: true``, or ran at a program's speed."""
    gains_ms: tuple[int, ...]
    """When the run first had 2 cards, 3 cards and so on, counted from the deal."""


class PacerList(Model):
    pacers: tuple[Pacer, ...]
