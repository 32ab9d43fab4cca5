"""The list of reports that are waiting. Repeats join, and its size is bounded."""

from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from canfield_race.wire import limits
from canfield_race.wire.errors import Refusal


class StoredReport(Struct, frozen=True, omit_defaults=True):
    id: str
    at: int
    player: str
    reporters: tuple[str, ...]
    record: str | None = None
    """The daily that is reported. Without one, the report is about the player's name."""
    day: date | None = None
    renamed: bool = False
    """The player has changed their name since it was last reported."""


def with_report(waiting: list[StoredReport], new: StoredReport) -> list[StoredReport]:
    for old in waiting:
        if (old.player, old.record) == (new.player, new.record):
            reporters = tuple(dict.fromkeys(old.reporters + new.reporters))[: limits.REPORTERS]
            joined = replace(old, reporters=reporters, renamed=False)
            return [joined if each is old else each for each in waiting]
    if len(waiting) >= limits.REPORTS:
        raise Refusal("too_many_reports", "Too many reports are waiting. Try again later.")
    return [*waiting, new]


def without_player(waiting: list[StoredReport], player_id: str) -> list[StoredReport]:
    """Drops the reports about this player, and those that nobody else has made."""
    return [
        replace(each, reporters=others)
        for each in waiting
        if each.player != player_id
        and (others := tuple(one for one in each.reporters if one != player_id))
    ]


def with_merge(waiting: list[StoredReport], old: str, into: str) -> list[StoredReport]:
    """A report of the old player's name goes, since that name does."""
    return [
        replace(
            each,
            player=into if each.player == old else each.player,
            reporters=tuple(dict.fromkeys(into if one == old else one for one in each.reporters)),
        )
        for each in waiting
        if (each.player, each.record) != (old, None)
    ]
