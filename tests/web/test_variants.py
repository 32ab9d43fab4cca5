"""What the table does differently in each variant."""

import pytest

from tests.web.boards import board

CLASSIC = board(columns=["9S 8H 7C", "9C", "KS", "KC"], reserve="4D 2D", variant="classic")


def test_a_tap_on_part_of_a_column_is_refused(node):
    tapped = "(board) => tap(board, {}, { pile: '0', count: 2 })"
    assert node(tapped, CLASSIC) == {"stuck": {"source": "0", "count": 2}}
    assert node(tapped, CLASSIC | {"variant": "standard"}) == {"move": "01:2"}


def test_keys_that_mean_part_of_a_column_are_told_why_not(node):
    pressed = "(board) => play(board, press(board, press(board, {}, '0'), '1').move).fault"
    assert node(pressed, CLASSIC) == "part_of_column"


@pytest.mark.parametrize(("held", "by", "count"), [(1, 1, 3), (3, -1, 1)])
def test_the_arrows_skip_from_one_card_to_the_whole_column(node, held, by, count):
    intent = node("widen", CLASSIC, {"source": "0", "count": held}, by)
    assert intent == {"held": {"source": "0", "count": count}, "skipped": True}


def test_a_gap_that_fills_itself_is_spoken(node):
    start = board(columns=["9S", "8H", "KS", "KC"], reserve="4D 2D", variant="classic")
    spoken = """(board) => {
      const game = Game.deal(board, undefined, ["2D", "4D"]);
      return describeMove(game.play("10"), game);
    }"""
    assert node(spoken, start) == (
        "8 of hearts to column 1. The 2 of diamonds fills column 2. "
        "Reserve: 1 card, 4 of diamonds on top."
    )


def test_the_stock_says_which_pass_it_is_on(node):
    spoken = """(board) => [0, 1, 2, 5].map((draws) =>
      describeStock(Game.deal(board).replay(Array(draws).fill("d")).game.board))"""
    assert node(spoken, board(stock="3D", variant="rainfall")) == [
        "Stock: 1 card, pass 1 of 3",
        "Stock: empty, turn over the waste, pass 1 of 3",
        "Stock: 1 card, pass 2 of 3",
        "Stock: used up, no passes left",
    ]
