"""How the kinds of room differ. The rules ask this table, and never for a kind by its name."""

from typing import Literal

from msgspec import Struct

from canfield_race.room.round import COUNTDOWN_MS
from canfield_race.wire import limits
from canfield_race.wire.fields import RoomKind
from canfield_race.wire.from_client import RoomOptions


class Policy(Struct, frozen=True, kw_only=True):
    seats: int
    """With one, only the room's owner may sit."""
    admits_programs: bool = True
    has_host: bool = True
    first_start: Literal["host", "matching", "connecting"] = "host"
    """The first round starts when the host says, when rivals are found, or on connecting."""
    countdown_ms: int = COUNTDOWN_MS
    one_round: bool = False
    """The room was made for one deal, and gets no other."""
    options: frozenset[str] = frozenset()
    """The room options that can be changed."""
    counts: bool = True
    """Its rounds go into players' results, and their records are kept for good."""
    hints: bool = False


_WATCHING = frozenset({"watch", "spectator_chat", "reactions"})

POLICIES: dict[RoomKind, Policy] = {
    "race": Policy(seats=limits.SEATS, options=frozenset(RoomOptions.model_fields)),
    # Its racers did not choose each other, so none of them is in charge.
    "quick": Policy(
        seats=limits.QUICK_SEATS, admits_programs=False, has_host=False, first_start="matching"
    ),
    "practice": Policy(
        seats=1,
        first_start="connecting",
        countdown_ms=0,
        options=_WATCHING | {"seed", "deck", "grade", "variant"},
        counts=False,
        hints=True,
    ),
    "challenge": Policy(seats=1, first_start="connecting", one_round=True, options=_WATCHING),
    "daily": Policy(seats=1, one_round=True),
    "deal": Policy(seats=1, one_round=True),
}
