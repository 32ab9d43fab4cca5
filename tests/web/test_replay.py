"""A replay's timeline is held to the server's standings."""

import random
from itertools import pairwise

import pytest

from canfield_race.engine.board import legal_moves
from canfield_race.engine.game import Game, Rules
from canfield_race.engine.moves import Script
from canfield_race.room.round import standings
from canfield_race.room.run import Run
from tests.games import DECK, WINNING_LINE
from tests.web.boards import as_json

DEALT = Game.deal(DECK, Rules(undo="unlimited", restart=True))
LINE = 'new Line(Game.fromDeck(deck, { undo: "unlimited", restart: true }), moves, times)'


def wandering(rng, length):
    """A script with undo, restarts, and moves that were stored together."""
    game, times = DEALT, [0]
    for _ in range(length):
        move = rng.choices([rng.choice(list(legal_moves(game.board))), "u", "s"], [90, 9, 1])[0]
        game, _ = game.replay([move])
    for _ in game.moves:
        times.append(times[-1] + rng.choice([0, 0, 30, 700]))
    return Script(game.moves, tuple(times[1:]))


def test_standings_at_any_moment_are_those_that_the_server_had(node):
    rng = random.Random(4)
    win = Script(WINNING_LINE, tuple(range(0, 300 * len(WINNING_LINE), 300)))
    scripts = [*(wandering(rng, length) for length in (0, 40, 300, 300)), win, win]
    runs = [
        Run(f"p{i}", f"Racer {i}", "bot", DEALT, script=script, mark=9 - i)
        for i, script in enumerate(scripts)
    ]
    moments = [ms + 0.5 for ms in range(0, 70_000, 1700)]

    def by_the_server(ms):
        places = standings(run.follow_script(ms) for run in runs)
        return {place.player: place.model_dump() for place in places}

    record = {
        "deck": DECK,
        "rules": {"undo": "unlimited", "restart": True},
        "standings": list(by_the_server(moments[-1]).values()),
        "runs": [
            {
                "player": run.player,
                "name": run.name,
                "kind": run.kind,
                "strength": None,
                "program": False,
                **run.script._asdict(),
            }
            for run in runs
        ],
    }
    replayed = node(
        "(record, moments) => moments.map((ms) =>"
        " new Timeline(record).standings((run) => run.line.seqAt(ms)))",
        record,
        moments,
    )
    for ms, places in zip(moments, replayed, strict=True):
        assert {place["player"]: place for place in places} == by_the_server(ms)
        assert all(a["rank"] <= b["rank"] for a, b in pairwise(places))


def test_any_position_of_a_long_run_can_be_reached_in_any_order(node):
    moves, times = wandering(random.Random(5), 2000)
    seqs = [len(moves), 0, 31, 32, 33, 1024, 7]
    boards = node(
        f"(deck, moves, times, seqs) => {{ const line = {LINE};"
        " return seqs.map((seq) => line.gameAfter(seq).board) }",
        *(DECK, moves, times, seqs),
    )
    assert boards == [as_json(DEALT.replay(moves[:seq])[0].board) for seq in seqs]


def test_stepping_stops_at_every_move_even_among_those_stored_together(node):
    times = [0, 0, 500, 500, 500, 3_600_000, 3_600_000]
    seqs = node(
        f"""(deck, moves, times) => {{
          const [line, seqs] = [{LINE}, []];
          let ms = 0;
          for (const step of [nextMoment, previousMoment]) {{
            for (const _ of moves) seqs.push(line.seqAt((ms = step([line], ms))));
          }}
          return seqs;
        }}""",
        *(DECK, WINNING_LINE[:7], times),
    )
    assert seqs == [1, 2, 3, 4, 5, 6, 7, 6, 5, 4, 3, 2, 1, 0]


def test_each_move_is_shown_at_its_stored_time(node):
    times = [900, 900, 900, 9000, 9000, 9000]
    moments = node(f"(deck, moves, times) => {LINE}.moments", DECK, ["d"] * 6, times)
    assert moments == pytest.approx(times, abs=0.001)


def test_runs_differ_where_one_plays_otherwise_or_stops(node):
    pairs = [("d d rf", "d wf"), ("d", "rf"), ("d d", "d d rf"), ("d rf", "d rf"), ("", "")]
    split = [[moves.split() for moves in pair] for pair in pairs]
    found = node("(pairs) => pairs.map((pair) => firstDifference(...pair))", split)
    assert found == [1, 0, 2, None, None]


@pytest.mark.parametrize(
    ("finding", "last_winnable", "exact", "says"),
    [
        ("lost", 2, True, "after move 2 of 3 Then Ada sent 5♣\ufe0e to its foundation, and no"),
        ("lost", 0, False, "before the first move"),
        ("lost", 2, False, "it may have lasted longer"),
        ("lost", 2, True, "can't name a reason"),
        ("lost", 2, False, "can't name a reason"),
        ("unknown", 2, False, "doesn't know whether the last position could be won"),
        ("unknown", None, False, "The solver doesn't know"),
        ("never_winnable", None, True, "no win to find"),
        ("stopped_winnable", 3, True, "stopped while it could still be won"),
    ],
)
def test_a_review_claims_only_what_the_solver_proved(node, finding, last_winnable, exact, says):
    review = {"finding": finding, "last_winnable": last_winnable, "exact": exact}
    review["line"] = [] if last_winnable is None else WINNING_LINE[last_winnable:]
    words = node(
        f"(deck, moves, times, review) => explain(review, 'Ada', {LINE})",
        *(DECK, WINNING_LINE[:3], [1, 2, 3], review),
    )
    assert says in " ".join([words["headline"], *words["details"]])


def test_the_charts_labels_keep_apart_and_inside(node):
    assert node("spread", [10, 12, 60, 99, 100], 15, 100) == [10, 25, 60, 85, 100]


def test_the_charts_ticks_are_round_times(node):
    assert node("timeTicks", 170_000, 4) == [0, 60_000, 120_000]
