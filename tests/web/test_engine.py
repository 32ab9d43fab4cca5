"""The browser's twin is held to the Python engine."""

import random
from dataclasses import asdict

import pytest

from canfield_race.engine.board import lay_out, legal_moves
from canfield_race.engine.deals import shuffle
from canfield_race.engine.game import Game, Rules
from canfield_race.engine.moves import IllegalMove
from canfield_race.engine.variants import VARIANTS
from tests.games import DECK, WINS
from tests.web.boards import as_json, stacked

NONSENSE = ("", "x", "D", "fr", "rw", "0f:0", "01:01", "01:100", "rf\n", " d", "4f", "01:")
CODES = {
    *("bad_notation", "same_pile", "no_card", "one_card", "empty_stock", "foundation_order"),
    *("column_order", "no_undo", "game_won"),
}
VARIANT_CODES = {
    "standard": {"gap_needs_reserve"},
    "draw-one": {"gap_needs_reserve"},
    "classic": {"part_of_column"},
    "rainfall": {"part_of_column", "no_passes"},
}

# Like a racer, it learns each reserve card from an ack after the move that uncovers it.
RACER = """(runs, rules) => runs.map(({ opening, moves, acks }) => {
  let game = Game.deal(opening, rules);
  return moves.map((move, i) => {
    const next = game.play(move);
    if (next instanceof IllegalMove) return [next.fault.split(".")[0], whyIllegal(next)];
    game = next.knowing(acks[i]);
    const { board, best, uncovered, won, canUndo } = game;
    return { board, best, uncovered, won, canUndo, seq: game.moves.length };
  });
})"""


def any_move(rng):
    if rng.random() < 0.2:
        return rng.choice((*NONSENSE, *"uuuuuuuudddds"))
    count = rng.choice(("", "", "", ":1", ":2", ":3", ":12"))
    return rng.choice("rw0123") + rng.choice("f0123") + count


def wander(rng, game, steps):
    """Moves from a game on, about half of them legal."""
    for _ in range(steps):
        legal = list(legal_moves(game.board)) if rng.random() < 0.5 else None
        move = rng.choice(legal) if legal else any_move(rng)
        game, _ = game.replay([move])
        yield move


def judge(deck, rules, moves):
    """What the twin is given, and what it must answer."""
    game, acks, expected = Game.deal(deck, rules), [], []
    for move in moves:
        try:
            game = game.play(move)
        except IllegalMove as illegal:
            expected.append([illegal.code, illegal.reason])
        else:
            expected.append(
                {
                    "board": as_json(game.board),
                    "best": game.best,
                    "uncovered": list(game.uncovered),
                    "won": game.board.won,
                    "canUndo": game.replay("u")[1] is None,
                    "seq": len(game.moves),
                }
            )
        acks.append(game.uncovered)
    return {
        "opening": as_json(lay_out(deck, rules.variant)),
        "moves": moves,
        "acks": acks,
    }, expected


@pytest.mark.parametrize(
    "rules",
    [
        *(Rules("limited", False, variant) for variant in VARIANTS),
        *(Rules("unlimited", True, variant) for variant in VARIANTS),
        Rules("limited", True),
        Rules("unlimited", False),
    ],
    ids=lambda rules: f"{rules.variant} {rules.undo} {rules.restart}",
)
def test_the_twin_gives_the_same_boards_codes_and_reasons(node, rules):
    rng, standard = random.Random(str(rules)), rules.variant == "standard"
    starts = [(shuffle(f"twin {rules} {n}"), ["u"]) for n in range(10 if standard else 3)]
    shorts = (0, 4, 30, 70, 100) if standard else (0, 30, 70)
    starts.append((DECK, ["d"] * 104))
    # Random play seldom empties the reserve or the stock, so also branch off winning lines.
    for deck, line in WINS[rules.variant][:8]:
        starts += [(deck, line[: -short or None]) for short in shorts]
        starts.append((deck, [*line[:-1], "d"]))
    judged = []
    for deck, line in starts:
        game, _ = Game.deal(deck, rules).replay(line)
        judged.append(
            judge(deck, rules, [*line, *wander(rng, game, 10 if game.board.won else 200)])
        )

    answers = node(RACER, [run for run, _ in judged], asdict(rules))

    for (run, expected), answer in zip(judged, answers, strict=True):
        for seq, (theirs, ours) in enumerate(zip(answer, expected, strict=True)):
            assert theirs == ours, run["moves"][: seq + 1]
    refused = {step[0] for _, expected in judged for step in expected if isinstance(step, list)}
    assert refused == CODES | VARIANT_CODES[rules.variant] | (
        set() if rules.restart else {"no_restart"}
    )


def test_only_the_unknown_reserve_card_waits_for_the_server(node):
    top, code, drawn, told = node(
        """(deck) => {
          const { game } = Game.deal(layOut(deck)).replay(["3f", "r3"]);
          const drawn = game.play("d");
          const told = drawn.knowing([deck[12], deck[11]]).board.reserve_top;
          return [game.board.reserve_top, game.play("rf").fault, drawn.board.waste.length, told];
        }""",
        DECK,
    )
    assert (top, code, drawn, told) == (None, "card_unknown", 3, DECK[11])


@pytest.mark.parametrize("back", [["u"], ["s", "3f"]])
def test_a_reserve_card_stays_known_even_if_its_ack_comes_after_going_back(node, back):
    top = node(
        """(deck, back) => Game.deal(layOut(deck), { undo: "unlimited", restart: true })
          .replay(["3f", "r3", ...back]).game.knowing([deck[12], deck[11]])
          .play("r3").board.reserve_top""",
        DECK,
        back,
    )
    assert top == DECK[11]


def test_a_gap_that_fills_itself_waits_only_for_a_card_that_is_unknown(node):
    deck = stacked(reserve="6C 9H", columns="5H 5S KD QC")
    filled, top, code, legal, told = node(
        """(deck) => {
          const game = Game.deal(layOut(deck, "classic")).play("0f");
          const { columns, reserve_top } = game.board;
          const told = game.knowing([deck[12], deck[11]]).play("1f").board.columns[1];
          return [columns[0], reserve_top, game.play("1f").fault, isLegal(game.board, "1f"), told];
        }""",
        deck,
    )
    assert (filled, top, code, legal, told) == (["6C"], None, "card_unknown", True, ["9H"])


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_replay_that_knows_the_deck_wins_with_no_help(node, variant):
    wins = """(games, rules) =>
      games.map(([deck, moves]) => Game.fromDeck(deck, rules).replay(moves).game.best)"""
    assert node(wins, WINS[variant], asdict(Rules(variant=variant))) == [52] * len(WINS[variant])


def test_games_that_part_keep_their_own_moves_in_whatever_order_they_are_read(node):
    lists = node(
        """(deck) => {
          const trunk = Game.fromDeck(deck).replay("dd").game;
          const [back, on] = [trunk.play("u"), trunk.replay("d".repeat(9998)).game];
          return [on.moves.length, on.seq, trunk.moves, back.moves, back.play("d").moves];
        }""",
        DECK,
    )
    assert lists == [10_000, 10_000, list("dd"), list("ddu"), list("ddud")]
