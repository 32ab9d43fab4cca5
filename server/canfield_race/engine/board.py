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
from canfield_race.engine.variants import VARIANTS, VariantName

Pile: TypeAlias = tuple[Card, ...]

RESERVE_SIZE = 13


class Board(Struct, frozen=True, gc=False):
    """The stock is in drawing order, and the other piles are bottom first."""

    base: str
    foundations: tuple[int, ...]
    """How many cards each suit has, in the order of ``SUITS``."""
    columns: tuple[Pile, ...]
    reserve: Pile
    stock: Pile
    waste: Pile
    variant: VariantName = "standard"
    passes_left: int | None = None
    """How many more times the waste can be turned over, if the variant has a limit."""

    @property
    def cards(self) -> int:
        return sum(self.foundations)

    @property
    def won(self) -> bool:
        return sum(self.foundations) == len(CARDS)

    @property
    def reserve_top(self) -> Card | None:
        return self.reserve[-1] if self.reserve else None


def lay_out(deck: Deck, variant: VariantName = "standard") -> Board:
    passes = VARIANTS[variant].passes
    base, suit_dealt = deck[RESERVE_SIZE][0], deck[RESERVE_SIZE][1]
    rest = deck[RESERVE_SIZE + 1 :]
    return Board(
        base=base,
        foundations=tuple(int(suit == suit_dealt) for suit in SUITS),
        columns=tuple((card,) for card in rest[: len(COLUMNS)]),
        reserve=deck[:RESERVE_SIZE],
        stock=rest[len(COLUMNS) :],
        waste=(),
        variant=variant,
        passes_left=None if passes is None else passes - 1,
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
        board = _found(board, cards)
    else:
        board = _build(board, cards, source, int(target))
    return _fill_gap(board, int(source)) if source in COLUMNS else board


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
        size = VARIANTS[board.variant].draw
        return replace(board, stock=stock[size:], waste=waste + stock[:size])
    if not waste:
        raise IllegalMove("empty_stock", "The stock and the waste are empty.")
    if board.passes_left == 0:
        raise IllegalMove("no_passes", "That was the last pass through the stock.")
    passes_left = None if board.passes_left is None else board.passes_left - 1
    return replace(board, stock=waste, waste=(), passes_left=passes_left)


def _take(board: Board, source: str, count: int) -> tuple[Board, Pile]:
    if source in COLUMNS:
        column = board.columns[int(source)]
        if count > len(column):
            raise IllegalMove("no_card", "That column doesn't have that many cards.", case="column")
        if 1 < count < len(column) and not VARIANTS[board.variant].splits_columns:
            raise IllegalMove("part_of_column", "Move one card, or the whole column.")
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


def _fill_gap(board: Board, index: int) -> Board:
    if board.columns[index] or not board.reserve or not VARIANTS[board.variant].fills_gaps:
        return board
    return _with_column(replace(board, reserve=board.reserve[:-1]), index, board.reserve[-1:])


def _with_column(board: Board, index: int, column: Pile) -> Board:
    return replace(board, columns=(*board.columns[:index], column, *board.columns[index + 1 :]))
