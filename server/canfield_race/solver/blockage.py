"""Proves quickly that a position is lost, if even a looser game can't empty its reserve.

Most of a hard search goes on cards played only to shift the stock's rhythm. The looser game has
every talon card in reach, so one can wait until another card needs it. It also lets twins that
both came from the talon trade places, so building never has to choose between them. Both changes
only add ways to play, so what is blocked there is blocked in the real game.
"""

from collections.abc import Iterator
from typing import TypeAlias

from canfield_race.engine.moves import COLUMNS
from canfield_race.solver.budget import Budget
from canfield_race.solver.positions import Layout, SearchPosition
from canfield_race.solver.ring import (
    Cards,
    each,
    exposed,
    first_twins,
    lowest_in_suit,
    next_in_suit,
    parents,
    with_twins,
)

_Piles: TypeAlias = tuple[int, Cards, Cards, Cards]
"""The reserve's size, the tableau, its heads and the talon."""


class Blockage:
    """Judges positions that follow from ``start``, and remembers what it has worked out."""

    def __init__(self, layout: Layout, start: SearchPosition, budget: Budget) -> None:
        self._layout = layout
        self._budget = budget
        self._tradable = first_twins(start.talon & start.talon >> 1)
        """For each pair of twins that may trade places, the first twin."""
        self._clears: dict[_Piles, bool] = {}

    def blocks(self, position: SearchPosition) -> bool:
        """True is a proof that the position is lost. False says nothing about the real game."""
        tableau, heads, reserve, talon, _, _, _ = position
        # Where either of two twins could be the one in a column, it is always the first.
        traded = (self._tradable & talon & tableau >> 1) * 0b11
        return not self._can_clear((reserve, tableau ^ traded, heads, talon ^ traded))

    def _can_clear(self, piles: _Piles) -> bool:
        if not piles[0]:
            return True
        if (clears := self._clears.get(piles)) is None:
            self._budget.spend()
            clears = self._clears[piles] = any(map(self._can_clear, self._steps(piles)))
        return clears

    def _steps(self, piles: _Piles) -> Iterator[_Piles]:
        """Where playing a reserve or column card leads, after any talon cards that it needs."""
        reserve, tableau, heads, talon = piles
        top = self._layout.reserve_tops[reserve]
        if heads.bit_count() < len(COLUMNS):
            yield reserve - 1, tableau | top, heads | top, talon
            return

        # The reserve's top card goes on a parent, or into the gap that a moved column leaves.
        free = exposed(tableau, heads)
        for card in each(heads | top):
            if (built := _build_down_to(with_twins(parents(card)), free, talon)) is not None:
                yield reserve - 1, tableau | built | top, (heads | top) ^ card, talon ^ built

        for card in each(lowest_in_suit(tableau | talon | self._layout.reserve_cards[reserve])):
            yield from self._sending_up(card, piles, free)

    def _sending_up(self, card: Cards, piles: _Piles, free: Cards) -> Iterator[_Piles]:
        """Send this card's suit up from the talon, as far as a card from somewhere else."""
        reserve, tableau, heads, talon = piles
        while card & (tableau | talon):
            pair = with_twins(card)
            split = pair & self._tradable and pair & tableau and pair & talon
            if split and card & talon:
                tableau, talon = tableau ^ pair, talon ^ pair
            if card & tableau:
                if (built := _build_down_to(pair, free, talon)) is not None:
                    yield reserve, tableau ^ card | built, heads & ~card, talon ^ built
                if not split:
                    return
                tableau, talon = tableau ^ pair, talon ^ pair
            talon, card = talon ^ card, next_in_suit(card)
        if card == self._layout.reserve_tops[reserve]:
            yield reserve - 1, tableau, heads, talon


def _build_down_to(pair: Cards, free: Cards, talon: Cards) -> Cards | None:
    """The talon cards that lead from a free card to one of these twins, if there is a way."""
    built = 0
    while not pair & free:
        if not (choice := pair & talon & ~built):
            return None
        built |= choice & -choice
        pair = parents(pair)
    return built
