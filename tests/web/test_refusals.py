"""Every refusal that a player can meet has a wording that can be translated."""

from tests.wire.test_refusals import refusals

# The page checks each move by the same rules before it sends it, and has its own words for these.
ILLEGAL_MOVES = {
    *("bad_notation", "column_order", "empty_stock", "foundation_order", "game_won"),
    *("gap_needs_reserve", "no_card", "no_passes", "no_restart", "no_undo", "one_card"),
    *("part_of_column", "same_pile"),
}
# The page deals with these and shows nothing.
SILENT = {"left", "not_a_websocket", "out_of_step", "recalled", "too_fast"}
# Only a program or an operator can cause these.
NOT_FOR_PLAYERS = {
    "invalid.push_keys",
    *("invalid.not_json", "invalid.own_variant", "invalid.ping_only", "invalid.span"),
    *("no_such_record.no_result", "no_such_daily", "open_server", "own_report"),
}


def test_each_refusal_of_the_server_has_a_wording(node):
    keys = set()
    for code, _, params in refusals():
        kind = "invalid" if code in ("bad_request", "bad_message") else code
        if code not in ILLEGAL_MOVES | SILENT:
            keys.add(f"{kind}.{params['case'].value}" if "case" in params else kind)
    assert len(keys) > 80
    assert keys - NOT_FOR_PLAYERS - set(node("() => Object.keys(REFUSALS)")) == set()


def test_a_refusal_is_worded_from_its_code_and_params_unless_the_reader_is_english(node):
    problems = [
        {"code": "group_full", "params": {"limit": 50}},
        {"code": "bad_message", "params": {"case": "too_many_characters", "limit": 24}},
        {"code": "brand_new", "params": {}},
    ]
    words = """(problems, language) => {
        activate(language, {});
        return problems.map((problem) => inWords({ ...problem, message: "The server's." }));
    }"""
    assert node(words, problems, "en") == ["The server's."] * 3
    assert node(words, problems, "de") == [
        "A group has at most 50 members.",
        "That can have at most 24 characters.",
        "The server refused that (brand_new).",
    ]
