"""Decide a position: winnable with a line, unwinnable by exhaustion, or unknown."""

from heapq import heappop, heappush
from itertools import count
from time import process_time
from typing import NamedTuple, TypeAlias

from canfield_race.engine.board import Board
from canfield_race.engine.cards import CARDS
from canfield_race.engine.moves import Move
from canfield_race.solver.blockage import reserve_is_blocked
from canfield_race.solver.lines import moves_along, without_stopovers
from canfield_race.solver.positions import Layout, Position, soonest_first
from canfield_race.solver.ring import EVERY_CARD, Cards
from canfield_race.wire.fields import Verdict

MAX_POSITIONS = 400_000
"""How many positions a search may remember or have waiting, which bounds its memory."""

_EASY_POSITIONS = 4_000
"""Most deals are decided within this many."""

_TURNS_PER_CHECK = 16
"""How many turns each queue gets between looks at the clock."""

_Trail: TypeAlias = tuple[Position, "_Trail | None"]
"""A position and the way to it."""

_Waiting: TypeAlias = tuple[int, int, Cards, _Trail]
"""Two keys to order a queue by, the talon cards to try, and the trail."""

_SEEN = EVERY_CARD + 1
"""Stands with the talon cards tried, for the steps that need none."""


class Solution(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...] = ()


class _OverBudget(Exception):
    """The search ran out of time or of memory."""


def solve(board: Board, seconds: float) -> Solution:
    """Search for at most this much CPU time. The same board always gets the same line."""
    return Solver(board).solve(board, seconds)


class Solver:
    """Decides boards that follow from one opening, and remembers the positions it proved lost."""

    def __init__(self, opening: Board) -> None:
        self._layout = Layout(opening)
        self._lost: dict[int, Cards] = {}

    def solve(self, board: Board, seconds: float) -> Solution:
        try:
            path = self._search(self._layout.position(board), process_time() + seconds)
        except _OverBudget:
            return Solution("unknown")
        if not path:
            return Solution("unwinnable")
        return Solution("winnable", without_stopovers(moves_along(self._layout, board, path)))

    def _search(self, start: Position, deadline: float) -> list[Position]:
        """A path to a win, or an empty one if there is none.

        Each count of foundation cards has a queue, and they are served in turn. So the search
        dives like a depth-first one, but never spends long below one early mistake.
        """
        layout = self._layout
        tried = dict(self._lost)
        queues: list[list[_Waiting]] = [[] for _ in range(len(CARDS) + 1)]
        newest_first = count(0, -1)

        def offer(position: Position, trail: _Trail | None) -> None:
            """Piles seen before matter again only if the waste puts new cards in reach."""
            tableau, heads, reserve, talon, waste = position
            piles = ((reserve << 52 | tableau) << 52 | heads) << 52 | talon
            known = tried.get(piles, 0)
            if untried := (layout.in_reach(talon, waste) | _SEEN) & ~known:
                tried[piles] = known | untried
                entry = (reserve, next(newest_first), untried, (position, trail))
                heappush(queues[layout.cards_up(position)], entry)

        offer(start, None)
        easy = True
        while waiting := sum(map(len, queues)):
            if process_time() > deadline or len(tried) + waiting > MAX_POSITIONS:
                raise _OverBudget
            if easy and len(tried) > len(self._lost) + _EASY_POSITIONS:
                easy = False
                if reserve_is_blocked(layout, start, deadline):
                    return []
            for queue in filter(None, queues * _TURNS_PER_CHECK):
                _, _, untried, trail = heappop(queue)
                position = trail[0]
                if position.won:
                    return _unwind(trail)
                steps = layout.steps(position, untried)
                # Trying the nearest card first makes for short lines, but for a slower search.
                for step in reversed(soonest_first(position, steps) if easy else steps):
                    offer(step, trail)
        self._lost = tried
        return []


def _unwind(trail: _Trail | None) -> list[Position]:
    path = []
    while trail:
        position, trail = trail
        path.append(position)
    return path[::-1]
