"""Who won a round. Rooms, tallies, records and profiles all take their answer from here."""

from collections.abc import Sequence

from canfield_race.engine.cards import CARDS
from canfield_race.wire.views import Standing


def winners(standings: Sequence[Standing]) -> tuple[str, ...]:
    """Those in first place who played a card or, with nobody to beat, all 52."""
    needed = 2 if sum(place.started for place in standings) > 1 else len(CARDS)
    return tuple(place.player for place in standings if place.rank == 1 and place.cards >= needed)
