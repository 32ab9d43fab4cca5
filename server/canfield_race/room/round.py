"""One deal, raced: its runs, their standings, and when it closes."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from math import inf
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import asdict, replace

from canfield_race.engine.deals import Deck
from canfield_race.engine.game import Rules
from canfield_race.engine.moves import Move
from canfield_race.room.run import Run
from canfield_race.room.scoring import RoundScore, Score, ranks_by
from canfield_race.wire.fields import AfterWin, Grade, RunState, SeatKind, Strength, Watch
from canfield_race.wire.room import Standing
from canfield_race.wire.verdict import winners

COUNTDOWN_MS = 3_000

FIRST_MOVE_MS = 60_000
"""A run with no move by then is ended, so that an absent player can't hold up the fair view."""

IDLE_MS = 60_000
"""Once a run has ended, the others are idle if they make no move for this long."""

DROPPED_IDLE_MS = 180_000
"""A racer whose connection has dropped may well be playing on, and gets this long instead."""

IDLE_COUNTDOWN_MS = 20_000

HOST_WARNING_MS = 10_000
"""How long a round goes on after the host has ended it."""

EndReason: TypeAlias = Literal["limit", "win", "idle", "done", "host"]


class Ending(NamedTuple):
    at: int
    reason: EndReason


class Deadlines(Struct, frozen=True):
    ending: Ending | None
    """When the round closes, or closed."""
    idle_at: int | None
    """When the idle countdown begins, because some have ended and the rest make no move."""
    no_show_at: int | None = None
    """When the runs that have yet to start are ended, if there are any."""


class DailyTerms(NamedTuple):
    day: date
    ends_at: int
    """No attempt at this deal can start from this time on."""
    opens_at: int
    """By this time the last attempt has closed, so the deal stops being secret."""


class PostedTerms(NamedTuple):
    """Those of a group's deal. Its times mean what a daily's do."""

    id: str
    ends_at: int
    opens_at: int


@dataclass(frozen=True, slots=True, repr=False)
class Deal:
    """A deal is secret until its round has closed. It has no repr, so that it can't reach a log."""

    id: str
    """Becomes the id of the round's record."""
    deck: Deck
    salt: str
    seed: str | None
    grade: Grade | None
    known: bool
    """The deal was typed or is played again, so somebody may have seen it."""
    proof: tuple[Move, ...] | None = None
    daily: DailyTerms | None = None
    posted: PostedTerms | None = None

    @property
    def terms(self) -> DailyTerms | PostedTerms | None:
        """Only a deal that others may play later has terms. It stays secret after its round."""
        return self.daily or self.posted

    def __post_init__(self) -> None:
        """All rooms share one object for each card, wherever their decks were read from."""
        object.__setattr__(self, "deck", tuple(map(sys.intern, self.deck)))


