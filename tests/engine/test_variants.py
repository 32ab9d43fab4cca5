import pytest

from canfield_race.engine.board import lay_out, legal_moves, play
from canfield_race.engine.errors import Invalid
from canfield_race.engine.game import Game, Rules
from canfield_race.engine.variants import VARIANTS, Variant, parse_variant
from tests.engine.test_board import board, refusal
from tests.games import DECK, WINS, played

FILLING = pytest.mark.parametrize("variant", ["classic", "rainfall"])


def test_the_variants_mean_what_stored_records_need_them_to():
    assert dict(VARIANTS) == {
        "standard": Variant(draw=3, passes=None, splits_columns=True, fills_gaps=False),
        "draw-one": Variant(draw=1, passes=None, splits_columns=True, fills_gaps=False),
        "classic": Variant(draw=3, passes=None, splits_columns=False, fills_gaps=True),
        "rainfall": Variant(draw=1, passes=3, splits_columns=False, fills_gaps=True),
    }


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_winning_line_wins_in_its_own_variant_and_in_no_other(variant):
    for deck, line in WINS[variant]:
        won = [
            name for name in VARIANTS if Game.deal(deck, Rules(variant=name)).replay(line)[0].won
        ]
        assert won == [variant]


@pytest.mark.parametrize(("variant", "drawn"), [("draw-one", 1), ("classic", 3), ("rainfall", 1)])
def test_a_click_turns_the_variants_number_of_cards(variant, drawn):
    opening = lay_out(DECK, variant)
    assert (opening.waste, play(opening, "d").waste) == ((), opening.stock[:drawn])


def test_rainfall_allows_three_passes_and_undo_gives_one_back():
    rules, one_pass = Rules(variant="rainfall", restart=True), "d" * 35
    game, illegal = Game.deal(DECK, rules).replay(one_pass * 3)
    assert (game.seq, illegal.code, game.board.passes_left) == (104, "no_passes", 0)
    assert played(one_pass, rules=rules).board.passes_left == 1
    assert played(one_pass + "u", rules=rules).board.passes_left == 2
    assert game.play("s").board == lay_out(DECK, "rainfall")


@FILLING
def test_only_one_card_or_a_whole_column_moves(variant):
    position = board("TS 9H 8C 7D", "9D", "JH", "8S", variant=variant)
    assert refusal(position, "01:2").code == "part_of_column"
    assert {"03", "02:4"} <= set(legal_moves(position))


@FILLING
@pytest.mark.parametrize("move", ["0f", "01"])
def test_a_gap_fills_itself_within_the_move_that_made_it(variant, move):
    after = play(board("8S", "9D", "2H", "2D", reserve="2C 3C", variant=variant), move)
    assert (after.columns[0], after.reserve) == (("3C",), ("2C",))


@FILLING
def test_with_no_reserve_a_gap_stays_and_takes_anything_that_may_move(variant):
    position = play(board("8S", "9D 8C 7C", waste="4H", variant=variant), "0f")
    assert {move for move in legal_moves(position) if move[1:2] == "0"} == {"w0", "10", "10:3"}


@FILLING
def test_a_move_whose_gap_filled_itself_uncovers_a_card_and_is_final_in_a_race(variant):
    game = played(["d", "3f"], rules=Rules(variant=variant))
    assert game.uncovered == (DECK[12], DECK[11])
    assert game.replay("u")[1].params == {"case": "reserve"}
    practice = played(["3f", "u"], rules=Rules("unlimited", variant=variant))
    assert (practice.board, practice.uncovered) == (lay_out(DECK, variant), game.uncovered)


@pytest.mark.parametrize("typed", ["draw-one", " Draw One\n", "DRAW_ONE"])
def test_a_name_is_read_as_people_type_it(typed):
    assert parse_variant(typed) == "draw-one"


def test_an_unknown_variant_is_refused_by_name():
    with pytest.raises(Invalid, match="'storehouse' is not a variant; choose standard, draw-one"):
        parse_variant("storehouse")
