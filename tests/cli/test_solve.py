import json

import pytest
from click.testing import CliRunner

from canfield_race.cli import main
from canfield_race.engine.deals import shuffle
from canfield_race.engine.game import Game, Rules
from tests.games import DECK, UNWINNABLE

TWO_DEALS = f"{json.dumps({'id': 'a', 'deck': DECK})}\n{json.dumps(UNWINNABLE[0])}\n"


def solve(*arguments, stdin=None):
    return CliRunner().invoke(main, ["solve", "--seconds", "60", *arguments], input=stdin)


def test_each_deal_in_a_file_gets_a_json_line(tmp_path):
    file = tmp_path / "my deals.jsonl"
    file.write_text(TWO_DEALS, encoding="utf-8-sig", newline="\r\n")
    won, lost = map(json.loads, solve(str(file), "--json").output.splitlines())
    assert (won["id"], won["verdict"]) == ("a", "winnable")
    assert Game.deal(DECK).replay(won["moves"])[0].board.won
    assert lost == {"id": UNWINNABLE[0]["id"], "verdict": "unwinnable", "moves": []}


def test_people_get_a_summary():
    first, _, summary = solve("-", stdin=TWO_DEALS).stdout.splitlines()
    assert first.startswith("Deal a: winnable in ")
    assert summary == "2 deals: 1 winnable, 1 unwinnable."


@pytest.mark.parametrize("arguments", [["Friday", "night"], ["--seed", " FRIDAY night"]])
def test_a_seed_is_solved_and_its_line_shown(arguments):
    heading, line = solve(*arguments).stdout.splitlines()
    assert heading.startswith("Deal friday night: winnable")
    assert Game.deal(shuffle("friday night")).replay(line.split())[0].board.won


@pytest.mark.parametrize("variant", ["draw-one", "classic", "rainfall"])
def test_a_variant_comes_from_the_option_or_from_a_dealt_lines_rules(variant):
    dealt = CliRunner().invoke(main, ["deal", "friday", "--json", "--variant", variant.upper()])
    solved = json.loads(solve("-", "--json", stdin=dealt.stdout).stdout)
    assert json.loads(solve("friday", "--json", "--variant", variant).stdout) == solved
    assert Game.deal(shuffle("friday"), Rules(variant=variant)).replay(solved["moves"])[0].won


def test_the_seed_option_takes_what_looks_like_a_file():
    assert json.loads(solve("--seed", "v1.0", "--json").stdout)["id"] == "v1.0"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["games.jsnl"], "There is no file 'games.jsnl'"),
        (["deals/monday"], "There is no file"),
        (["a.jsonl", "b.jsonl"], "one file or one seed"),
        (["a", "--seed", "b"], "one file or one seed"),
        ([], "one file or one seed"),
        ([" "], "can't be empty"),
        (["a", "--seconds", "0"], "--seconds"),
        (["a", "--variant", "rainbow"], "'rainbow' is not a variant"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_solved(arguments, cause):
    result = solve(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_bad_deck_is_reported_before_any_search():
    result = solve("-", stdin=TWO_DEALS + '{"deck": ["AS"]}')
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Line 3" in result.stderr
