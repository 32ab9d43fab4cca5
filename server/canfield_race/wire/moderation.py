"""What an admin is told of players and groups. None of it leads to a room or a deal."""

from datetime import date

from pydantic import Field

from canfield_race.wire.door import Arrival
from canfield_race.wire.fields import Model, Name
from canfield_race.wire.groups import GroupSummary
from canfield_race.wire.players import Named


class FirstAdmin(Model):
    secret: str = Field(max_length=500, repr=False)
    """The link that `serve` printed, or its end."""
    name: Name | None = None
    """This and ``device`` are for a caller who has no player yet."""
    device: Name | None = None


class DeviceFacts(Model):
    name: str
    since: int


class MemberFacts(Named):
    banned: bool
    seen: int
    """When they last opened a page or a room. It is 0 if that is not known."""


class PlayerFacts(MemberFacts):
    bot: bool
    admin: bool
    name_kept: bool
    merging: bool
    """A merge of theirs has begun and not finished."""
    arrival: Arrival | None
    results: int
    groups: tuple[GroupSummary, ...]
    devices: tuple[DeviceFacts, ...]


class FoundPlayers(Model):
    players: tuple[PlayerFacts, ...]
    total: int
    now: int


class ImposedName(Model):
    name: Name
    keep: bool = True
    """The player can't change it."""


class MergeInto(Model):
    into: str = Field(max_length=100)
    """The id of the player who stays."""


class SignInCode(Model):
    code: str


class ResultFacts(Model):
    id: str
    """It is not the record's id, which would open the deal of a challenge."""
    at: int
    day: date | None
    cards: int
    time_ms: int
    struck: bool


class FoundResults(Model):
    results: tuple[ResultFacts, ...]
    total: int


class OwnedGroup(GroupSummary):
    owner: Named


class FoundGroups(Model):
    groups: tuple[OwnedGroup, ...]
    total: int


class GroupFacts(OwnedGroup):
    members: tuple[MemberFacts, ...]
    now: int
