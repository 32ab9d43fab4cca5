import json

import pytest
from click.testing import CliRunner

from canfield_race.cli import main
from canfield_race.engine.deals import shuffle
from canfield_race.race.records import record_of
from tests.games import DECK, GAMES, GAMES_FILE, WINNING_LINE, line_to
from tests.race.evening import Evening

WON = json.dumps({"id": "won", "deck": DECK, "moves": WINNING_LINE})


@pytest.fixture
def verify(tmp_path):
    def run(text, *options):
        file = tmp_path / "games"
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return CliRunner().invoke(main, ["verify", str(file), *options])

    return run


def rows(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_every_winning_line_reaches_52(verify):
    result = verify(GAMES_FILE.read_text(), "--json")
    assert result.exit_code == 0
    assert rows(result) == [
        {"id": game["id"], "cards": 52 if game["moves"] else 1, "illegal_at": None}
        for game in GAMES
    ]


def test_the_first_illegal_move_is_found_and_the_score_is_the_best_before_it(verify):
    moves = [*line_to(5), "d", "u", "nonsense", "d"]
    text = json.dumps({"id": 7, "deck": DECK, "moves": moves}) + "\n" + WON
    result = verify(text, "--json")
    assert result.exit_code == 1
    assert [(row["cards"], row["illegal_at"]) for row in rows(result)] == [
        (5, len(moves) - 2),
        (52, None),
    ]
    assert "(nonsense) is illegal. That is not a move." in verify(text).stdout


@pytest.mark.parametrize(
    "saved",
    [
        f"\ufeff\r\n{WON}\r\n\r\n",
        WON.lower(),
        json.dumps([json.loads(WON)], indent=2),
        json.dumps({"id": "won", "deck": " ".join(DECK), "moves": " ".join(WINNING_LINE).upper()}),
    ],
    ids=["windows", "lower case", "an indented list", "as text"],
)
def test_a_file_works_however_it_was_saved(verify, saved):
    assert rows(verify(saved, "--json")) == [{"id": "won", "cards": 52, "illegal_at": None}]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (f"{WON}\n\n{WON[:-9]}", "Line 3: not valid JSON"),
        (f'{WON}\n{{"deck": ["AS"], "moves": []}}', "Line 2: A deck has 52 cards, not 1."),
        (json.dumps({"deck": DECK}), "Line 1: moves: Field required."),
        ("42", "Line 1: expected an object"),
        ("\n", "no games"),
        (WON.encode("utf-16"), "Save it as UTF-8"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_told_where_and_why(verify, text, complaint):
    result = verify(text, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert complaint in result.stderr


def test_a_record_is_replayed_run_by_run_and_tampering_fails_it(verify):
    evening = Evening("ann", "bob", second_chances=True).deal()
    evening.play("ann", "s", *WINNING_LINE)
    evening.finish("bob")
    record = record_of(evening.room).model_dump(mode="json") | {"seed": None}
    result = verify(json.dumps(record, indent=2), "--json", "--hash", record["deck_hash"].upper())
    assert (result.exit_code, [(row["id"], row["cards"]) for row in rows(result)]) == (
        0,
        [("ann", 52), ("bob", 1)],
    )
    record["standings"][1]["cards"] = 40
    result = verify(json.dumps(record))
    assert result.exit_code == 1
    assert "Tampered with: standings: bob has cards 40, but the run gives 1" in result.stdout


def test_a_hash_is_never_passed_over_in_silence(verify):
    result = verify(WON, "--hash", "0" * 64)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "this file has only games" in result.stderr


def test_deal_shows_a_seeds_cards():
    deck = shuffle("friday night")
    shown = CliRunner().invoke(main, ["deal", "Friday", "Night"]).stdout
    assert f"Columns    {' '.join(deck[14:18])}\n" in shown
    assert rows(CliRunner().invoke(main, ["deal", "friday night", "--json"]))[0]["deck"] == list(
        deck
    )
