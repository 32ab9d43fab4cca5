"""The daily's leaderboards, and reactions to the results on them."""

from datetime import date
from typing import Literal

from pydantic import Field

from canfield_race.wire.fields import Model, Reaction, ShownEmoji
from canfield_race.wire.groups import GroupSummary
from canfield_race.wire.players import Named


class Reacted(Model):
    emoji: Reaction
    count: int
    names: tuple[str, ...]
    """Up to three of those who gave it."""


class Entry(Model):
    player: str
    name: str
    emoji: ShownEmoji = None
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
