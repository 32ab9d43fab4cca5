"""A review's reasons, each held to the solver and to a search of every legal move."""

from functools import reduce
from itertools import count, islice
from math import inf
from random import Random

import pytest
from msgspec.structs import replace

from canfield_race.engine.board import legal_moves, play
from canfield_race.engine.cards import builds_on
from canfield_race.engine.game import RACE_RULES
from canfield_race.engine.moves import DRAW, parse_transfer
from canfield_race.engine.variants import VARIANTS
from canfield_race.solver.bots import bot_run
from canfield_race.solver.reasons import reason
from canfield_race.solver.review import review
from canfield_race.solver.search import solve
from canfield_race.wire.room import Bot
from tests.games import WINS, played
from tests.solver.small_boards import small_board


def cards_of(board, move):
    """The card that a move takes, and the card that it puts it on or else its target."""
    if move == DRAW:
        return None, None
    source, target, cards = parse_transfer(move)
    piles = {"r": board.reserve, "w": board.waste, "f": ()} | dict(
        zip("0123", board.columns, strict=True)
    )
    return piles[source][-cards], (target, *piles[target])[-1]


def can_win_without(start, forbidden):
    waiting, seen = [start], set()
    while waiting:
        if (board := waiting.pop()).won:
            return True
        if (board := replace(board, columns=tuple(sorted(board.columns)))) not in seen:
            seen.add(board)
            waiting += [play(board, m) for m in legal_moves(board) if not forbidden(board, m)]
    return False


def what_every_win_does(start, why):
    card = why.cards[0]

    def plays_it_before_drawing(board, move):
        return board.waste == start.waste and cards_of(board, move)[0] == card

    def builds_on_it(board, move):
        return cards_of(board, move)[1] == card

    def uses_the_covered_card_first(board, move):
        taken, onto = cards_of(board, move)
        parent = why.cards[1]
        waits = card in sum(
            (c[:1] for c in board.columns), board.reserve + board.stock + board.waste
        )
        alone = ":" not in move and not VARIANTS[board.variant].splits_columns
        used = (onto == parent and taken != card) or (taken == parent and (onto == "f" or alone))
        return used and waits

    return {"passed_over": plays_it_before_drawing, "needed": builds_on_it}.get(
        why.kind, uses_the_covered_card_first
    )


def with_rival_twins(board, rng):
    """Twins seldom want one place by chance, so put one on the waste and one in the reserve."""
    loose = board.reserve + board.stock + board.waste
    for column in filter(None, board.columns):
        twins = [card for card in loose if builds_on(card, column[-1])]
        if len(twins) == 2 and board.reserve:
            reserve, stock, waste = (
                [card for card in pile if card not in twins]
                for pile in (board.reserve, board.stock, board.waste)
            )
            reserve.insert(rng.randint(0, len(reserve)), twins[0])
            waste.append(twins[1])
            return replace(board, reserve=tuple(reserve), stock=tuple(stock), waste=tuple(waste))
    return None


def boards(variant):
    rng = Random(f"reasons {variant}")
    endgames = (small_board(rng, variant, most_cards=22) for _ in count())
    # With a long reserve and no gap, more boards have a move that loses.
    tight = (board for board in endgames if len(board.reserve) > 3 and all(board.columns))
    yield from islice(tight, 250)
    yield from islice(filter(None, (with_rival_twins(board, rng) for board in tight)), 150)


def losing_moves(variant):
    for board in boards(variant):
        if (solution := solve(board, inf)).verdict == "winnable":
            for move in legal_moves(board):
                if solve(play(board, move), inf).verdict == "unwinnable":
                    yield board, move, solution.moves


def check_cards(board, move, line, why):
    """The reason names the losing move's cards, and the line does what it says."""
    card, *others = why.cards
    taken, onto = cards_of(board, move)
    assert card == (taken or board.waste[-1])
    shown = cards_of(reduce(play, line[: why.at], board), line[why.at])
    match why.kind, others:
        case "passed_over", []:
            assert shown[0] == card
        case "needed", [child]:
            assert (onto, shown) == ("f", (child, card))
        case "place_taken", [parent, twin]:
            assert (onto, shown) == (parent, (twin, parent))
        case "covered", [parent]:
            assert (onto, shown) == (parent, (parent, "f"))
        case _:
            assert (why.kind, move[0], line[why.at][0]) == ("shifted", "w", "w")
            assert [shown[0]] == others
            whole_stock = replace(play(board, move), variant="draw-one")
            assert solve(whole_stock, inf).verdict == "winnable"


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_reason_is_true_of_every_win(variant):
    kinds = set()
    for board, move, line in losing_moves(variant):
        if why := reason(board, move, line, inf):
            kinds.add(why.kind)
            check_cards(board, move, line, why)
            if why.kind != "shifted":
                assert not can_win_without(board, what_every_win_does(board, why)), (board, move)
    assert {"needed", "place_taken"} <= kinds


def test_reviews_of_whole_games_give_reasons():
    kinds = set()
    for deck, _ in WINS["standard"][:12]:
        moves = bot_run(deck, Bot(strength="novice"), "entropy").moves
        found = review(deck, RACE_RULES, moves, None, inf)
        if why := found.reason:
            kinds.add(why.kind)
            board, move = (
                played(moves[: found.last_winnable], deck).board,
                moves[found.last_winnable],
            )
            assert solve(play(board, move), inf).verdict == "unwinnable"
            check_cards(board, move, found.line, why)
    assert "shifted" in kinds
