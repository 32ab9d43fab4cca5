"""Move notation: ``d``, ``u``, ``s``, or a transfer such as ``rf``, ``w2`` or ``03:4``."""

import re
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from canfield_race.engine.errors import Param

Move: TypeAlias = str

DRAW: Move = "d"
UNDO: Move = "u"
START_OVER: Move = "s"

RESERVE = "r"
WASTE = "w"
FOUNDATION = "f"
COLUMNS = "0123"

_TRANSFER = re.compile(r"([rw0-3])([f0-3])(?::([1-9][0-9]?))?")


class IllegalMove(Exception):
    """A move against the rules, with a code for programs and a reason for players."""

    def __init__(self, code: str, reason: str, /, **params: Param) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason
        self.params = params


class Transfer(NamedTuple):
    """The top ``cards`` of one pile go to another."""

    source: str
    target: str
    cards: int = 1

    def __str__(self) -> Move:
        return self.source + self.target + (f":{self.cards}" if self.cards > 1 else "")


@lru_cache(maxsize=4096)
def parse_transfer(move: Move) -> Transfer:
    match = _TRANSFER.fullmatch(move)
    if not match:
        raise IllegalMove("bad_notation", "That is not a move. Moves look like d, rf, w2 or 03:4.")
    return Transfer(match[1], match[2], int(match[3] or 1))


class Script(NamedTuple):
    """Moves that are fixed before the deal: a bot's or a ghost's run, or one that is taken over."""

    moves: tuple[Move, ...]
    times_ms: tuple[int, ...]
    """When each move is made, counted from the deal."""
