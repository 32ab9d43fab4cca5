"""After a run: could the deal be won, and until which move?"""

from collections.abc import Sequence
from itertools import accumulate
from time import process_time

from canfield_race.engine.board import Board
from canfield_race.engine.deals import Deck
from canfield_race.engine.game import Game, Rules
from canfield_race.engine.moves import Move
from canfield_race.solver.search import Solution, Solver
from canfield_race.wire.records import Review


def review(
    deck: Deck, rules: Rules, moves: Sequence[Move], proof: tuple[Move, ...] | None, seconds: float
) -> Review:
    """Review a legal run in about this much CPU time. ``proof`` is a win known for the deal."""
    deadline = process_time() + seconds
    boards = [game.board for game in accumulate(moves, Game.play, initial=Game.deal(deck, rules))]
    opening = boards[0]
    solver = Solver(opening)
    deal = Solution("winnable", proof) if proof else solver.solve(opening, seconds / 3)
    if boards[-1].won:
        line = deal.moves or _winning_moves(boards, moves)
        return Review(deal="winnable", finding="won", last_winnable=0, exact=True, line=line)
    if deal.verdict == "unwinnable":
        return Review(
            deal="unwinnable", finding="never_winnable", last_winnable=None, exact=True, line=()
        )

    # Walk back from the end: late positions are small, and what they prove lost is reused.
    known = {opening: deal} if deal.moves else {}
    exact = True
    for index, board in reversed(list(enumerate(boards))):
        if board not in known:
            known[board] = solver.solve(board, (deadline - process_time()) / 2)
        verdict, line = known[board]
        if verdict == "winnable":
            finding = "stopped_winnable" if index == len(moves) else "lost"
            if known[boards[-1]].verdict == "unknown":
                finding = "unknown"
            return Review(
                deal=verdict, finding=finding, last_winnable=index, exact=exact, line=line
            )
        exact &= verdict == "unwinnable"
    if known[opening].verdict == "unwinnable":
        return Review(
            deal="unwinnable", finding="never_winnable", last_winnable=None, exact=True, line=()
        )
    return Review(deal="unknown", finding="unknown", last_winnable=None, exact=False, line=())


def _winning_moves(boards: Sequence[Board], moves: Sequence[Move]) -> tuple[Move, ...]:
    """A won run, less every stretch that came back to an earlier board, as undo does."""
    last_visit = {board: index for index, board in enumerate(boards)}
    line = []
    index = last_visit[boards[0]]
    while index < len(moves):
        line.append(moves[index])
        index = last_visit[boards[index + 1]]
    return tuple(line)
