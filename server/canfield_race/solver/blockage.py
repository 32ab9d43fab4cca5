"""A short cut to "unwinnable": the reserve can't be emptied even with the whole talon in reach.

Most of a hard search goes on cards played only to shift the stock's rhythm. With every talon card
in reach there is no rhythm, so a talon card can wait until another card needs it.
"""

from collections.abc import Iterator
from time import process_time

from canfield_race.engine.moves import COLUMNS
from canfield_race.solver.positions import Layout, Position
from canfield_race.solver.ring import (
    Cards,
    each,
    exposed,
    lowest_in_suit,
    next_in_suit,
    parents,
    with_twins,
)

_MAX_POSITIONS = 20_000


def reserve_is_blocked(layout: Layout, start: Position, deadline: float) -> bool:
    """True is a proof. False says nothing about the real game."""
    stack = [start]
    seen = {start}
    while stack:
        position = stack.pop()
        if not position.reserve or len(seen) > _MAX_POSITIONS or process_time() > deadline:
            return False
        steps = set(_steps(layout, position)) - seen
        seen |= steps
        stack += sorted(steps, key=lambda step: (-step.reserve, step.talon.bit_count()))
    return True


def _steps(layout: Layout, position: Position) -> Iterator[Position]:
    """Each plays a card from the reserve or a column, after the talon cards that it needs."""
    tableau, heads, reserve, talon, _ = position
    top = layout.reserve_tops[reserve]
    if heads.bit_count() < len(COLUMNS):
        yield Position(tableau | top, heads | top, reserve - 1, talon, 0)
        return

    free = exposed(tableau, heads)
    for card in each(lowest_in_suit(tableau | talon | layout.reserve_cards[reserve])):
        rest = talon
        while card & rest:
            rest, card = rest ^ card, next_in_suit(card)
        if card == top:
            yield Position(tableau, heads, reserve - 1, rest, 0)
        elif card & tableau:
            for built in _ways_to_expose(with_twins(card), free, rest):
                yield Position(tableau ^ card | built, heads & ~card, reserve, rest ^ built, 0)

    # The top card finds a parent, or a head does and leaves it a gap.
    for card in each(heads | top):
        for built in _ways_to_expose(with_twins(parents(card)), free, talon):
            yield Position(
                tableau | built | top, (heads | top) ^ card, reserve - 1, talon ^ built, 0
            )


def _ways_to_expose(twins: Cards, free: Cards, talon: Cards) -> Iterator[Cards]:
    """The sets of talon cards that build down from a free card to one of these twins."""
    if twins & free:
        yield 0
        return
    for card in each(twins & talon):
        for above in _ways_to_expose(parents(twins), free, talon ^ card):
            yield card | above
