"""Decide a position: winnable with a line, unwinnable by exhaustion, or unknown."""

from heapq import heappop, heappush
from itertools import count
from time import process_time
from typing import NamedTuple, TypeAlias

from canfield_race.engine.board import Board
from canfield_race.engine.moves import Move
from canfield_race.solver.lines import Unplayable, moves_along, without_stopovers
from canfield_race.solver.positions import Layout, Position
from canfield_race.solver.ring import Cards
from canfield_race.wire.fields import Verdict

MAX_POSITIONS = 500_000
"""How many positions a search may remember or have waiting, which bounds its memory."""

_Trail: TypeAlias = tuple[Position, "_Trail | None"]
"""A position and the way to it."""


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
        deadline = process_time() + seconds
        avoided: set[Position] = set()
        try:
            while path := self._search(self._layout.position(board), avoided, deadline):
                try:
                    moves = list(moves_along(self._layout, board, path))
                except Unplayable as unplayable:
                    avoided.add(unplayable.position)
                else:
                    return Solution("winnable", without_stopovers(moves))
        except _OverBudget:
            return Solution("unknown")
        return Solution("unknown" if avoided else "unwinnable")

    def _search(self, start: Position, avoided: set[Position], deadline: float) -> list[Position]:
        """A path to a win, or an empty one if there is none.

        Each depth has a queue, and they are served in turn. So the search dives like a
        depth-first one, but never spends long below one early mistake.
        """
        layout = self._layout
        tried = dict(self._lost)
        queues: list[list[tuple[int, int, _Trail]]] = [[(0, 0, (start, None))]]
        newest_first = count(-1, -1)
        while waiting := sum(map(len, queues)):
            if process_time() > deadline or len(tried) + waiting > MAX_POSITIONS:
                raise _OverBudget
            for depth, queue in enumerate(queues):
                while queue:
                    trail = heappop(queue)[-1]
                    position = trail[0]
                    if position.won:
                        return _unwind(trail)
                    if position in avoided:
                        continue
                    steps = _new_steps(layout, position, tried)
                    if not steps:
                        continue
                    if depth + 1 == len(queues):
                        queues.append([])
                    for step in reversed(steps):
                        heappush(
                            queues[depth + 1], (_cost(step), next(newest_first), (step, trail))
                        )
                    break
        if not avoided:
            self._lost = tried
        return []


def _cost(position: Position) -> int:
    return position.reserve


def _new_steps(layout: Layout, position: Position, tried: dict[int, Cards]) -> list[Position]:
    """The steps from a position, less the talon cards already tried with the same piles."""
    tableau, heads, reserve, talon, _ = position
    piles = ((reserve << 52 | tableau) << 52 | heads) << 52 | talon
    reachable = layout.reachable(position)
    before = tried.get(piles)
    if before is not None:
        reachable = [card for card in reachable if not card & before]
        if not reachable:
            return []
    tried[piles] = sum(set(reachable), before or 0)
    return layout.steps(position, reachable)


def _unwind(trail: _Trail | None) -> list[Position]:
    path = []
    while trail:
        position, trail = trail
        path.append(position)
    return path[::-1]
