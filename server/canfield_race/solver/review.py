"""Reviews a finished run, to find whether the deal could be won and until which move."""

from collections.abc import Sequence
from itertools import accumulate, takewhile
from operator import eq
from time import process_time
from typing import Literal

from canfield_race.engine.board import Board
from canfield_race.engine.deals import Deck
from canfield_race.engine.game import Game, Rules
from canfield_race.engine.moves import DRAW, START_OVER, UNDO, Move
from canfield_race.solver.lines import without_loops
from canfield_race.solver.reasons import reason
from canfield_race.solver.search import Solution, Solver
from canfield_race.wire.records import Review

_SHARES = (0.01, 0.1, 1)
"""How much of the time one board may take, in each walk back through the run."""
_REASON_SHARE = 0.2
"""How much more time may go on proving why the losing move lost."""


def review(
    deck: Deck, rules: Rules, moves: Sequence[Move], proof: tuple[Move, ...] | None, seconds: float
) -> Review:
    """Review a legal run in about this much CPU time. ``proof`` is a win known for the deal."""
    deadline = process_time() + seconds
    boards = [game.board for game in accumulate(moves, Game.play, initial=Game.deal(deck, rules))]
    opening = boards[0]
    solver = Solver(opening)
    if boards[-1].won:
        line = proof or solver.solve(opening, seconds).moves or _without_detours(opening, moves)
        return Review(deal="winnable", finding="won", last_winnable=0, exact=True, line=line)

    known = _along(proof, boards, moves) if proof else {}
    for share in _SHARES:
        _walk_back(solver, boards, moves, known, seconds * share, deadline)
    found = _conclude([known.get(board, Solution("unknown")) for board in boards])
    if found.finding != "lost" or not found.exact or (last := found.last_winnable) is None:
        return found
    why = reason(boards[last], moves[last], found.line, seconds * _REASON_SHARE)
    return found.model_copy(update={"reason": why})


def _along(
    proof: tuple[Move, ...], boards: Sequence[Board], moves: Sequence[Move]
) -> dict[Board, Solution]:
    """A run is winnable for as long as it follows the proof, as it does through a head start."""
    shared = sum(1 for _ in takewhile(bool, map(eq, proof, moves)))
    return {boards[shared]: Solution("winnable", proof[shared:])}


def _walk_back(
    solver: Solver,
    boards: Sequence[Board],
    moves: Sequence[Move],
    known: dict[Board, Solution],
    seconds_each: float,
    deadline: float,
) -> None:
    """Decide boards from the last to the first, until one is winnable.

    Late boards have the smallest searches, and what those prove lost speeds up the rest.
    """
    too_hard = False
    for index, board in reversed(list(enumerate(boards))):
        if board not in known:
            # The board one click before an undecided one is seldom any easier to decide.
            if too_hard and index and moves[index] == DRAW:
                continue
            if (seconds_left := deadline - process_time()) <= 0:
                return
            solution = solver.solve(board, min(seconds_each, seconds_left))
            if too_hard := solution.verdict == "unknown":
                continue
            known[board] = solution
            if solution.verdict == "unwinnable":
                known |= dict.fromkeys(_played_on(boards, moves, index), solution)
        if known[board].verdict == "winnable":
            return


def _played_on(boards: Sequence[Board], moves: Sequence[Move], index: int) -> list[Board]:
    """The boards that follow this one until the player next goes back."""
    later = []
    for move, board in zip(moves[index:], boards[index + 1 :], strict=True):
        if move in (UNDO, START_OVER):
            break
        later.append(board)
    return later


def _conclude(solutions: Sequence[Solution]) -> Review:
    """Sum up what is known of each of the run's boards."""
    verdicts = [solution.verdict for solution in solutions]
    if "winnable" not in verdicts:
        hopeless = verdicts[0] == "unwinnable"
        return Review(
            deal=verdicts[0],
            finding="never_winnable" if hopeless else "unknown",
            last_winnable=None,
            exact=hopeless,
            line=(),
        )
    last = max(index for index, verdict in enumerate(verdicts) if verdict == "winnable")
    findings: dict[str, Literal["stopped_winnable", "lost", "unknown"]] = {
        "winnable": "stopped_winnable",
        "unwinnable": "lost",
        "unknown": "unknown",
    }
    return Review(
        deal="winnable",
        finding=findings[verdicts[-1]],
        last_winnable=last,
        exact="unknown" not in verdicts[last:],
        line=solutions[last].moves,
    )


def _without_detours(opening: Board, moves: Sequence[Move]) -> tuple[Move, ...]:
    """The run without its undone moves, and without any stretch that returned to a board."""
    kept: list[Move] = []
    for move in moves:
        if move == START_OVER:
            kept.clear()
        elif move == UNDO:
            kept.pop()
        else:
            kept.append(move)
    return without_loops(opening, kept)
