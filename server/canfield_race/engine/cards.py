"""A card is its rank and its suit, as text: ``AS``, ``TD``, ``7H``."""

from typing import TypeAlias

Card: TypeAlias = str

RANKS = "A23456789TJQK"
SUITS = "SHDC"
CARDS: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

_RANK_NAMES = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}
_SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


def is_red(card: Card) -> bool:
    return card[1] in "HD"


def rank_above(rank: str, steps: int = 1) -> str:
    """Ranks form a circle: the Ace is above the King."""
    return RANKS[(RANKS.index(rank) + steps) % len(RANKS)]


def builds_on(card: Card, parent: Card) -> bool:
    """Columns build down in alternating colours."""
    return is_red(card) != is_red(parent) and rank_above(card[0]) == parent[0]


def rank_name(rank: str) -> str:
    return _RANK_NAMES.get(rank, rank)


def card_name(card: Card) -> str:
    return f"{rank_name(card[0])} of {_SUIT_NAMES[card[1]]}"
