"""Random endgames, and a search of them that knows only the engine's rules."""

from msgspec.structs import replace

from canfield_race.engine.board import Board, legal_moves, play
from canfield_race.engine.cards import RANKS, SUITS, builds_on, rank_above
from canfield_race.engine.variants import VARIANTS


def small_board(rng, variant="standard", most_cards=14):
    """Uneven foundations, so that columns wrap round and base cards can be parents."""
    base = rng.choice(RANKS)
    heights = [13] * 4
    weights = [rng.random() ** 2 for _ in SUITS]
    for _ in range(rng.randint(6, most_cards)):
        [suit] = rng.choices(range(4), weights)
        heights[suit] = max(heights[suit] - 1, 0)
    cards = [
        rank_above(base, height) + suit
        for suit, reached in zip(SUITS, heights, strict=True)
        for height in range(reached, 13)
    ]
    rng.shuffle(cards)
    reserve = tuple(cards.pop() for _ in range(rng.choice([0, rng.randint(1, len(cards) - 3)])))
    columns = tuple(_column(rng, cards) for _ in range(4))
    cut = rng.randint(0, len(cards))
    stock, waste, passes = tuple(cards[cut:]), tuple(cards[:cut]), VARIANTS[variant].passes
    passes_left = passes and rng.choice([0, 0, *range(passes)])
    board = Board(base, tuple(heights), columns, reserve, stock, waste, variant, passes_left)
    while VARIANTS[variant].fills_gaps and board.reserve and () in board.columns:
        board = play(board, f"r{board.columns.index(())}")
    return board


def _column(rng, cards):
    if not cards or rng.random() < 0.05:
        return ()
    column = [cards.pop()]
    while (fits := [card for card in cards if builds_on(card, column[-1])]) and rng.random() < 0.6:
        cards.remove(fits[0])
        column.append(fits[0])
    return tuple(column)


def can_win(board):
    """Try every legal move. Only the order of the columns is ignored."""
    stack, seen = [board], set()
    while stack:
        board = stack.pop()
        if board.won:
            return True
        board = replace(board, columns=tuple(sorted(board.columns)))
        if board not in seen:
            seen.add(board)
            following = [play(board, move) for move in legal_moves(board)]
            stack += sorted(following, key=lambda after: after.cards)
    return False
