import json
import socket
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from click.testing import CliRunner

from canfield_race.cli import main
from canfield_race.engine.deals import shuffle
from canfield_race.features.records.rules import record_of
from canfield_race.wire.records import Record
from tests.daily import play_daily
from tests.games import DECK, GAMES, GAMES_FILE, WINNING_LINE, WINS, line_to
from tests.room.evening import Evening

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


def test_rules_may_name_a_variant_alone_and_the_option_serves_games_that_name_none(verify):
    (deck, moves), (other_deck, other_moves) = WINS["classic"][0], WINS["rainfall"][0]
    own = json.dumps({"deck": deck, "moves": moves, "rules": {"variant": " Classic"}})
    text = own + json.dumps({"deck": other_deck, "moves": other_moves})
    assert [row["illegal_at"] is None for row in rows(verify(text, "--json"))] == [True, False]
    assert [row["cards"] for row in rows(verify(text, "--json", "--variant=rainfall"))] == [52, 52]


@pytest.mark.parametrize(
    ("extra", "complaint"),
    [
        ({"rules": {"variant": "storehouse"}}, "Line 1: 'storehouse' is not a variant; choose"),
        ({"rules": {"variant": ["classic"]}}, "is not a variant"),
        ({"rules": {"draw": 1}}, "'draw' is not a rule"),
        ({"rules": "classic"}, '"rules" must be a JSON object'),
        ({"variant": "classic"}, "belongs in the rules"),
    ],
)
def test_rules_that_cannot_be_followed_are_refused_by_name(verify, extra, complaint):
    result = verify(json.dumps(json.loads(WON) | extra))
    assert (result.exit_code, result.stdout) == (2, "")
    assert complaint in result.stderr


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
        (json.dumps({"deck": DECK}), 'Line 1: "moves" is missing.'),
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


@pytest.mark.parametrize("option", [("--hash", "0" * 64), ("--against", "127.0.0.1:1")])
def test_an_option_is_never_passed_over_in_silence(verify, option):
    result = verify(WON, *option)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "this file has only games" in result.stderr


@pytest.fixture
def record():
    evening = Evening("ann", "bob").deal()
    evening.play("ann", *line_to(5))
    evening.finish("ann", "bob")
    return record_of(evening.room).model_dump(mode="json") | {"seed": None}


def test_what_a_player_notes_from_the_countdown_is_a_hash(verify, record):
    shown = record["deck_hash"][:12]
    for noted in (shown, f" {shown[:6].upper()} {shown[6:]}\r\n", f"Deck hash {shown}…"):
        result = verify(json.dumps(record), "--hash", noted)
        assert result.exit_code == 0
        assert "Proved: the deck's hash matches the 12 characters" in result.stdout
        assert "Not proved: who played" in result.stdout
    assert verify(json.dumps(record), "--hash", "0" * 12).exit_code == 1


@pytest.mark.parametrize(
    ("option", "text", "complaint"),
    [
        ("--hash", "", "too short to prove anything"),
        ("--hash", "0123456789a", "too short to prove anything"),
        ("--hash", "O123456789ab", "0-9 and a-f"),
        ("--hash", "0" * 65, "up to 64"),
        ("--against", "", "Give a replay's link"),
        ("--against", "record.json:x", "Give a replay's link"),
        ("--against", "ftp://127.0.0.1", "Give a replay's link"),
        ("--against", "http://127.0.0.1:1/replay/other", "The link is to record other"),
    ],
)
def test_a_bad_option_is_not_taken_for_tampering(verify, record, option, text, complaint):
    result = verify(json.dumps(record), option, text)
    assert (result.exit_code, result.stdout) == (2, "")
    assert complaint in result.stderr


@pytest.fixture
async def download(race):
    """A record as its server sends it, and the client of its winner."""
    ann, bob = await race("Ann", "Bob", deck=DECK)
    for seat, cards in ((ann, 9), (bob, 4)):
        await seat.play(*line_to(cards))
        await seat.finish()
    record_id = (await ann.phase("results")).record
    return await ann.client.request("GET", f"/api/records/{record_id}"), ann.client


