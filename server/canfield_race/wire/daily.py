"""The daily deal, leaderboards and groups."""

from datetime import date
from typing import Literal

from canfield_race.wire.fields import Grade, GroupName, Model
from canfield_race.wire.http import RoomCodes


class DailyResult(Model):
    cards: int
    time_ms: int
    record: str
    streak: int
    """How many days in a row this one made."""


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


class Entry(Model):
    player: str
    name: str
    rank: int
    cards: int
    time_ms: int
    record: str | None
    """The run's replay. A week's entry has none."""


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


class LeaderboardsChanged(Model):
    """Some leaderboard may have changed, so a client that shows another should fetch it again."""

    type: Literal["leaderboards_changed"] = "leaderboards_changed"


class NewGroup(Model):
    name: GroupName


class Member(Model):
    player: str
    name: str
    watch_code: str | None
    """For their daily while it is unfinished, once the caller has finished theirs."""


class GroupSummary(Model):
    id: str
    name: str
    size: int


class Group(GroupSummary):
    owner: str
    invitation: str
    members: tuple[Member, ...]


class GroupList(Model):
    groups: tuple[GroupSummary, ...]
