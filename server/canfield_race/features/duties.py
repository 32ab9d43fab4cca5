"""What every feature must do when a round closes, or when something happens to a player.

A feature's own ``duties.py`` has a function for each. Any duty may be interrupted and run again, so
it must be safe to repeat.
"""

from collections.abc import Awaitable, Callable
from datetime import date, datetime, time
from typing import Any, NamedTuple, Protocol, TypeAlias
from zoneinfo import ZoneInfo

from canfield_race.live.rooms import Rooms
from canfield_race.room.room import Room
from canfield_race.storage import Database, Job
from canfield_race.wire.players import Player
from canfield_race.wire.profiles import Result
from canfield_race.wire.records import Record


class ClosedRound(NamedTuple):
    room: Room
    record: Record
    new: bool
    """True only for the one caller that stored the record."""


class Credit(NamedTuple):
    """One person's part in a stored round."""

    record: Record
    player: str
    result: Result | None
    """None if they didn't start, or if only their ghost raced."""
    challenge: str | None


class Exporter(NamedTuple):
    """The player who has asked for their data."""

    player: Player
    device: str
    today: date


Sections: TypeAlias = dict[str, object]
"""Some fields of ``wire.profiles.Export``. A long list is given as an async iterator of batches."""


class Cutoff(NamedTuple):
    """The first day that a retention keeps."""

    day: date
    timezone: ZoneInfo

    @property
    def at(self) -> int:
        return int(datetime.combine(self.day, time(), self.timezone).timestamp()) * 1000

    def drops(self, at: int, day: date | None = None) -> bool:
        """Whether a round is too old. A daily goes by its day, whenever it closed."""
        return day < self.day if day else at < self.at


class Erasure(Job, frozen=True, tag="erasure"):
    """Remove a deleted player from everything that names them."""

    player: str


class Merger(Job, frozen=True, tag="merger"):
    """Give all that one player has to another."""

    player: str
    into: str


class GroupChanged(Job, frozen=True, tag="group-changed"):
    """A group's members or matches have changed, so its tally and its room must follow."""

    group: str
    last_room: str | None = None
    """If the change has ended the group, nothing else leads to its room."""


Handler: TypeAlias = Callable[[Database, Rooms, Any], Awaitable[int | None]]
"""Does a job of one kind. It may return the steady time at which the job must run again."""


class Duties(Protocol):
    """What a feature's ``duties.py`` must have. A duty that doesn't concern it is ``nothing``.

    Features take their turns in the order of ``registry.FEATURES``. One that does jobs also has
    ``JOBS``, with the ``Handler`` of each kind.
    """

    async def round_closed(self, db: Database, closed: ClosedRound, /) -> None:
        """Store whatever needs the room itself. The record is already stored."""

    async def credit(self, db: Database, part: Credit, /) -> None:
        """Count a round for one person. A job repeats it until it has succeeded."""

    async def export(self, db: Database, exporter: Exporter, /) -> Sections | None: ...

    async def rename(self, db: Database, player_id: str, /) -> None:
        """Looking up this player now gives another name or emoji."""

    async def ban(self, db: Database, player_id: str, /) -> None:
        """This player has been banned, or their ban has been lifted."""

    async def strike(self, db: Database, rooms: Rooms, player_id: str, result: Result, /) -> None:
        """This result no longer counts, or counts again: see ``Result.struck``."""

    async def merge(self, db: Database, old: str, into: str, /) -> None:
        """Give what the old player has to the other, and leave the old id nowhere.

        Copy before removing. Where both played one deal, the earlier attempt stands.
        """

    async def erase(self, db: Database, player_id: str, alias: str, /) -> None:
        """Remove a deleted player's id. Where their runs stay, the alias replaces it.

        This duty runs in reverse order, so the features that this one imports still have data.
        """

    async def prune(self, db: Database, cutoff: Cutoff, /) -> int | None:
        """Remove what is too old, and what refers to data that earlier features have removed.

        Send Redis one command at a time, so that races don't slow down. A returned count is logged.
        """


async def nothing(*_: object) -> None:
    """The duty of a feature that is not concerned."""


class NoDuties:
    """For a feature that has nothing of its own to export, merge, erase or prune."""

    round_closed = credit = export = rename = ban = strike = merge = erase = prune = nothing
