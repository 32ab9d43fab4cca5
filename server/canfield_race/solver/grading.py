"""Finds winnable deals, and grades them by how often a fallible bot wins them."""

import hashlib
from itertools import count
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from canfield_race.engine.board import lay_out
from canfield_race.engine.deals import shuffle
from canfield_race.engine.moves import Move
from canfield_race.solver.lines import moves_along, without_stopovers
from canfield_race.solver.positions import Layout
from canfield_race.solver.strategy import play_out

ProvenGrade: TypeAlias = Literal["easy", "medium", "hard"]

PLAYOUTS = 40
WINS: dict[ProvenGrade, range] = {
    "easy": range(14, PLAYOUTS + 1),
    "medium": range(4, 14),
    "hard": range(1, 4),
}
"""How many of the playouts a regular bot wins."""


class GradedDeal(NamedTuple):
    seed: str
    proof: tuple[Move, ...]


def find_deal(grade: ProvenGrade, entropy: str) -> GradedDeal:
    """The first deal of this grade among the seeds that ``entropy`` gives."""
    attempts = count()
    while True:
        seed = hashlib.sha256(f"{entropy}:{next(attempts)}".encode()).hexdigest()[:32]
        if proof := _proof_of_grade(seed, WINS[grade]):
            return GradedDeal(seed, proof)


def _proof_of_grade(seed: str, wins_wanted: range) -> tuple[Move, ...]:
    """The shortest of the winning playouts, or nothing if the deal is of another grade."""
    board = lay_out(shuffle(seed))
    layout = Layout(board)
    start = layout.position(board)
    rng = Random(seed)
    wins = []
    for played in range(1, PLAYOUTS + 1):
        path = play_out(layout, start, "regular", rng)
        if path[-1].won:
            wins.append(path)
        # Most deals are far too hard: drop one that has won nothing when three wins were due.
        if not wins and played * wins_wanted.start >= 3 * PLAYOUTS:
            return ()
    if len(wins) not in wins_wanted:
        return ()
    return without_stopovers(moves_along(layout, board, min(wins, key=len)))
