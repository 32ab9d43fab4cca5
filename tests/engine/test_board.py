import pytest

from canfield_race.engine.board import Board, lay_out, legal_moves, play
from canfield_race.engine.cards import CARDS, RANKS, rank_above
from canfield_race.engine.moves import IllegalMove


def board(*columns, base="7", foundations=(1, 0, 0, 0), reserve="", stock="", waste="", **rules):
    piles = [tuple(pile.split()) for pile in (*columns, "", "", "", "")[:4]]
    rest = (tuple(pile.split()) for pile in (reserve, stock, waste))
    return Board(base, foundations, tuple(piles), *rest, **rules)


def refusal(position, move):
    with pytest.raises(IllegalMove) as raised:
        play(position, move)
    return raised.value


def test_a_deck_is_reserve_then_foundation_then_columns_then_stock():
    dealt = lay_out(CARDS)
    assert dealt.reserve == CARDS[:13]
    assert dealt.reserve_top == "KS"
    assert (dealt.base, dealt.foundations) == ("A", (0, 1, 0, 0))
    assert dealt.columns == (("2H",), ("3H",), ("4H",), ("5H",))
    assert dealt.stock == CARDS[18:]


@pytest.mark.parametrize("base", RANKS)
def test_an_empty_foundation_takes_only_the_base_rank(base):
    position = board(base + "H", rank_above(base) + "H", base=base)
    assert play(position, "0f").foundations == (1, 1, 0, 0)
    assert refusal(position, "1f").code == "foundation_order"


def test_foundations_go_from_king_to_ace():
    assert play(board("AS", foundations=(7, 0, 0, 0)), "0f").foundations == (8, 0, 0, 0)


def test_foundations_take_one_card_at_a_time():
    assert refusal(board("8S 7H"), "0f:2").code == "one_card"


def test_a_king_goes_on_an_ace_and_a_base_card_can_be_built_on():
    assert play(board("AS", "KH"), "10").columns[0] == ("AS", "KH")
    assert play(board("7D", "6C"), "10").columns[0] == ("7D", "6C")


@pytest.mark.parametrize("card", ["9C", "8H", "JH"])
def test_columns_build_down_in_alternating_colours(card):
    assert refusal(board("TS", card), "10").reason == "The 10 of spades takes a red 9."


def test_any_tail_of_a_column_moves():
    moved = play(board("TS 9H 8C 7D", "9D"), "01:2")
    assert moved.columns[:2] == (("TS", "9H"), ("9D", "8C", "7D"))


def test_a_gap_takes_only_the_reserve_card_while_there_is_one():
    position = board("", "9D", reserve="2C 3C", waste="4H")
    assert play(position, "r0").columns[0] == ("3C",)
    assert {refusal(position, move).code for move in ("w0", "10")} == {"gap_needs_reserve"}


def test_with_no_reserve_a_gap_takes_the_waste_card_or_any_tail():
    position = board("", "9D 8S 7H", waste="4H")
    assert {"w0", "10", "10:2", "10:3"} <= set(legal_moves(position))


def test_the_stock_deals_three_then_what_is_left_then_turns_over():
    start = board(stock="AC 2C 3C 4C")
    first = play(start, "d")
    second = play(first, "d")
    assert first.waste == ("AC", "2C", "3C")
    assert (second.stock, second.waste) == ((), ("AC", "2C", "3C", "4C"))
    assert play(second, "d") == start


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("d", "empty_stock"),
        ("rf", "no_card"),
        ("wf", "no_card"),
        ("01:2", "no_card"),
        ("w0:2", "one_card"),
        ("00", "same_pile"),
        *[(text, "bad_notation") for text in ("", "f0", "04", "0w", "01:0", "01:", "01\n", "dd")],
    ],
)
def test_an_illegal_move_has_a_code(move, code):
    assert refusal(board("9D"), move).code == code
