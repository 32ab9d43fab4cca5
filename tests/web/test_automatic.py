import pytest

from canfield_race.engine.cards import RANKS, rank_above
from canfield_race.engine.game import Game
from tests.games import WINNABLE
from tests.web.boards import as_json, board

BOTH = {"fillGaps": True, "sendSafeCards": True}
CONVENIENT = """(board, options, moves = []) =>
  convenientMove(Game.deal(board).replay(moves).game, options)"""


def test_a_card_is_safe_once_no_other_can_need_it_whatever_the_base(node):
    def cases(base):
        first, second, third = (rank_above(base, steps) + "S" for steps in range(3))
        return [
            (board(base, "H"), first),  # The red cards of the last rank may need it.
            (board(base, "H" * 13 + "D" * 13), first),
            (board(base, "SH"), second),  # The diamond may be wanted in a column.
            (board(base, "SHD"), second),
            (board(base, "SSHHD"), third),  # The diamond may have to hold the club.
            (board(base, "SSHHDC"), third),
        ]

    safe = "(bases) => bases.map((cases) => cases.map((given) => isSafe(...given)))"
    assert node(safe, [cases(base) for base in RANKS]) == [[False, True] * 3] * 13


@pytest.mark.parametrize(
    ("position", "options", "move"),
    [
        (board(up="SHC", columns=["6H"], reserve="9C"), BOTH, "0f"),
        (board(up="SHC", columns=["6H"], reserve="9C"), {"fillGaps": True}, "r1"),
        (board(up="SHC", columns=["6H"], reserve="9C"), {}, None),
        (board(up="SHC", reserve="6H"), BOTH, "rf"),
        (board(up="SHC", waste="6H"), BOTH, None),
        (board(up="SS", columns=["7S"]), BOTH, None),
    ],
)
def test_conveniences_do_what_is_asked_and_never_take_a_waste_card(node, position, options, move):
    assert node(CONVENIENT, position, options) == move


def test_conveniences_leave_an_undo_alone(node):
    assert node(CONVENIENT, board(up="SHC", columns=["6H"]), BOTH, ["0f", "u"]) is None


def test_every_automatic_finish_reaches_52_in_the_python_engine(node):
    games = []
    for solved in WINNABLE:
        game = Game.deal(tuple(solved["deck"]))
        games += [game := game.play(move) for move in solved["moves"][:-1]]

    finishes = node("(boards) => boards.map(automaticFinish)", [as_json(g.board) for g in games])

    offered = [(game, moves) for game, moves in zip(games, finishes, strict=True) if moves]
    assert len(offered) >= len(WINNABLE)
    assert any("d" in moves for _, moves in offered)
    for game, moves in offered:
        end, illegal = game.replay(moves)
        assert (end.board.cards, illegal) == (52, None)


def test_an_empty_reserve_and_stock_are_not_enough_for_an_automatic_finish(node):
    # With base 5 a column may wrap past the base: the 5 of spades lies under the 4 of hearts.
    blocked = board(
        up="H" * 11 + "D" * 13 + "C" * 13,
        columns=["5S 4H 3S", "4S 3H 2S"],
        waste="AS KS QS JS TS 9S 8S 7S 6S",
    )
    assert node("automaticFinish", blocked) is None
