"""A player's results, added up by variant and grade."""

from collections.abc import Iterable
from typing import get_args

from msgspec import Struct

from canfield_race.engine.variants import VARIANTS, VariantName
from canfield_race.wire.fields import Grade
from canfield_race.wire.profile import Figures, Point, Result

TREND_ROUNDS = 50

_GRADES = (*get_args(Grade), None)


class Tally(Struct):
    """The rounds of one kind. It counts how often each value came, which is enough for a median."""

    variant: VariantName
    grade: Grade | None
    hinted: bool
    wins: int = 0
    cards: dict[int, int] = {}
    seconds: dict[int, int] = {}
    latest: list[tuple[int, int]] = []
    """When each of the latest rounds closed, and its cards."""

    def add(self, result: Result) -> None:
        self.wins += result.won
        for counts, value in ((self.cards, result.cards), (self.seconds, result.time_ms // 1000)):
            counts[value] = counts.get(value, 0) + 1
        self.latest.append((result.at, result.cards))
        del self.latest[:-TREND_ROUNDS]


def tallied(tallies: Iterable[Tally], results: Iterable[Result]) -> list[Tally]:
    """Add these results, which come oldest first, to the tallies."""
    by_kind = {(each.variant, each.grade, each.hinted): each for each in tallies}
    for result in results:
        kind = result.variant, result.grade, result.hinted
        by_kind.setdefault(kind, Tally(*kind)).add(result)
    return list(by_kind.values())


def figures(tallies: Iterable[Tally]) -> tuple[Figures, ...]:
    def order(tally: Tally) -> tuple[int, int, bool]:
        return list(VARIANTS).index(tally.variant), _GRADES.index(tally.grade), tally.hinted

    return tuple(
        Figures(
            variant=tally.variant,
            grade=tally.grade,
            hinted=tally.hinted,
            rounds=sum(tally.cards.values()),
            wins=tally.wins,
            typical_cards=_median(tally.cards),
            typical_time_ms=1000 * _median(tally.seconds),
            latest=tuple(Point(at=at, cards=cards) for at, cards in tally.latest),
        )
        for tally in sorted(tallies, key=order)
    )


def _median(counts: dict[int, int]) -> int:
    """Between two middle values, it is their mean, rounded down."""
    values = [value for value in sorted(counts) for _ in range(counts[value])]
    return (values[(len(values) - 1) // 2] + values[len(values) // 2]) // 2
