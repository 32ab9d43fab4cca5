"""Boards in the wire's JSON, for handing to the web client."""

from canfield_race.engine.cards import CARDS, SUITS, rank_above
from canfield_race.engine.variants import VARIANTS
from canfield_race.wire.room import Board
from tests.games import DECK, played


def as_json(engine_board):
    return Board.of(engine_board).model_dump(mode="json")


def board_after(moves, deck=DECK):
    return as_json(played(moves, deck).board)


def board(base="5", up="", columns=(), reserve="", stock="", waste="", variant="standard"):
    """Piles are text, bottom first. ``up`` has a suit's letter for each of its foundation cards."""
    return {
        "base": base,
        "foundations": {suit: up.count(suit) for suit in SUITS},
        "columns": [column.split() for column in (*columns, "", "", "", "")[:4]],
        "reserve_count": len(reserve.split()),
        "reserve_top": reserve[-2:] or None,
        "stock": stock.split(),
        "waste": waste.split(),
        "variant": variant,
        "passes_left": VARIANTS[variant].passes and VARIANTS[variant].passes - 1,
    }


def stacked(reserve="", base="5C", columns="", stock=""):
    """A deck that has these cards where they are asked for. The reserve is given top first."""
    parts = [part.split() for part in (reserve, base, columns, stock)]
    spare = (card for card in CARDS if not any(card in part for part in parts))
    for part, size in zip(parts, (13, 1, 4, 34), strict=True):
        part += [next(spare) for _ in range(size - len(part))]
    return [*reversed(parts[0]), *parts[1], *parts[2], *parts[3]]


def long_column(cards):
    """A valid sequence down from the King of spades."""
    return " ".join(rank_above("K", -i) + ("SH", "CD")[i // 26][i % 2] for i in range(cards))
