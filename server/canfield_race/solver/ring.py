"""Sets of cards as the bits of an integer, laid out so that building is a rotation.

Go up from a base card by rank, changing colour at each step, and you pass all 26 pairs of rank
and colour before you are back. Each pair gets two adjacent bits, one for each suit: the *twins*.
"""

from collections.abc import Iterator
from functools import cache
from typing import TypeAlias

from canfield_race.engine.cards import CARDS, RANKS, Card, rank_above

Cards: TypeAlias = int
"""A set of cards. A single card is a set of one."""

_SIZE = len(CARDS)
_BASES: Cards = 0b11 | 0b11 << 2 * len(RANKS)
EVERY_CARD: Cards = (1 << _SIZE) - 1
_ABOVE_BASE: Cards = EVERY_CARD ^ _BASES
_FIRST_TWINS: Cards = EVERY_CARD // 0b11
_NEXT_IN_SUIT = 2 * (len(RANKS) + 1)
"""Fourteen pairs on, the rank is one higher and the colour is the same."""


@cache
def bits_for(base: str) -> dict[Card, Cards]:
    """Each card's bit in a deal with this base."""
    ring = (
        rank_above(base, pair) + suit
        for pair in range(_SIZE // 2)
        for suit in ("HD" if pair % 2 else "SC")
    )
    return {card: 1 << place for place, card in enumerate(ring)}


def each(cards: Cards) -> Iterator[Cards]:
    while cards:
        card = cards & -cards
        yield card
        cards ^= card


def first_twins(cards: Cards) -> Cards:
    return cards & _FIRST_TWINS


def with_twins(cards: Cards) -> Cards:
    return ((cards | cards >> 1) & _FIRST_TWINS) * 0b11


def parents(cards: Cards) -> Cards:
    """For each card, one of the two that it builds on."""
    return (cards << 2 | cards >> _SIZE - 2) & EVERY_CARD


def children(cards: Cards) -> Cards:
    """For each card, one of the two that build on it."""
    return (cards >> 2 | cards << _SIZE - 2) & EVERY_CARD


def surplus(cards: Cards, others: Cards) -> Cards:
    """What is left of ``cards`` once each of ``others`` has cancelled itself or its twin."""
    return cards & ~others & ~with_twins(others & ~cards)


def exposed(tableau: Cards, heads: Cards) -> Cards:
    """Both twins of every pair that has a card in a column with nothing on it."""
    return with_twins(surplus(tableau, parents(tableau ^ heads)))


def next_in_suit(cards: Cards) -> Cards:
    """The cards that follow these on the foundations."""
    return (cards << _NEXT_IN_SUIT | cards >> _SIZE - _NEXT_IN_SUIT) & _ABOVE_BASE


def lowest_in_suit(cards: Cards) -> Cards:
    """Of all the cards that are not on a foundation, those that go there next."""
    return cards & ~next_in_suit(cards)
