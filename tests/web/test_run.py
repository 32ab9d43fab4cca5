"""How the page squares its own moves with the server's."""

import pytest

from tests.games import DECK
from tests.web.boards import stacked

RESUME = """(deck, stored, ours) => {
  const game = Game.fromDeck(deck).replay(stored).game;
  let run = reconcile({ deckHash: "hash", round: 1 }, game, ours);
  const frames = [];
  const drain = () => {
    for (let next; (next = nextFrame(run)); run = next[1]) frames.push(next[0]);
  };
  drain();
  frames.push("ack");
  run = acknowledge(run, run.sent, []);
  drain();
  return { moves: run.game.moves, frames };
}"""


def test_unstored_moves_go_in_frames_of_64_and_finish_waits_for_their_ack(node):
    run = node(RESUME, DECK, ["d"] * 2, {"moves": ["d"] * 70, "finish": True})
    assert run["frames"] == [
        {"type": "moves", "round": 1, "seq": 2, "moves": ["d"] * 64},
        {"type": "moves", "round": 1, "seq": 66, "moves": ["d"] * 4},
        "ack",
        {"type": "finish", "round": 1},
    ]


@pytest.mark.parametrize("ours", [["d"], ["d", "d", "d", "d"]])
def test_the_stored_run_wins_if_another_tab_took_it_elsewhere(node, ours):
    stored = ["d", "u", "d"]
    run = node(RESUME, DECK, stored, {"moves": ours, "finish": True})
    assert run == {"moves": stored, "frames": ["ack"]}


def test_an_unstored_move_fills_its_gap_at_once_and_its_ack_brings_the_next_card(node):
    before, after = node(
        """(deck) => {
          const rules = { undo: "limited", restart: false, variant: "classic" };
          const stored = Game.deal(layOut(deck, "classic"), rules);
          const run = reconcile({ deckHash: "hash", round: 1 }, stored, { moves: ["0f", "d"] });
          return [run, acknowledge(run, 1, [deck[12], deck[11]])].map(({ game }) => [
            game.board.columns[0], game.board.reserve_top, game.play("u").canUndo,
          ]);
        }""",
        stacked(reserve="6C 9H", columns="5H"),
    )
    assert (before, after) == ([["6C"], None, False], [["6C"], "9H", False])
