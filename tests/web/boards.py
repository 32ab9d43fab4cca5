"""Boards in the wire's JSON, for handing to the web client."""

from canfield_race.engine.cards import SUITS, rank_above
from canfield_race.wire.views import Board
from tests.games import DECK, played


def as_json(engine_board):
    return Board.of(engine_board).model_dump(mode="json")


def board_after(moves, deck=DECK):
    return as_json(played(moves, deck).board)


def board(base="5", up="", columns=(), reserve="", stock="", waste=""):
    """Piles are text, bottom first. ``up`` has a suit's letter for each of its foundation cards."""
    return {
        "base": base,
        "foundations": {suit: up.count(suit) for suit in SUITS},
        "columns": [column.split() for column in (*columns, "", "", "", "")[:4]],
        "reserve_count": len(reserve.split()),
        "reserve_top": reserve[-2:] or None,
        "stock": stock.split(),
        "waste": waste.split(),
    }


def long_column(cards):
    """A valid sequence down from the King of spades."""
    return " ".join(rank_above("K", -i) + ("SH", "CD")[i // 26][i % 2] for i in range(cards))
