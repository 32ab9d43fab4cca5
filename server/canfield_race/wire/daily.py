"""The daily deal, leaderboards and groups."""

from datetime import date
from typing import Literal

from canfield_race.wire.fields import Grade, GroupName, Model


class DailyResult(Model):
    cards: int
    time_ms: int
    record: str


class Day(Model):
    day: date
    grade: Grade
    ends_at: int
    """After this, no attempt can start."""
    opens_at: int
    """After this, no attempt is running, and the deal is no longer secret."""
    seed: str | None
    result: DailyResult | None
    """The caller's."""


class Today(Day):
    now: int
    time_limit: int
    attempt: Literal["unspent", "running", "spent"]
    streak: int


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
