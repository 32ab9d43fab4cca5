"""A bot's whole run: its moves, and when it makes them."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from canfield_race.engine.board import lay_out
from canfield_race.engine.deals import Deck
from canfield_race.engine.moves import DRAW, FOUNDATION, RESERVE, Move
from canfield_race.solver.lines import moves_along
from canfield_race.solver.positions import Layout
from canfield_race.solver.strategy import play_out
from canfield_race.wire.fields import Pace
from canfield_race.wire.views import Bot

_SLOWNESS: dict[Pace, float] = {"slow": 1.5, "steady": 1.0, "fast": 0.65}

# Typical delays at a steady pace.
_FIRST_LOOK_MS = 3000
_CLICK_MS = 600
_SEND_UP_MS = 1100
_BUILD_MS = 1700
_NEW_CARD_MS = 700
_THINK_MS = 4000
_THINK_CHANCE = 0.08


class BotRun(NamedTuple):
    moves: tuple[Move, ...]
    times_ms: tuple[int, ...]
    """When each move is made, counted from the deal."""


def bot_run(deck: Deck, bot: Bot, entropy: str) -> BotRun:
    """Play until the bot wins or gives up. The same arguments give the same run."""
    board = lay_out(deck)
    layout = Layout(board)
    path = play_out(layout, layout.position(board), bot.strength, Random(f"play:{entropy}"))
    moves = moves_along(layout, board, path)
    # Like a person, it goes through the stock once more before it gives up.
    if talon := path[-1].talon.bit_count():
        moves += [DRAW] * (talon // layout.draw + 2)
    delays = _delays_ms(moves, Random(f"pace:{entropy}"))
    times = accumulate(round(delay * _SLOWNESS[bot.pace]) for delay in delays)
    return BotRun(tuple(moves), tuple(times))


def _delays_ms(moves: Sequence[Move], rng: Random) -> Iterator[float]:
    looking = _FIRST_LOOK_MS
    for move in moves:
        if move == DRAW:
            delay = _CLICK_MS
        else:
            delay = _SEND_UP_MS if move.endswith(FOUNDATION) else _BUILD_MS
            if rng.random() < _THINK_CHANCE:
                delay += _THINK_MS
        yield (looking + delay) * rng.lognormvariate(0, 0.3)
        looking = _NEW_CARD_MS if move.startswith(RESERVE) else 0
