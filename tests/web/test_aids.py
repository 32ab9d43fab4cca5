"""The table's aids, held to the solver."""

from functools import cache
from itertools import accumulate
from math import inf
from random import Random

import pytest

from canfield_race.engine.board import lay_out, legal_moves, play
from canfield_race.engine.deals import shuffle
from canfield_race.engine.variants import VARIANTS
from canfield_race.solver.search import solve
from tests.games import WINS
from tests.solver.small_boards import small_board
from tests.web.boards import as_json

# Sending the first two ranks up at once loses each of these deals.
SEEDS = ("t213", "t240", "t298", "t320")

# Each move that the table makes by itself. Where a tap picks one of a card's places, the moves
# that it passed over come too.
AIDS = """(boards) => boards.map((board) => {
  const game = Game.deal(board);
  const unasked = ["fillGaps", "sendSafeCards"].map((on) => convenientMove(game, { [on]: true }));
  const taps = SOURCES.flatMap((source) => cardsIn(board, source).flatMap((_, index) => {
    const grip = { source, count: index + 1 };
    // A whole column that goes to a gap is where it was, so that is no place to pass over.
    const stays = (target) => isColumn(source) && grip.count === cardsIn(board, source).length &&
      isColumn(target) && !cardsIn(board, target).length;
    const places = targetsOf(board, grip).filter((target) => !stays(target))
      .map((target) => notation({ ...grip, target }));
    const { move } = tap(board, {}, { pile: source, count: grip.count });
    return move && places.length > 1 ? [[move, places]] : [];
  }));
  return {
    unasked: unasked.filter(Boolean),
    taps,
    finish: automaticFinish(board),
  };
})"""

FOLLOW = """(cases) => cases.map(([board, move]) => {
  const lit = parseTransfer(move);
  const keys = (...piles) => piles.reduce((intent, pile) => press(board, intent, pile, lit), {});
  return [
    tap(board, {}, { pile: lit.source, count: lit.count }, lit),
    tap(board, {}, { pile: lit.target, count: 1 }, lit),
    keys(lit.source, lit.source),
    keys(lit.source, lit.target),
  ].map((intent) => intent.move);
})"""


@cache
def winnable(board):
    return solve(board, inf).verdict == "winnable"


@pytest.fixture(scope="module", params=VARIANTS)
def variant(request):
    return request.param


@pytest.fixture(scope="module")
def boards(variant):
    """Random endgames, and the boards on the way to winning some whole deals."""
    rng = Random("aids")
    standard = variant == "standard"
    found = [small_board(rng, variant, most_cards=24) for _ in range(1500 if standard else 900)]
    for deck in map(shuffle, SEEDS) if standard else [WINS[variant][0][0]]:
        opening = lay_out(deck, variant)
        line = solve(opening, inf).moves
        on_the_way = accumulate(line, play, initial=opening)
        found += [board for board, move in zip(on_the_way, line, strict=False) if move != "d"]
    return found


@pytest.fixture(scope="module")
def aids(node, boards):
    return list(zip(boards, node(AIDS, [as_json(board) for board in boards]), strict=True))


def test_no_move_that_an_option_makes_loses_a_win(aids, variant):
    made = [(board, move) for board, aid in aids for move in aid["unasked"] if winnable(board)]
    assert sum(move[1] == "f" for _, move in made) > 100
    gaps_filled = sum(move[1] != "f" for _, move in made)
    assert gaps_filled == 0 if VARIANTS[variant].fills_gaps else gaps_filled > 30
    assert [(board, move) for board, move in made if not winnable(play(board, move))] == []


def test_a_tap_never_picks_a_losing_place_over_a_winning_one(aids):
    picked = [(board, move, places) for board, aid in aids for move, places in aid["taps"]]
    assert len(picked) > 100
    for board, move, places in picked:
        if not winnable(play(board, move)):
            assert not any(winnable(play(board, other)) for other in places), (board, move)


def test_the_automatic_finish_always_wins(aids):
    offered = [(board, aid["finish"]) for board, aid in aids if aid["finish"]]
    assert len(offered) > 100
    for board, moves in offered:
        *_, end = accumulate(moves, play, initial=board)
        assert end.won


def test_any_hint_is_played_by_tapping_what_is_lit_or_by_its_keys(node, boards):
    cases = [(as_json(b), move) for b in boards[::3] for move in legal_moves(b) if move != "d"]
    assert len(cases) > 500
    assert node(FOLLOW, cases) == [[move] * 4 for _, move in cases]
