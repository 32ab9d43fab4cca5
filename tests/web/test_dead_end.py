"""The table's proof of a dead end, held to a search that tries every legal move."""

from collections import Counter
from itertools import count, islice
from random import Random

import pytest
from msgspec.structs import replace

from canfield_race.engine.board import lay_out, legal_moves, play
from canfield_race.engine.cards import SUITS, rank_above
from canfield_race.engine.deals import shuffle
from canfield_race.engine.variants import VARIANTS
from tests.solver.small_boards import small_board
from tests.web.boards import as_json, board

FINISH = """(search) => {
  for (;;) { const { done, value } = search.next(); if (done) return value; }
}"""
WAYS_ON = f"(cases) => cases.map(([board, best]) => ({FINISH})(hasWayOn(board, best)))"
DEAD_END = f"""(board, moves, rules) =>
  ({FINISH})(findDeadEnd(Game.deal(board, rules ?? undefined).replay(moves.split(" ")).game))"""
COLUMNS = ["9S", "9C", "KS", "KC"]


def position(**piles):
    piles = {"up": "S", "columns": COLUMNS, "reserve": "4D 2D", "stock": "3D 3H 3C"} | piles
    return board(**piles)


@pytest.mark.parametrize(
    ("piles", "way_on"),
    [
        ({}, False),
        ({"stock": "5H 6S 3C"}, False),  # No draw shows the cards that could go up.
        ({"stock": "5H 6S 3C", "variant": "draw-one"}, True),
        ({"stock": "3D 3H 8H"}, False),  # The 8 can be played, but that leads nowhere.
        ({"stock": "3D 5H 8H"}, True),  # Here it frees the 5.
        ({"stock": "3C", "waste": "3D 3H 5H 4C"}, True),  # It shows on the next pass.
        ({"reserve": "4D 8H"}, True),
        ({"reserve": "8H"}, False),  # The last reserve card has none under it.
        ({"columns": ["9S 8H", "9C", "KS", "KC"]}, False),  # The 8 can only go to and fro.
        ({"columns": ["9S", "8H", "KS", "KC"]}, True),  # Joining them opens a gap.
        ({"columns": ["9H 8S 7D", "9D", "KS", "KC"], "up": "HHHH"}, True),  # The 9 can be freed.
        ({"columns": ["9H 8S 7D", "9D", "KS", "KC"], "up": "HHHH", "variant": "classic"}, False),
    ],
)
def test_a_way_on_sends_a_card_up_or_uncovers_one(node, piles, way_on):
    start = position(**piles)
    assert node(WAYS_ON, [[start, sum(start["foundations"].values())]]) == [way_on]


def has_way_on(start, best):
    waiting, seen = [start], {start}
    while waiting:
        board = waiting.pop()
        if board.cards > best or 0 < len(board.reserve) < len(start.reserve):
            return True
        unseen = [after for move in legal_moves(board) if (after := play(board, move)) not in seen]
        seen.update(unseen)
        waiting += sorted(unseen, key=lambda after: (after.cards, -len(after.reserve)))
    return False


def endgame(rng, variant):
    """After an undo or a restart, the score is higher than the board's count."""
    found = small_board(rng, variant, most_cards=16)
    if found.reserve and rng.random() < 0.5:
        found = with_next_cards_buried(found)
    return found, min(found.cards + rng.choice([0, 0, 0, 1, 4]), 51)


def with_next_cards_buried(found):
    """Drawing one card at a time, a dead end needs the foundations' next cards in the reserve."""
    due = {
        rank_above(found.base, up) + suit for suit, up in zip(SUITS, found.foundations, strict=True)
    }
    buried = tuple(card for card in found.stock + found.waste if card in due)
    stock, waste = (tuple(c for c in pile if c not in due) for pile in (found.stock, found.waste))
    return replace(found, reserve=buried + found.reserve, stock=stock, waste=waste)


def needs_thought(found):
    return not any(move[0] == "r" or move[1:] == "f" for move in legal_moves(found))


def careless_game(rng, variant):
    """A whole deal, played at random until little is left to do."""
    found = lay_out(shuffle(str(rng.random())), variant)
    for _ in range(rng.randrange(60, 200)):
        if moves := list(legal_moves(found)):
            found = play(found, rng.choice(moves))
    return found, found.cards


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_dead_end_is_found_exactly_where_an_exhaustive_search_finds_one(node, variant):
    rng = Random(variant)
    endgames = (endgame(rng, variant) for _ in count())
    cases = list(islice((case for case in endgames if needs_thought(case[0])), 150))
    cases += [careless_game(rng, variant) for _ in range(10)]
    expected = [has_way_on(*case) for case in cases]
    assert min(Counter(expected)[True], Counter(expected)[False]) >= 20
    assert node(WAYS_ON, [(as_json(found), best) for found, best in cases]) == expected


def test_nothing_is_said_until_the_player_has_seen_the_whole_stock(node):
    dead = position(stock="3D 3H 3C 2H 2C 2S")
    assert node(DEAD_END, dead, "d") is None
    for moves in ("d d", "d d d d", "d d u u"):
        assert node(DEAD_END, dead, moves) == {"undos": 0, "restartHelps": False}


def test_nothing_is_said_while_the_reserve_card_is_unknown(node):
    assert node(DEAD_END, position(reserve="4D 2D 8H"), "d r0") is None


def test_undo_is_offered_as_far_as_the_latest_way_on(node):
    # The 8 of hearts takes the only place that the reserve's 8 of diamonds had.
    start = position(columns=["9S", "2C", "KS", "KC"], reserve="4D 8D", stock="3D 3H 8H")
    assert node(DEAD_END, start, "d") is None
    assert node(DEAD_END, start, "d w0 d d") == {"undos": 3, "restartHelps": True}


def test_sending_the_same_card_up_again_is_no_way_on(node):
    start = position(stock="3D 3H 5H")
    assert node(DEAD_END, start, "d") is None
    assert node(DEAD_END, start, "d wf u") == {"undos": 0, "restartHelps": False}


def test_the_last_pass_of_rainfall_can_be_a_dead_end(node):
    start = position(stock="5H 3C", variant="rainfall") | {"passes_left": 0}
    assert node(DEAD_END, start, "d d") == {"undos": 1, "restartHelps": True}
