"""A group, with its room, its game night and its seasons."""

from datetime import datetime

from canfield_race.wire.fields import GroupName, Model, Phase
from canfield_race.wire.http import Named


class GroupRoom(Model):
    """The group's room, while somebody is in it."""

    watch_code: str
    phase: Phase
    people: tuple[Named, ...]
    """Members and guests."""


class GameNight(Model):
    starts_at: int
    """The night that is on now, or else the next."""
    ends_at: int
    local_start: datetime
    """That night's date and time on the clocks of ``time_zone``, with no offset."""
    time_zone: str
    weekly: bool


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
    guests_may_join: bool
    room: GroupRoom | None
    """Null while nobody is in it."""
    night: GameNight | None
    calendar: str | None
    """The caller's own path to the calendar. Null until a night is first set."""
    now: int


class GroupList(Model):
    groups: tuple[GroupSummary, ...]


class GroupOptions(Model):
    guests_may_join: bool
    """Whoever has a seat in the group's room is offered membership."""


class NewOwner(Model):
    player: str


class RoomGroup(Model):
    """What someone with a seat in a group's room is told of the group."""

    id: str | None
    """Null for a guest."""
    name: str
    may_join: bool


class SeasonRow(Named):
    program: bool
    rank: int
    previous_rank: int | None
    """The rank before the group's latest match."""
    points: int
    cards: int
    time_ms: int
    wins: int
    """Rounds won."""
    matches: int
    titles: int
    """Matches won."""


class Rating(Named):
    rank: int
    rating: int
    matches: int
    """How many matches it rests on, in all seasons."""


class Honour(Model):
    season: int
    closed_at: int
    matches: int
    champions: tuple[Named, ...]
    """Several if they tied, and none if no member scored."""
    points: int


class SeasonMatch(Model):
    id: str
    started_at: int
    rounds: int
    played: int
    over: bool
    """A match counts only once it is over."""
    champions: tuple[Named, ...]


class Season(Model):
    number: int
    closed_at: int | None
    matches: int
    """How many finished matches it has."""
    table: tuple[SeasonRow, ...]
    """The members who have played in it, best first."""
    leaders: tuple[str, ...]
    """Its champions, or those who would be if it closed now."""
    latest: tuple[SeasonMatch, ...]
    """Its last five matches, newest first."""
    ratings: tuple[Rating, ...]
    """Today's ratings of the members who have played, best first. They run on across seasons."""
    honours: tuple[Honour, ...]
    """All the group's closed seasons, newest first."""


class ClosingSeason(Model):
    number: int
    """The season to close. Naming it keeps a repeated request from closing the next."""


class OwnSeason(Model):
    season: int
    champion: bool
    row: SeasonRow


class OwnStanding(Model):
    """A player's own figures in one of their groups."""

    group: str
    rating: int
    seasons: tuple[OwnSeason, ...]
