"""A deal that a member has posted to a group."""

from pydantic import Field

from canfield_race.wire import limits
from canfield_race.wire.fields import Grade, Model
from canfield_race.wire.lobby import RoomCodes
from canfield_race.wire.players import Named


class NewDeal(Model):
    hours: int = Field(48, ge=1, le=limits.DEAL_HOURS)
    """For how long members can start it."""
    grade: Grade = "easy"


class DealPlace(Named):
    rank: int
    cards: int
    time_ms: int
    program: bool
    record: str | None
    """Until the deal has closed, only the caller's own is given."""


class WaitingDeal(Model):
    id: str
    group: str
    group_name: str
    by: Named
    ends_at: int
    """After this, no attempt can start."""
    played: int
    """How many runs count so far."""


class PlayedDeal(WaitingDeal):
    """How the caller's run stands."""

    closed_at: int | None
    rank: int
    beaten_by: tuple[Named, ...]
    """Those of the ten members just above them who played later. The latest comes first."""


class GroupDeal(WaitingDeal):
    """It holds no card and no seed."""

    grade: Grade
    posted_at: int
    closed_at: int | None
    """When everybody had played, or the last run ended after ``ends_at``."""
    now: int
    time_limit: int
    standings: tuple[DealPlace, ...]
    yet_to_play: tuple[Named, ...]
    """The members who have no result. Nobody has yet to play a deal that is closed."""
    running: RoomCodes | None
    """The caller's room, while their clock runs."""
    return_match: str | None
    """The id of the deal that was posted in answer to this one."""


class GroupDealList(Model):
    deals: tuple[GroupDeal, ...]
    """Newest first."""


class OwnDeal(Model):
    """A player's part in a group's deal."""

    id: str
    group: str
    posted: bool
    record: str | None
