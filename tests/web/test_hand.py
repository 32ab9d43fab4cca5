import pytest

from canfield_race.engine.board import legal_moves
from canfield_race.engine.game import Game
from tests.games import WINNABLE
from tests.web.boards import as_json, board

TAPS = """(board, spots) =>
  spots.reduce((intent, [pile, count]) => tap(board, intent, { pile, count }), {})"""
WASTE = ("w", 1)
CHOICE = board(up="SS", columns=["8H", "KC"], waste="7S", reserve="2D")


@pytest.mark.parametrize(
    ("position", "spot", "move"),
    [
        (board(up="S", columns=["8H"], waste="7S"), WASTE, "w0"),
        (board(up="SHC", columns=["7S"], waste="6H"), WASTE, "wf"),
        (board(up="SS", waste="7S", reserve="2D"), WASTE, "wf"),
        (board(up="S", columns=["2C"], reserve="9D"), ("r", 1), "r1"),
        (board(up="S", columns=["2C"], reserve="9D"), ("3", 0), "r3"),
        (board(up="S", columns=["KC QH", "AD"], reserve="9D"), ("0", 2), "01:2"),
    ],
)
def test_one_tap_makes_the_obvious_move(node, position, spot, move):
    assert node(TAPS, position, [spot]) == {"move": move}


def test_a_card_with_a_real_choice_waits_for_a_second_tap(node):
    assert node(TAPS, CHOICE, [WASTE]) == {"held": {"source": "w", "count": 1}}
    assert node(TAPS, CHOICE, [WASTE, ("0", 1)]) == {"move": "w0"}
    assert node(TAPS, CHOICE, [WASTE, WASTE]) == {"move": "wf"}


@pytest.mark.parametrize("columns", [["6H", "KC", "KS", "KH"], ["KC"]])
def test_a_base_card_that_could_stay_down_is_not_sent_up_unasked(node, columns):
    position = board(up="H", columns=columns, reserve="5S")
    assert node(TAPS, position, [("r", 1)]) == {"held": {"source": "r", "count": 1}}


@pytest.mark.parametrize(("other", "move"), [(("d", 0), "d"), (("r", 1), "r2")])
def test_turning_to_another_pile_first_reminds_the_player_of_the_choice(node, other, move):
    held = {"source": "w", "count": 1}
    assert node(TAPS, CHOICE, [WASTE, other]) == {"held": held, "reminded": True}
    assert node(TAPS, CHOICE, [WASTE, other, ("0", 1)]) == {"move": "w0"}
    assert node(TAPS, CHOICE, [WASTE, other, other]) == {"move": move}


def test_a_tap_on_a_card_that_cannot_move_offers_the_part_of_its_column_that_can(node):
    position = board(up="S", columns=["KC QH", "AD"], reserve="9D")
    assert node(TAPS, position, [("0", 1)]) == {"held": {"source": "0", "count": 2}}


def test_two_taps_reach_every_legal_move(node):
    boards = []
    for solved in WINNABLE[:4]:
        game = Game.deal(tuple(solved["deck"]))
        boards += [(game := game.play(move)).board for move in solved["moves"][:-1]]

    reached = node(
        """(boards) => boards.map((board) => {
          const spots = [{ pile: "d", count: 0 }, { pile: "f", count: 0 }];
          for (const pile of SOURCES) {
            const most = isColumn(pile) ? cardsIn(board, pile).length : 1;
            for (let count = 0; count <= most; count++) spots.push({ pile, count });
          }
          return spots.map((spot) => tap(board, {}, spot)).flatMap((first) =>
            first.move ?? spots.map((spot) => tap(board, first, spot).move));
        })""",
        [as_json(position) for position in boards],
    )

    for position, moves in zip(boards, reached, strict=True):
        assert set(legal_moves(position)) <= set(moves)


def test_keys_take_as_many_cards_as_the_target_needs(node):
    keys = "(board, piles) => piles.reduce((intent, pile) => press(board, intent, pile), {})"
    position = board(up="S", columns=["KC QH JS", "KS"], reserve="9D")
    assert node(keys, position, ["0", "1"]) == {"move": "01:2"}


def test_putting_a_held_card_back_is_no_move(node):
    assert node(TAPS, CHOICE, [WASTE, ("1", 0)]) == {}
    assert node(TAPS, CHOICE, [WASTE, ("0", 0)]) == {"move": "w0"}
    assert node(TAPS, CHOICE, [WASTE, ("1", 1)]) == {"move": "w1"}
    twice = "(board) => press(board, press(board, {}, '1'), '1')"
    assert node(twice, CHOICE) == {}
    dropped_at_home = """(board) => {
      const layout = layOutTable({ width: 360, height: 560 }, false);
      const inside = (column) => ({ x: layout.columns[column].x + 15, y: 200 });
      return dropTarget(board, layout, { source: "1", count: 1 }, inside(1), inside(0));
    }"""
    assert node(dropped_at_home, CHOICE) is None


def test_a_drop_that_just_misses_goes_to_the_legal_column(node):
    near, far = node(
        """(board) => {
          const layout = layOutTable({ width: 360, height: 560 }, false);
          return [1, 3].map((column) => {
            const point = { x: layout.columns[column].x + 15, y: 400 };
            return dropTarget(board, layout, { source: "w", count: 1 }, point, point);
          });
        }""",
        CHOICE,
    )
    assert (near, far) == ("0", "3")


@pytest.mark.parametrize("inherited", [[], ["d"]])
def test_a_restart_is_spoken_with_the_board_that_it_leaves(node, inherited):
    spoken = """(board, inherited) => {
      const rules = { undo: "limited", restart: true, variant: "standard" };
      const before = Game.deal(board, rules).play("d").play("d");
      const after = ["s", ...inherited].reduce((game, move) => game.play(move), before);
      return [describeMove(after, before), describeBoard(after.board)];
    }"""
    said, described = node(spoken, board(columns=["8H"], waste="7S", reserve="2D"), inherited)
    assert said == f"Restarted. {described}"
