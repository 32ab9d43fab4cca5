"""How a fallible player chooses its moves, from what is on show. Bots and grading both use it."""

from itertools import permutations
from random import Random
from typing import NamedTuple

from canfield_race.engine.board import Board
from canfield_race.engine.moves import FOUNDATION, WASTE
from canfield_race.solver.playout import SOURCES, Playout


class Ability(NamedTuple):
    oversight: float
    """The chance of overlooking a play, each time that it is on show."""
    persistent: bool = True
    """Whether it goes through the stock again after overlooking every card that would play."""
    splits: bool = False
    """Whether it moves part of a column to free a card for a foundation."""
    plans: int = 1
    """How many ways to the next reserve card it thinks through before it picks one."""


_HABITS = list(permutations(SOURCES))
"""The orders in which a player may look at the piles. A grade must hold whichever a person has."""


def play_out(board: Board, skill: Ability, rng: Random) -> Playout:
    """Play until the game is won or the player gives up."""
    game, habit = Playout(board, leftmost=rng.random() < 0.5), rng.choice(_HABITS)
    while True:
        reserve = len(game.reserve)
        if skill.plans == 1:
            _advance(game, skill, habit, rng)
        else:
            plans = [game.copy() for _ in range(skill.plans)]
            for plan in plans:
                _advance(plan, skill, rng.choice(_HABITS), rng)
            game = max(plans, key=_promise)
        if len(game.reserve) == reserve:
            return game


def _advance(game: Playout, skill: Ability, habit: tuple[str, ...], rng: Random) -> None:
    """Make the first play noticed, again and again. It stops where a hidden card would show."""
    reserve = len(game.reserve)
    idle = False  # Whether the pass through the stock has had nothing to offer so far.
    while len(game.reserve) == reserve:
        overlooked = False
        for play in game.plays(habit):
            if rng.random() >= skill.oversight:
                game.make(*play)
                idle = False
                break
            if skill.persistent or play[0] != WASTE or not reserve:
                overlooked, idle = True, False
        else:
            if skill.splits and (split := next(game.splits(), None)):
                game.make(*split)
                game.make(split[0], FOUNDATION, 1)
                idle = False
            elif game.stock:
                game.draw(once=overlooked)
            elif game.can_draw and not idle:
                game.draw(once=True)
                idle = True
            elif not overlooked:
                return


def _promise(game: Playout) -> tuple[int, ...]:
    """How good a game looks. Short columns count more than cards sent up, as they become gaps."""
    passes_left = game.passes_left or 0
    return -len(game.reserve), game.won, passes_left, -game.in_columns, -len(game.moves)