def swap_names(record):
    for entry in (*record["runs"], *record["standings"]):
        entry["name"] = {"Ann": "Bob", "Bob": "Ann"}[entry["name"]]


def halve_times(record):
    for run in record["runs"]:
        run["times_ms"] = [ms // 2 for ms in run["times_ms"]]
    for place in record["standings"]:
        place["time_ms"] //= 2


def drop_the_rival(record):
    for field in ("runs", "standings"):
        record[field] = [entry for entry in record[field] if entry["name"] == "Ann"]
    record.pop("winners", None)


def pass_off_as_fresh(record):
    record["known"] = False


async def test_only_the_server_can_expose_a_careful_forgery(verify, server, download):
    record, _ = download
    for link in (
        server.url.removeprefix("http://"),
        f" {server.url}/replay/{record['id']}?t=5 ",
        f"{server.url}/api/records/{record['id']}",
    ):
        result = verify(json.dumps(record), "--against", link)
        assert result.exit_code == 0
        assert "moves and times are those in the server's copy" in result.stdout
    for forge, exposed in (
        (swap_names, 'is "Bob" in the file and "Ann" on the server'),
        (halve_times, "Ann's run: the server's copy differs in times_ms"),
        (drop_the_rival, "Bob's run: it is missing from the file"),
        (pass_off_as_fresh, "known is false in the file and true on the server"),
    ):
        forge(forged := json.loads(json.dumps(record)))
        alone = verify(json.dumps(forged), "--hash", record["deck_hash"])
        assert (alone.exit_code, "Not proved: who played" in alone.stdout) == (0, True)
        compared = verify(json.dumps(forged), "--against", server.url)
        assert (compared.exit_code, "Proved" in compared.stdout) == (1, False)
        assert exposed in compared.stdout

    # A download from the first release had fewer fields, and is no forgery.
    record.pop("winners", None)
    for place in record["standings"]:
        place.pop("program", None)
    assert verify(json.dumps(record), "--against", server.url).exit_code == 0


async def test_a_player_deleted_since_the_download_is_not_called_a_forgery(
    verify, server, download
):
    record, ann = download
    await ann.request("DELETE", "/api/players/me")
    result = verify(json.dumps(record), "--against", server.url)
    assert (result.exit_code, "Tampered" in result.stdout) == (1, False)
    assert 'is "Ann" in the file and "Anonymous" on the server' in result.stdout
    assert "renamed or deleted" in result.stdout


async def test_a_copy_that_cannot_be_had_has_a_status_of_its_own(verify, server, guest, record):
    secret = await play_daily(server, await guest(), 1)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for record_id, address, cause in (
            ("gone", server.url, "has no record gone"),
            (secret, server.url, "still secret"),
            ("", server.url, "refused"),
            (secret, f"127.0.0.1:{unused.getsockname()[1]}", "Can't reach 127.0.0.1"),
        ):
            result = verify(json.dumps(record | {"id": record_id}), "--against", address)
            assert (result.exit_code, result.stdout) == (3, "")
            assert cause in result.stderr


def test_another_kind_of_server_is_named_as_such(verify, record):
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as stranger:
        Thread(target=stranger.handle_request, daemon=True).start()
        result = verify(json.dumps(record), "--against", f"127.0.0.1:{stranger.server_port}")
    assert result.exit_code == 3
    assert "answered with HTTP 501, but not as Canfield Race does" in result.stderr


def test_each_field_that_is_worked_out_from_others_is_checked(verify, record):
    assert verify(json.dumps(record)).exit_code == 0
    for field in Record.model_computed_fields:
        assert f"Tampered with: {field}" in verify(json.dumps(record | {field: ["bob"]})).stdout


def test_deal_shows_a_seeds_cards():
    deck = shuffle("friday night")
    shown = CliRunner().invoke(main, ["deal", "Friday", "Night"]).stdout
    assert f"Columns    {' '.join(deck[14:18])}\n" in shown
    assert rows(CliRunner().invoke(main, ["deal", "friday night", "--json"]))[0]["deck"] == list(
        deck
    )
