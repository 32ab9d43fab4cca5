"""A bot's whole run: its moves, and when it makes them."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import accumulate
from random import Random

from canfield_race.engine.board import Board, lay_out, play
from canfield_race.engine.deals import Deck
from canfield_race.engine.moves import DRAW, FOUNDATION, Move, Script
from canfield_race.engine.variants import VariantName
from canfield_race.solver import rivals
from canfield_race.solver.strategy import Ability, play_out
from canfield_race.wire.fields import Strength
from canfield_race.wire.room import Bot

_SKILLS: dict[Strength, Ability] = {
    "novice": Ability(oversight=0.2, persistent=False),
    "regular": Ability(oversight=0.1, splits=True),
    "expert": Ability(oversight=0.1, splits=True, plans=12),
}

_GENTLE: tuple[Strength, ...] = ("novice", "novice", "regular")
_KEEN: tuple[Strength, ...] = ("regular", "regular", "expert")
_KEEN_BELOW = 0.9
"""A player who needs the gentle bots to be quicker than this gets better ones instead."""

# Typical delays at a steady pace.
_FIRST_LOOK_MS = 3000
_CLICK_MS = 600
_SEND_UP_MS = 1100
_BUILD_MS = 1700
_NEW_CARD_MS = 700
_THINK_MS = 4000
_THINK_CHANCE = 0.08


def bot_run(
    deck: Deck,
    bot: Bot,
    entropy: str,
    variant: VariantName = "standard",
    head_start: Sequence[Move] = (),
    slowness: float | None = None,
) -> Script:
    """Play until the bot wins or gives up. The same arguments give the same run.

    The run begins with the moves of its head start, which take no time. ``slowness`` is a
    multiple of the steady delays, to use in place of the bot's pace.
    """
    board = reduce(play, head_start, lay_out(deck, variant))
    moves = play_out(board, _SKILLS[bot.strength], Random(f"play:{entropy}")).moves
    delays = _delays_ms(board, moves, Random(f"pace:{entropy}"))
    scale = slowness or rivals.SLOWNESS[bot.pace]
    times = accumulate(round(delay * scale) for delay in delays)
    return Script((*head_start, *moves), (*(0 for _ in head_start), *times))


def pick_rivals(efforts: Sequence[rivals.Effort]) -> rivals.Trio:
    """Matched bots for a player with these efforts, oldest first."""
    gentle = _trio(_GENTLE, efforts)
    return gentle if rivals.slowness(gentle.ties) >= _KEEN_BELOW else _trio(_KEEN, efforts)


def _trio(strengths: tuple[Strength, ...], efforts: Sequence[rivals.Effort]) -> rivals.Trio:
    ties: rivals.Ties = ()
    for effort in efforts:
        runs = (
            bot_run(effort.deck, Bot(strength=strength), f"{seat}:{effort.deck}", effort.variant)
            for seat, strength in enumerate(strengths)
        )
        ties = rivals.with_effort(ties, effort, runs, 1)
    return rivals.Trio(strengths, ties)


def _delays_ms(board: Board, moves: Sequence[Move], rng: Random) -> Iterator[float]:
    """The engine plays each move, which checks it and shows whether it uncovers a card."""
    looking = _FIRST_LOOK_MS
    for move in moves:
        if move == DRAW:
            delay = _CLICK_MS
        else:
            delay = _SEND_UP_MS if move.endswith(FOUNDATION) else _BUILD_MS
            if rng.random() < _THINK_CHANCE:
                delay += _THINK_MS
        yield (looking + delay) * rng.lognormvariate(0, 0.3)
        before, board = board, play(board, move)
        looking = _NEW_CARD_MS if board.reserve != before.reserve else 0
