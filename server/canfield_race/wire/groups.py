"""A group, with its room and its game night."""

from datetime import datetime

from canfield_race.wire.fields import GroupName, Model, Phase
from canfield_race.wire.players import Named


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


class Member(Named):
    watch_code: str | None
    """For their daily while it is unfinished, once the caller has finished theirs."""


class OwnPace(Model):
    """How quickly a member plays in a group's room, from which their head start follows."""

    group: str
    ms_a_move: int
    at: int
    """When their latest round there closed."""


class GroupSummary(Model):
    id: str
    name: str
    size: int


class Group(GroupSummary):
    owner: str
    invitation: str
    invitation_ended: bool = False
    """It no longer lets newcomers onto this private server. Players can still join with it."""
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
