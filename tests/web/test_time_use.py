"""Where a run's time went: passes, plays passed by, pauses and splits."""

from itertools import accumulate, pairwise
from random import Random

from canfield_race.engine.board import legal_moves
from canfield_race.engine.deals import shuffle
from canfield_race.engine.game import Game, Rules
from canfield_race.engine.variants import VARIANTS
from tests.games import DECK, WINNING_LINE, line_to
from tests.web.boards import stacked

RUN = """({ deck, variant, moves, times, inherited }) => ({
  line: new Line(Game.fromDeck(deck, { undo: "unlimited", restart: true, variant }), moves, times),
  inherited,
})"""
STUDY = f"runs => runs.map({RUN}).map((r) => [passes(r), passedBy(r), pauses(r)])"
# The first draw shows the 5 of hearts, which can go up or onto the 6.
QUIET = stacked(reserve="KS", columns="6S 9H 9C 9D", stock="2C 3C 5H")
PASS = ["d"] * 13


def run(moves, deck=QUIET, variant="standard", inherited=0, times=None):
    """Each of the player's own moves takes a second, unless times are given."""
    times = times or [1000 * max(seq + 1 - inherited, 0) for seq in range(len(moves))]
    return {
        "deck": deck,
        "variant": variant,
        "moves": moves,
        "times": times,
        "inherited": inherited,
    }


def test_passes_follow_undo_restarts_and_inherited_moves(node):
    runs = [
        run([*PASS, "d", "w0"]),
        run([*PASS, "u", "u", "d", "d", "d", "w0", "u"]),
        run(["d", "w0", "s", "d"]),
        run([*PASS, *PASS, "d"], inherited=15),
        run(PASS),
        run(["d", "w0", "d", "s", "d", "w0", "u", "d"], inherited=2),
    ]
    found = [[(p["seq"], p["ms"], p["idle"]) for p in each[0]] for each in node(STUDY, runs)]
    assert found == [
        [(0, 13_000, True), (13, 2000, False)],
        [(0, 17_000, True), (17, 3000, True)],
        [(0, 3000, False), (3, 1000, True)],
        [(15, 11_000, True), (26, 1000, True)],
        [(0, 13_000, True)],
        [(2, 2000, True), (4, 4000, True)],
    ]


def test_a_play_is_passed_by_once_and_only_by_the_players_own_draw(node):
    runs = [
        run([*PASS, *PASS, "d", "w0"]),
        run(["d", "d"]),
        run(["d", "d", "u", "w0"]),
        run(["d", "d"], inherited=2),
    ]
    found = [[p for p in each[1] if p["seq"] == 1] for each in node(STUDY, runs)]
    missed = {"seq": 1, "move": "wf"}
    assert found == [
        [missed | {"ms": 27_000, "played": True}],
        [missed | {"ms": 1000, "played": False}],
        [],
        [],
    ]


def test_pauses_are_the_players_own_and_the_longest_comes_first(node):
    times = [9000, 13_000, 14_000, 21_000]
    [[*_, whole], [*_, resumed]] = node(
        STUDY, [run(PASS[:4], times=times, inherited=n) for n in (0, 1)]
    )
    assert whole == [{"seq": 0, "ms": 9000}, {"seq": 3, "ms": 7000}, {"seq": 1, "ms": 4000}]
    assert resumed == whole[1:]


def test_splits_skip_what_either_run_inherited(node):
    twelve, ten = line_to(12), len(line_to(10))
    whole, pairs = run(WINNING_LINE, DECK), []
    pairs += [(whole, run(twelve, DECK, inherited=n)) for n in (0, len(line_to(5)))]
    level, ahead = node(f"pairs => pairs.map((pair) => splits(...pair.map({RUN})))", pairs)
    assert [each["goal"] for each in level if each["goal"] != "reserve"] == [
        5,
        10,
        12,
        20,
        30,
        40,
        52,
    ]
    assert {"goal": 10, "own": ten, "rival": ten} in level
    assert level[-1] == {"goal": 52, "own": len(WINNING_LINE), "rival": None}
    games = accumulate(WINNING_LINE, Game.play, initial=Game.deal(DECK))
    cleared = next(game.seq for game in games if not game.board.reserve)
    assert [each["own"] for each in level if each["goal"] == "reserve"] == [cleared]
    assert ahead == [each for each in level if each["own"] > len(line_to(5))]


def test_in_every_variant_the_findings_agree_with_the_servers_engine(node):
    rng, runs, histories = Random(1), [], []
    for number, variant in enumerate(list(VARIANTS) * 3):
        deck = shuffle(str(number))
        games = [Game.deal(deck, Rules(undo="unlimited", restart=True, variant=variant))]
        for _ in range(200):
            legal = rng.choice([*legal_moves(games[-1].board), "d"])
            move = rng.choices([legal, "d", "u", "s"], [50, 40, 9, 1])[0]
            if (after := games[-1].replay([move])[0]).seq > games[-1].seq:
                games.append(after)
        histories.append(games)
        runs.append(run(games[-1].moves, deck, variant, inherited=rng.choice([0, 30])))
    for each, games, (passes, missed, _) in zip(runs, histories, node(STUDY, runs), strict=True):
        assert sum(p["ms"] for p in passes) == each["times"][-1]
        for _, later in pairwise(passes):
            assert not games[later["seq"]].board.waste
        assert missed
        for play in missed:
            assert play["seq"] >= each["inherited"]
            assert each["moves"][play["seq"]] == "d"
            assert play["move"] in legal_moves(games[play["seq"]].board)
