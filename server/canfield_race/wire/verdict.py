"""Whose run counts in a round, and who won it.

The clock, points, tables, records and profiles all take their answers from here.
"""

from collections.abc import Sequence
from typing import Protocol

from canfield_race.engine.cards import CARDS
from canfield_race.wire.room import Standing


class _Run(Protocol):
    @property
    def started(self) -> bool: ...
    @property
    def for_fun(self) -> bool: ...


def counts(run: _Run) -> bool:
    """A run that didn't start, or is played for fun, changes nothing for anybody else."""
    return run.started and not run.for_fun


def winners(standings: Sequence[Standing]) -> tuple[str, ...]:
    """Those in first place who sent up a card. A player with no rival must send up all 52."""
    counted = list(filter(counts, standings))
    needed = 2 if len(counted) > 1 else len(CARDS)
    return tuple(place.player for place in counted if place.rank == 1 and place.cards >= needed)
