"""One position, and the moves that lead from it to the next."""

from collections.abc import Iterator
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from canfield_race.engine.cards import (
    CARDS,
    SUITS,
    Card,
    builds_on,
    card_name,
    is_red,
    rank_above,
    rank_name,
)
from canfield_race.engine.deals import Deck
from canfield_race.engine.moves import (
    COLUMNS,
    DRAW,
    FOUNDATION,
    RESERVE,
    WASTE,
    IllegalMove,
    Move,
    Transfer,
    parse_transfer,
)

Pile: TypeAlias = tuple[Card, ...]

RESERVE_SIZE = 13
DRAW_SIZE = 3


class Board(Struct, frozen=True, gc=False):
    """The stock is in drawing order, and the other piles are bottom first."""

    base: str
    foundations: tuple[int, ...]
    """How many cards each suit has, in the order of ``SUITS``."""
    columns: tuple[Pile, ...]
    reserve: Pile
    stock: Pile
    waste: Pile

    @property
    def cards(self) -> int:
        return sum(self.foundations)

    @property
    def won(self) -> bool:
        return sum(self.foundations) == len(CARDS)

    @property
    def reserve_top(self) -> Card | None:
        return self.reserve[-1] if self.reserve else None


def lay_out(deck: Deck) -> Board:
    base, suit_dealt = deck[RESERVE_SIZE][0], deck[RESERVE_SIZE][1]
    rest = deck[RESERVE_SIZE + 1 :]
    return Board(
        base=base,
        foundations=tuple(int(suit == suit_dealt) for suit in SUITS),
        columns=tuple((card,) for card in rest[: len(COLUMNS)]),
        reserve=deck[:RESERVE_SIZE],
        stock=rest[len(COLUMNS) :],
        waste=(),
    )


def play(board: Board, move: Move) -> Board:
    """The board after a draw or a transfer. Raises ``IllegalMove``."""
    if move == DRAW:
        return _draw(board)
    source, target, count = parse_transfer(move)
    if source == target:
        raise IllegalMove("same_pile", "The card is already there.")
    board, cards = _take(board, source, count)
    if target == FOUNDATION:
        return _found(board, cards)
    return _build(board, cards, source, int(target))


def legal_moves(board: Board) -> Iterator[Move]:
    """Every move that ``play`` accepts."""
    transfers = (
        str(Transfer(source, target, count))
        for source in RESERVE + WASTE + COLUMNS
        for count in range(1, len(board.columns[int(source)]) + 1 if source in COLUMNS else 2)
        for target in FOUNDATION + COLUMNS
    )
    for move in (*transfers, DRAW):
        try:
            play(board, move)
        except IllegalMove:
            continue
        yield move


def _draw(board: Board) -> Board:
    stock, waste = board.stock, board.waste
    if stock:
        return replace(board, stock=stock[DRAW_SIZE:], waste=waste + stock[:DRAW_SIZE])
    if waste:
        return replace(board, stock=waste, waste=())
    raise IllegalMove("empty_stock", "The stock and the waste are empty.")


def _take(board: Board, source: str, count: int) -> tuple[Board, Pile]:
    if source in COLUMNS:
        column = board.columns[int(source)]
        if count > len(column):
            raise IllegalMove("no_card", "That column doesn't have that many cards.", case="column")
        return _with_column(board, int(source), column[:-count]), column[-count:]
    if count > 1:
        raise IllegalMove("one_card", "Only the top card of that pile can be played.", case="pile")
    if source == RESERVE:
        if not board.reserve:
            raise IllegalMove("no_card", "The reserve is empty.", case="reserve")
        return replace(board, reserve=board.reserve[:-1]), board.reserve[-1:]
    if not board.waste:
        raise IllegalMove("no_card", "The waste is empty.", case="waste")
    return replace(board, waste=board.waste[:-1]), board.waste[-1:]


def _found(board: Board, cards: Pile) -> Board:
    if len(cards) > 1:
        raise IllegalMove("one_card", "Foundations take one card at a time.", case="foundation")
    rank, suit = cards[0][0], cards[0][1]
    index = SUITS.index(suit)
    height = board.foundations[index]
    wanted = rank_above(board.base, height)
    if rank != wanted:
        card = wanted + suit
        if height:
            raise IllegalMove(
                "foundation_order",
                f"That foundation needs the {card_name(card)}.",
                case="next",
                card=card,
            )
        raise IllegalMove(
            "foundation_order",
            f"That foundation starts with the {card_name(card)}.",
            case="first",
            card=card,
        )
    heights = board.foundations
    return replace(board, foundations=(*heights[:index], height + 1, *heights[index + 1 :]))


def _build(board: Board, cards: Pile, source: str, index: int) -> Board:
    column = board.columns[index]
    if not column and board.reserve and source != RESERVE:
        raise IllegalMove("gap_needs_reserve", "Only the reserve's top card can fill a gap.")
    if column and not builds_on(cards[0], parent := column[-1]):
        colour, rank = "black" if is_red(parent) else "red", rank_above(parent[0], -1)
        raise IllegalMove(
            "column_order",
            f"The {card_name(parent)} takes a {colour} {rank_name(rank)}.",
            card=parent,
            colour=colour,
            rank=rank,
        )
    return _with_column(board, index, column + cards)


def _with_column(board: Board, index: int, column: Pile) -> Board:
    return replace(board, columns=(*board.columns[:index], column, *board.columns[index + 1 :]))
