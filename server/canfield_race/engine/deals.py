"""Decks: read from what people type, shuffled from a seed, and sealed by a hash."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import TypeAlias

from canfield_race.engine.cards import CARDS, Card
from canfield_race.engine.errors import Invalid
from canfield_race.engine.typed import plain

Deck: TypeAlias = tuple[Card, ...]
"""13 reserve cards (bottom first), the foundation card, four columns, then the stock."""


def clean_seed(text: str) -> str:
    """A typed seed ignores letter case, outer spaces, width and the kind of dash."""
    seed = _folded(plain(text))
    if not seed:
        raise Invalid("empty", "a seed can't be empty")
    return seed


def _folded(seed: str) -> str:
    return unicodedata.normalize("NFC", seed.strip().casefold())


def shuffle(seed: str) -> Deck:
    """Order the cards by the SHA-256 of ``seed:card``, which no Python version can change.

    Records are checked with this, and an older one's seed may hold full-width letters. So only
    ``clean_seed`` narrows them, before the seed is used and stored.
    """
    seed = _folded(seed)
    return tuple(sorted(CARDS, key=lambda card: hashlib.sha256(f"{seed}:{card}".encode()).digest()))


def parse_deck(cards: str | Iterable[str]) -> Deck:
    """Read 52 cards, given as a list or as pasted text. ``10h`` is ``TH``."""
    if isinstance(cards, str):
        cards = re.findall(r"""[^\s,;"'\[\]、]+""", plain(cards))
    deck = tuple(plain(card).strip().upper().replace("10", "T") for card in cards)
    if strangers := [card for card in deck if card not in CARDS]:
        raise Invalid(
            "not_a_card",
            f"{strangers[0][:12]!r} is not a card; cards look like AS, TD or 7H",
            text=repr(strangers[0][:12]),
        )
    if len(deck) != len(CARDS):
        raise Invalid("deck_size", f"a deck has 52 cards, not {len(deck)}", cards=len(deck))
    if missing := sorted(set(CARDS) - set(deck)):
        repeated, _ = Counter(deck).most_common(1)[0]
        raise Invalid(
            "repeated_card",
            f"the deck repeats {repeated} and lacks {missing[0]}",
            repeated=repeated,
            missing=missing[0],
        )
    return deck


def deck_hash(deck: Deck, salt: str) -> str:
    """The hash that a round announces. It commits the server to a deck without revealing it."""
    return hashlib.sha256(f"{salt}:{' '.join(deck)}".encode()).hexdigest()
