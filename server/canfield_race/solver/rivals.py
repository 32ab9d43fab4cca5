"""Bots whose pace is matched to a player, so that the player beats all three about half the time.

A finished run has a *tie*: the slowness at which the best of the bots, on the same deal, would
have drawn level with it. The player beats bots that are slower than that, and loses to quicker
ones. The next run's tie is as likely to lie above the median of the recent ties as below it, so
the bots play at that median. This holds however the player plays, and on any deal.
"""

from collections.abc import Iterable
from itertools import accumulate
from math import log
from statistics import geometric_mean, median_high, median_low
from typing import NamedTuple, TypeAlias

from canfield_race.engine.board import Board, lay_out, play
from canfield_race.engine.deals import Deck
from canfield_race.engine.moves import Script
from canfield_race.engine.variants import VariantName
from canfield_race.wire.fields import Pace, Strength

Ties: TypeAlias = tuple[float, ...]
"""The ties of a player's latest runs, oldest first. Each is a multiple of the steady delays."""

SLOWNESS: dict[Pace, float] = {"slow": 1.5, "steady": 1.0, "fast": 0.65}

RECENT = 7
FEWEST_MOVES = 10
"""A shorter run was abandoned, and says nothing about its player."""

_ENOUGH = 3
_NEWCOMER: Ties = (2.5, 12.0)
"""These are added until a player has enough ties. They are slow, so that most win at first."""
_QUICKEST, _SLOWEST = 0.25, 12.0


class Effort(NamedTuple):
    """What a player made of a deal."""

    deck: Deck
    variant: VariantName
    cards: int
    time_ms: int
    allowed_ms: int
    """How long they could have played for."""


class Trio(NamedTuple):
    strengths: tuple[Strength, ...]
    ties: Ties


def with_effort(
    ties: Ties,
    effort: Effort,
    runs: Iterable[Script],
    played_at: float,
) -> Ties:
    """Add the effort's tie against these bots' whole runs, whose slowness was ``played_at``."""
    opening = lay_out(effort.deck, effort.variant)
    tie = played_at * max(_stretch(effort, opening, run) for run in runs)
    return (*ties, round(min(max(tie, _QUICKEST), _SLOWEST), 3))[-RECENT:]


def _stretch(effort: Effort, opening: Board, run: Script) -> float:
    """How many times longer a bot's run must take, for the effort to beat it.

    The bot must reach the same cards later, and no more of them in the time allowed.
    """
    boards = accumulate(run.moves, play, initial=opening)
    reached: dict[int, int] = {}
    for board, at_ms in zip(boards, (0, *run.times_ms), strict=True):
        reached.setdefault(board.cards, at_ms)
    needs = {effort.cards: effort.time_ms, effort.cards + 1: effort.allowed_ms}
    return max(
        (ms / reached[cards] for cards, ms in needs.items() if reached.get(cards)), default=0
    )


def slowness(ties: Ties) -> float:
    if len(ties) < _ENOUGH:
        ties += _NEWCOMER
    return geometric_mean((median_low(ties), median_high(ties)))


def nearest_pace(ties: Ties) -> Pace:
    """The pace that a matched bot is labelled with."""
    return min(SLOWNESS, key=lambda pace: abs(log(SLOWNESS[pace] / slowness(ties))))
