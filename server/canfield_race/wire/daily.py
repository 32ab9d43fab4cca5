"""The daily deal and its leaderboards."""

from datetime import date
from typing import Literal

from pydantic import Field

from canfield_race.wire.clubs import GroupSummary
from canfield_race.wire.fields import Grade, Model, Reaction
from canfield_race.wire.http import Named, RoomCodes


class DailyResult(Model):
    cards: int
    time_ms: int
    record: str
    streak: int
    """How many days in a row this one made."""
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
    running_late: Day | None
    """Yesterday, while the caller's attempt at it is still running."""


class Calendar(Model):
    days: tuple[Day, ...]


class Reacted(Model):
    emoji: Reaction
    count: int
    names: tuple[str, ...]
    """Up to three of those who gave it."""


class Entry(Model):
    player: str
    name: str
    rank: int
    cards: int
    time_ms: int
    record: str | None
    """The run's replay. Only a day's entry has one."""
    program: bool = False
    """The score is a program's, or partly so. Only a group's board has any."""
    reactions: tuple[Reacted, ...] = ()
    """Only a group's board for a day has any."""


class Bar(Model):
    cards: int
    players: int


class Leaderboard(Model):
    type: Literal["leaderboard"] = "leaderboard"
    first_day: date
    last_day: date
    total: int
    offset: int
    standings: tuple[Entry, ...]
    histogram: tuple[Bar, ...]
    you: Entry | None
    neighbours: tuple[Entry, ...]
    """Your entry, with up to two on each side."""
    percentile: int | None
    """The share of the others, from 0 to 100, whom you beat or tie."""
    your_reactions: dict[str, Reaction] = Field(default_factory=dict)
    """By the record of the result."""


class LeaderboardsChanged(Model):
    """Some leaderboard may have changed, so a client that shows another should fetch it again."""

    type: Literal["leaderboards_changed"] = "leaderboards_changed"


class NewReaction(Model):
    player: str
    """The member whose result it is."""
    emoji: Reaction | None
    """Null takes the caller's reaction back."""


class GivenReaction(Model):
    day: date
    group: str
    record: str
    emoji: Reaction


class Pacer(Named):
    kind: Literal["ghost", "bot"]
    program: bool
    """The player was made with ``bot: true``, or ran at a program's speed."""
    gains_ms: tuple[int, ...]
    """When the run first had 2 cards, 3 cards and so on, counted from the deal."""


class PacerList(Model):
    pacers: tuple[Pacer, ...]


class WonWeek(Model):
    first_day: date
    last_day: date
    winners: tuple[Named, ...]
    """Several if they tied."""
    cards: int
    time_ms: int


class WeeklyWinners(Model):
    total: int
    weeks: tuple[WonWeek, ...]
    """Newest first."""


class Place(GroupSummary):
    """How one day stands in one of the caller's groups."""

    rank: int | None
    """Null if the caller has no result that counts."""
    total: int
    """How many results are on the group's board."""
    waiting: int
    """How many other members have no result."""
    waiting_for: tuple[Named, ...]
    """Up to eight of them."""


class PlaceList(Model):
    places: tuple[Place, ...]
