"""What a closed round means to each person in it, and what those results add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from itertools import product
from statistics import median
from typing import get_args

from msgspec import Struct

from canfield_race.engine.cards import CARDS
from canfield_race.engine.moves import START_OVER
from canfield_race.engine.variants import VARIANTS, VariantName
from canfield_race.features.records.rules import StoredStanding
from canfield_race.room.scoring import Score
from canfield_race.wire.fields import Grade
from canfield_race.wire.profiles import Figures, Point, Result
from canfield_race.wire.records import Record
from canfield_race.wire.room import Standing
from canfield_race.wire.verdict import counts

_DAY = timedelta(days=1)

TREND_ROUNDS = 50

_GRADES = (*get_args(Grade), None)


def results_of(record: Record) -> Iterator[tuple[str, Result]]:
    """A run for fun is kept as if it had been played alone, on a deal that was known.

    Results are stored without their rivals, which ``rivals_of`` gives.
    """
    counted = list(filter(counts, record.standings))
    people = {p.player: p for p in record.standings if p.started and p.kind == "person"}
    runs = {run.player: run for run in record.runs}
    for player, place in people.items():
        field, run = [place] if place.for_fun else counted, runs[player]
        resumed = run.inherited > 0 and not place.head_start
        helped = record.known or place.head_start or START_OVER in run.moves
        result = Result(
            record=record.id,
            at=record.closed_at,
            kind=record.kind,
            day=record.day,
            grade=record.grade,
            variant=record.rules.variant,
            fresh=not (helped or place.for_fun or run.too_quick),
            cards=place.cards,
            time_ms=place.time_ms,
            rank=1 if place.for_fun else place.rank,
            runs=len(field),
            won=player in record.winners and not resumed,
            rivals={},
            for_fun=place.for_fun,
            too_quick=run.too_quick,
            resumed=resumed,
            head_start=place.head_start,
        )
        yield player, result


def rivals_of(player: str, standings: Sequence[Standing | StoredStanding]) -> dict[str, int]:
    """The ranks of the other people whose runs counted, if the player's own did."""
    ranks = {p.player: p.rank for p in standings if p.kind == "person" and counts(p)}
    return ranks if ranks.pop(player, None) else {}


def as_repeat(result: Result) -> Result:
    return result.model_copy(update={"repeat": True, "won": False})


def adds_up(result: Result) -> bool:
    """Whether it goes into its player's totals, bests and progress, and not only their list."""
    return not (result.struck or result.repeat or result.resumed)


def score_of(result: Result) -> Score:
    return Score(result.cards, result.time_ms)


def total(results: Iterable[Result | None]) -> Score | None:
    """Summed cards and time. None if no result counts."""
    counted = [result for result in results if result and not result.struck]
    if not counted:
        return None
    return Score(sum(r.cards for r in counted), sum(r.time_ms for r in counted))


def week_of(day: date) -> list[date]:
    monday = day - day.weekday() * _DAY
    return [monday + n * _DAY for n in range(7)]


def win_streak(results: Iterable[Result], before: int = 0) -> int:
    """The wins in a row after these results, oldest first. A round with no rival is skipped."""
    for result in results:
        if result.runs > 1:
            before = before + 1 if result.won else 0
    return before


def personal_bests(results: Iterable[Result]) -> list[Result]:
    fresh = sorted((r for r in results if r.fresh), key=lambda r: (score_of(r).order, r.at))
    best = {(result.variant, result.grade): result for result in reversed(fresh)}
    return [best[kind] for kind in product(VARIANTS, get_args(Grade)) if kind in best]


def head_to_head(results: Iterable[Result]) -> dict[str, Counter[str]]:
    scores: dict[str, Counter[str]] = defaultdict(Counter)
    for result in results:
        for rival, rank in result.rivals.items():
            outcome = "ties" if result.rank == rank else "wins" if result.rank < rank else "losses"
            scores[rival][outcome] += 1
    return scores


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
        for times, value in ((self.cards, result.cards), (self.seconds, result.time_ms // 1000)):
            times[value] = times.get(value, 0) + 1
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


def _median(times: dict[int, int]) -> int:
    """Between two middle values, it is their mean, rounded down."""
    return int(median(Counter(times).elements()))


class Summary(Struct):
    """Running totals, so that a profile need read only the results that are new."""

    counted: int = 0
    """How many of the player's oldest results this covers, including those that add nothing."""
    rounds: int = 0
    wins: int = 0
    win_streak: int = 0
    completed: int = 0
    bankroll: int = 0
    stored_bests: list[str] = []
    rivals: dict[str, tuple[int, int, int]] = {}
    """Wins, ties and losses against each person."""
    tallies: list[Tally] = []

    @property
    def bests(self) -> list[Result]:
        return [Result.model_validate_json(each) for each in self.stored_bests]

    def add(self, played: list[Result]) -> None:
        """The results come oldest first."""
        results = [result for result in played if adds_up(result)]
        self.rounds += len(results)
        self.wins += sum(result.won for result in results)
        self.win_streak = win_streak(results, self.win_streak)
        self.completed += sum(result.cards == len(CARDS) for result in results)
        self.bankroll += sum(score_of(result).payout for result in results)
        self.tallies = tallied(self.tallies, (each for each in results if not each.head_start))
        bests = personal_bests([*self.bests, *results])
        self.stored_bests = [best.model_dump_json() for best in bests]
        for rival, new in head_to_head(results).items():
            wins, ties, losses = self.rivals.get(rival, (0, 0, 0))
            self.rivals[rival] = wins + new["wins"], ties + new["ties"], losses + new["losses"]