class Round(Struct, frozen=True, dict=True):
    number: int
    deal: Deal
    rules: Rules
    watch: Watch
    time_limit: int | None
    starts_at: int
    runs: dict[str, Run]
    dealt: bool = False
    idle_ends_at: int | None = None
    """Set while the idle countdown shows."""
    closed: Ending | None = None
    inherited: int = 0
    """How many moves of a recorded run this practice began with."""
    first_move_by: int | None = None
    """When runs with no move are ended. None if only one person is there, as nobody waits."""
    cut_short_at: int | None = None
    """When the round ends because the host has said so."""
    absent: tuple[str, ...] = ()
    """Those who got no cards, because they sat out or were not connected at the deal."""
    after_win: AfterWin = 60

    @property
    def limit(self) -> Ending | None:
        """When time is up for everybody, bots and ghosts too."""
        if self.cut_short_at:
            return Ending(self.cut_short_at, "host")
        return Ending(self.starts_at + self.time_limit * 1000, "limit") if self.time_limit else None

    @property
    def people(self) -> list[Run]:
        return [run for run in self.runs.values() if run.kind == "person"]

    @property
    def contenders(self) -> list[Run]:
        """The runs that the round waits for: people's, and not for fun unless all of them are."""
        people = self.people
        return [run for run in people if not run.for_fun] or people

    def _waits_for(self, run: Run) -> bool:
        return any(each.player == run.player for each in self.contenders)

    @property
    def yet_to_start(self) -> list[Run]:
        return [run for run in self.people if run.open and not (run.has_moved or run.present)]

    @cached_property
    def deadlines(self) -> Deadlines:
        """What will happen if nobody acts. Only the contenders' runs affect it."""
        if self.closed:
            return Deadlines(self.closed, None)
        start, people, limit, wait_s = self.starts_at, self.contenders, self.limit, self.after_win
        ended = [run.ended_ms for run in people if run.ended_ms is not None]
        no_show_at = self.first_move_by if self.yet_to_start else None
        if not ended:
            return Deadlines(limit, None, no_show_at)
        # A program's win or finish hurries the others only if they are all programs.
        started = [run for run in people if run.started]
        pacesetters = [run for run in started if not run.program] or started
        wins = [run.scored_ms for run in pacesetters if run.state == "won"]
        endings = [
            limit,
            Ending(start + max(ended), "done") if len(ended) == len(people) else None,
            Ending(start + min(wins) + wait_s * 1000, "win") if wins and wait_s != "all" else None,
            Ending(self.idle_ends_at, "idle") if self.idle_ends_at else None,
        ]
        waiting = [run.ended_ms for run in pacesetters if run.ended_ms is not None]
        quiet = [max(r.last_move_ms + IDLE_MS, r.excused_until_ms) for r in people if r.open]
        idling = waiting and quiet and not self.idle_ends_at
        idle_at = start + max(*waiting, *quiet) if idling else None
        return Deadlines(min(filter(None, endings), default=None), idle_at, no_show_at)

    @property
    def ending(self) -> Ending | None:
        return self.deadlines.ending

    @property
    def closes_by(self) -> int | None:
        """When the round closes if everyone walks away now."""
        ending, idle_at = self.ending, self.deadlines.idle_at
        return earliest(ending and ending.at, idle_at and idle_at + IDLE_COUNTDOWN_MS)

    @property
    def next_scripted_at(self) -> int | None:
        runs = self.runs.values()
        due = [ms for run in runs if run.script and (ms := run.next_scripted_ms) is not None]
        return self.starts_at + min(due) if due else None

    def inherited_by(self, run: Run) -> int:
        """How many moves the run began with."""
        return self.inherited + run.head_start.moves

    def is_over(self, at: int) -> bool:
        """Whether its time had run out by then. It may not have been closed yet."""
        return self.dealt and (ending := self.deadlines.ending) is not None and at >= ending.at

    def with_run(self, run: Run) -> "Round":
        return replace(self, runs=self.runs | {run.player: run})

    def after_move(self, run: Run) -> "Round":
        """The round once this run has moved, which calls off any idle countdown."""
        round = self.with_run(run)
        if self.idle_ends_at and self._waits_for(run):
            return replace(round, idle_ends_at=None)
        if run.open and self.runs[run.player].has_moved and not self.deadlines.idle_at:
            # Most moves change no deadline, and working them out again would visit every run.
            vars(round)["deadlines"] = self.deadlines
        return round

    def excuse(self, player: str, at: int, for_ms: int) -> "Round":
        """The round in which this player's open run, if they have one, is not idle for a while."""
        run = self.runs.get(player)
        if not (self.dealt and run and run.open and self._waits_for(run)) or self.is_over(at):
            return self
        excused = self.with_run(replace(run, excused_until_ms=at + for_ms - self.starts_at))
        return replace(excused, idle_ends_at=None)

    def follow_scripts(self, now: float) -> "Round":
        """The round with the bots' and ghosts' moves up to now, or up to the time limit."""
        until_ms = min(now, limit.at if (limit := self.limit) else inf) - self.starts_at
        runs = {player: run.follow_script(until_ms) for player, run in self.runs.items()}
        return replace(self, runs=runs)

    def without_no_shows(self) -> "Round":
        """The round with every run that has yet to move marked as not started."""
        no_shows = {run.player: replace(run, started=False) for run in self.yet_to_start}
        return replace(self, runs=self.runs | no_shows)

    def close(self, ending: Ending) -> "Round":
        """Even after an early close, bots and ghosts score what they reach by the time limit."""
        runs = self.follow_scripts(inf).runs
        ended = {
            player: replace(run.end(ending.at - self.starts_at), interrupted=run.open)
            for player, run in runs.items()
        }
        return replace(self, runs=ended, closed=ending)


def earliest(one: int | None, other: int | None) -> int | None:
    return min(one, other) if one and other else one or other


class StandingRow(Struct):
    """A ``Standing`` as a struct, which is many times cheaper to make and to encode."""

    player: str
    name: str
    kind: SeatKind
    rank: int
    cards: int
    time_ms: int
    reserve_count: int
    state: RunState
    program: bool
    mark: int
    started: bool
    for_fun: bool
    handicap: int
    head_start: int
    start_cards: int
    strength: Strength | None


def standings(runs: Iterable[Run]) -> tuple[Standing, ...]:
    return tuple(Standing(**asdict(row)) for row in standing_rows(runs))


def standing_rows(runs: Iterable[Run]) -> list[StandingRow]:
    """Best first. A run for fun comes after all the others, whatever it scores."""
    scored = sorted([(run.score, run) for run in runs], key=_listing_order)
    ranks = ranks_by([(run.for_fun, score.order) for score, run in scored])
    return [
        StandingRow(
            run.player,
            run.name,
            run.kind,
            rank,
            score.cards,
            score.time_ms,
            len(run.game.board.reserve),
            run.state,
            run.program,
            run.mark,
            run.started,
            run.for_fun,
            run.handicap,
            run.head_start.percent,
            run.head_start.cards,
            run.bot.strength if run.bot else None,
        )
        for (score, run), rank in zip(scored, ranks, strict=True)
    ]


def _listing_order(scored: tuple[Score, Run]) -> tuple[bool, int, bool]:
    score, run = scored
    return run.for_fun, score.order, not run.started


def entries_of(round: Round) -> dict[str, RoundScore]:
    """The runs of a closed round, less those that didn't start."""
    won = winners(standings(round.runs.values()))
    return {
        player: RoundScore(
            run.score.cards,
            run.score.time_ms,
            run.handicap,
            player in won,
            head_start=run.head_start.percent,
            start_cards=run.head_start.cards,
        )
        for player, run in round.runs.items()
        if run.started
    }
