"""Decide a position: winnable with a line, unwinnable by exhaustion, or unknown.

The search keeps a queue for each count of foundation cards, and serves them in turn, smallest
reserve first. It begins with the nearest cards, which keeps lines short. If that doesn't decide
the board, it starts again and drops every position whose reserve is blocked. A small reserve then
counts for less as like positions multiply, so that one dead end can't take all the time.
"""

import gc
from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple, TypeAlias

from canfield_race.engine.board import Board
from canfield_race.engine.cards import CARDS
from canfield_race.engine.moves import Move
from canfield_race.engine.variants import VARIANTS
from canfield_race.solver import column_lines, lines
from canfield_race.solver.blockage import Blockage
from canfield_race.solver.budget import Budget, OverBudget
from canfield_race.solver.columns import ColumnLayout
from canfield_race.solver.passes import CountedPasses
from canfield_race.solver.positions import Layout, SearchPosition, soonest_first
from canfield_race.solver.ring import Cards
from canfield_race.wire.fields import Verdict

MAX_POSITIONS = 400_000
"""How many positions a search may hold, which bounds its memory."""

_EASY_POSITIONS = 2_000
"""Most deals are decided within this many."""

_TURNS_PER_ROUND = 16
"""How many turns each queue gets between looks at whether any work is left."""

_Trail: TypeAlias = tuple[SearchPosition, "_Trail | None"]
"""A position, and the positions that led to it."""

_Waiting: TypeAlias = tuple[float, int, Cards, _Trail]
"""Two keys to order a queue by, the talon cards to try, and the trail."""


class Solution(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...] = ()


def solve(board: Board, seconds: float) -> Solution:
    """Search for at most this much CPU time. The same board always gets the same line."""
    return Solver(board).solve(board, seconds)


class Solver:
    """Decides boards that follow from one opening, and remembers the positions it proved lost."""

    def __init__(self, opening: Board) -> None:
        self._layout = _layout_for(opening)
        self._lost: dict[Hashable, Cards] = {}
        """The talon cards tried from each set of piles."""

    def solve(self, board: Board, seconds: float) -> Solution:
        start = self._layout.position(board)
        budget = Budget(seconds, MAX_POSITIONS - len(self._lost))
        with _collector_paused():
            path = self._find_path(start, budget)
        if path is None:
            return Solution("unknown")
        if not path:
            return Solution("unwinnable")
        if isinstance(self._layout, ColumnLayout):
            moves = column_lines.moves_along(self._layout, board, path)
        else:
            moves = lines.moves_along(self._layout, board, path)
        return Solution("winnable", lines.without_stopovers(moves))

    def _find_path(self, start: SearchPosition, budget: Budget) -> list[SearchPosition] | None:
        """A path to a win, an empty one if there is none, or None if the budget runs out."""
        try:
            path = self._search(start, budget, easy=True)
            return self._search(start, budget, easy=False) if path is None else path
        except OverBudget:
            return None

    def _search(
        self, start: SearchPosition, budget: Budget, *, easy: bool
    ) -> list[SearchPosition] | None:
        """A path to a win, an empty one if there is none, or None if it isn't easy after all.

        Because its queues take turns, the search dives like a depth-first one, but never spends
        long below one early mistake.
        """
        layout = self._layout
        blockage = Blockage(layout, start, budget)
        counts_passes = isinstance(layout, CountedPasses)
        # With every talon card always in reach, most ways win. Serving the queues in turn would
        # then favour far-off cards that go up, and give a line that is mostly clicks.
        dives = easy and layout.draw == 1 and not counts_passes
        tried = dict(self._lost)
        queues: list[list[_Waiting]] = [[] for _ in range(len(CARDS) + 1)]
        newest_first = count(0, -1)
        alike: defaultdict[tuple[int, int, Cards], int] = defaultdict(int)

        def offer(position: SearchPosition, trail: _Trail | None, delay: float = 0) -> None:
            """Queue a position, unless its piles are known and no new talon card is in reach."""
            tableau, heads, reserve, talon, waste, passes, columns = position
            piles: Hashable = (
                (columns, talon, reserve)
                if columns
                else ((reserve << 52 | tableau) << 52 | heads) << 52 | talon
            )
            known, untried = tried.get(piles), layout.in_reach(talon, waste, passes)
            if known is None or (untried := untried & ~known):
                budget.spend()
                tried[piles] = known | untried if known else untried
                up = len(CARDS) - reserve - (tableau | talon).bit_count()
                cost = layout.cost(position) + delay
                if not easy and (reserve or counts_passes):
                    # A small reserve may be a dead end, so its priority falls as more positions
                    # with the same reserve, heads and foundation count are queued. Once the
                    # passes run out, an empty reserve can be a dead end too.
                    alike[up, reserve, heads] += 1
                    cost += alike[up, reserve, heads].bit_length()
                heappush(
                    queues[0 if dives else up],
                    (cost, next(newest_first), untried, (position, trail)),
                )

        offer(start, None)
        while any(queues):
            if easy and budget.spent > _EASY_POSITIONS:
                return None
            for queue in filter(None, queues * _TURNS_PER_ROUND):
                _, _, untried, trail = heappop(queue)
                position = trail[0]
                if position.won:
                    return _unwind(trail)
                if not easy and blockage.blocks(position):
                    continue
                if (delay := 0 if easy else layout.delay(position)) == inf:
                    continue
                steps = layout.steps(position, untried)
                if easy:
                    steps = soonest_first(position, steps, layout.draw)
                for step in reversed(steps):
                    offer(step, trail, delay)
        self._lost = tried
        return []


def _layout_for(opening: Board) -> Layout:
    variant = VARIANTS[opening.variant]
    if variant.splits_columns:
        return Layout(opening)
    return CountedPasses(opening) if variant.passes else ColumnLayout(opening)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A search makes no cycles, yet the garbage collector would keep walking all that it holds."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def _unwind(trail: _Trail | None) -> list[SearchPosition]:
    path = []
    while trail:
        position, trail = trail
        path.append(position)
    return path[::-1]
