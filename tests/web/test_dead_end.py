import pytest

from tests.games import WINNABLE
from tests.web.boards import board, board_after

STUCK = "(board, moves) => isStuck(Game.deal(board).replay(moves).game)"
COLUMNS = ["9S", "9C", "KS", "KC"]


def position(**piles):
    return board(**{"up": "S", "columns": COLUMNS, "reserve": "2D", "stock": "3D 3H 3C"} | piles)


@pytest.mark.parametrize(
    ("piles", "dead"),
    [
        ({}, True),
        ({"stock": "5H 6S 3C"}, True),  # No draw shows the cards that could go up.
        ({"stock": "3D 3H 5H"}, False),
        ({"stock": "3D 3H 8H"}, False),
        ({"stock": "3C", "waste": "3D 3H 5H 4C"}, False),  # It shows on the next pass.
        ({"reserve": "8H"}, False),
        ({"columns": ["9S", "9C", "KS", "5H"]}, False),
        ({"columns": ["9S 8H", "9C", "KS", "KC"]}, True),  # The 8 can only go to and fro.
        ({"columns": ["9S", "8H", "KS", "KC"]}, False),  # Joining them opens a gap.
        ({"columns": ["9H 8S", "9D", "KS", "KC"], "up": "HHHH"}, False),  # The 9 can be freed.
    ],
)
def test_a_dead_end_has_no_card_to_play_after_any_draws_and_column_moves(node, piles, dead):
    assert node("isDeadEnd", position(**piles)) is dead


def test_finishing_is_offered_only_after_a_look_through_the_stock(node):
    dead = position(stock="3D 3H 3C 2H 2C 2S")
    assert [node(STUCK, dead, ["d"] * draws) for draws in (1, 2, 9)] == [False, True, True]
    assert node(STUCK, board_after([]), ["d"] * 12) is False


def test_no_board_on_a_winning_line_is_a_dead_end(node):
    found = node(
        """(games) => games.flatMap(({ id, deck, moves }) => {
          let game = Game.fromDeck(deck);
          return moves.slice(0, -1).flatMap((move) =>
            isDeadEnd((game = game.play(move)).board) ? [[id, game.seq]] : []);
        })""",
        WINNABLE,
    )
    assert found == []
