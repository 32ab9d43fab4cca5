"""Finds winnable deals, and grades them by how often a casual player wins them."""

import hashlib
from itertools import count
from math import sqrt
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from canfield_race.engine.board import Board, lay_out
from canfield_race.engine.cards import RANKS
from canfield_race.engine.deals import shuffle
from canfield_race.engine.moves import Move
from canfield_race.engine.variants import VARIANTS, VariantName
from canfield_race.solver.lines import without_loops
from canfield_race.solver.strategy import Ability, play_out

ProvenGrade: TypeAlias = Literal["easy", "medium", "hard"]


class Band(NamedTuple):
    """The lowest and the highest share of a deal's playouts that may be won."""

    low: float
    high: float


CASUAL = Ability(oversight=0.1)
"""The person whom the grades describe."""

PLAYOUTS = 64
BANDS: dict[VariantName, dict[ProvenGrade, Band]] = {
    "standard": {"easy": Band(0.68, 1), "medium": Band(0.25, 0.45), "hard": Band(0, 0.1)},
    "draw-one": {"easy": Band(0.95, 1), "medium": Band(0.5, 0.8), "hard": Band(0, 0.3)},
    "classic": {"easy": Band(0.68, 1), "medium": Band(0.25, 0.45), "hard": Band(0, 0.1)},
    "rainfall": {"easy": Band(0.8, 1), "medium": Band(0.4, 0.6), "hard": Band(0, 0.2)},
}


class GradedDeal(NamedTuple):
    seed: str
    proof: tuple[Move, ...]


def find_deal(grade: ProvenGrade, entropy: str, variant: VariantName = "standard") -> GradedDeal:
    """A deal of this grade. The same arguments give the same deal."""
    rng, attempts = Random(entropy), count()
    while True:
        seed = hashlib.sha256(f"{entropy}:{next(attempts)}".encode()).hexdigest()[:32]
        board = lay_out(shuffle(seed), variant)
        if grade == "easy" and _buries_an_early_card(board):
            continue
        if wins := _wins_within(BANDS[variant][grade], board, rng):
            return GradedDeal(seed, without_loops(board, min(wins, key=len)))


def _buries_an_early_card(board: Board) -> bool:
    """Whether the stock's first card, which every pass covers, is needed before the last ranks.

    Two deals in three are like that, but only one easy deal in six, so they aren't worth playing.
    """
    place = (RANKS.index(board.stock[0][0]) - RANKS.index(board.base)) % len(RANKS)
    return VARIANTS[board.variant].draw > 1 and place < len(RANKS) - 4


def _wins_within(band: Band, board: Board, rng: Random) -> list[list[Move]]:
    """The casual player's wins of this deal, or none if their share is outside the band."""
    # One loss is enough to drop a deal, because a new one is cheap. So that this first game
    # doesn't flatter the deals that pass, it is not counted.
    first = play_out(board, CASUAL, rng)
    if not first.won:
        return []
    wins = []
    for played in range(1, PLAYOUTS + 1):
        if (game := play_out(board, CASUAL, rng)).won:
            wins.append(game.moves)
        # Stop as soon as the share is further from the band than luck would explain.
        luck = 0.7 / sqrt(played) if played < PLAYOUTS else 0
        if not band.low - luck <= len(wins) / played <= band.high + luck:
            return []
    return [first.moves, *wins]
