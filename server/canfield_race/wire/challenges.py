"""A challenge, and the attempts at it."""

from typing import Literal

from canfield_race.engine.variants import VariantName
from canfield_race.wire.fields import Grade, Model
from canfield_race.wire.lobby import RoomCodes
from canfield_race.wire.players import Named
from canfield_race.wire.room import Competitor


class NewChallenge(Model):
    record: str
    player: str


class Attempt(Named):
    cards: int
    time_ms: int
    outcome: Literal["won", "tied", "lost"]
    at: int
    record: str | None
    """Shown only to those who know the deal, because the replay would spoil it."""
    program: bool = False
    """The player was made with ``bot: true``, or ran at a program's speed."""


class Challenge(Competitor):
    """A run to beat. It holds no card, seed or record id."""

    id: str
    cards: int
    time_ms: int
    time_limit: int | None
    grade: Grade | None
    variant: VariantName
    practice: bool
    """The run was practice, with hints and unlimited undo."""
    knows_deal: bool
    """The caller has seen the deal, so no new attempt of theirs is listed."""
    tried: int
    """How many attempts are listed, on all pages."""
    beaten: int
    """How many of those won."""
    own: Attempt | None
    """The caller's listed attempt, whichever page it is on."""
    attempts: tuple[Attempt, ...]
    """One page of the first attempts of players who didn't know the deal, newest first."""


class ViewedChallenge(Challenge):
    """A challenge, with the caller's attempt in progress or their latest one."""

    running: RoomCodes | None
    """The caller's room, while their clock runs."""
    unlisted: Attempt | None
    """The caller's latest attempt, if it is not their listed one. It is shown for a day."""


class ChallengeList(Model):
    challenges: tuple[ViewedChallenge, ...]
