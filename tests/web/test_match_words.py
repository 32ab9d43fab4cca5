"""What the pages say of a match."""

import pytest

MATCH = {"format": "knockout", "rounds": 4, "played": 1, "over": False, "teams": None}


def knockout(*outs, **changes):
    table = [{"player": f"p{n}", "out": out} for n, out in enumerate(outs)]
    return MATCH | {"table": table, "team_table": []} | changes


@pytest.mark.parametrize(
    ("match", "player", "why"),
    [
        (knockout(None, 1), "p0", ""),
        (knockout(None, 1), "p1", "You are out"),
        (knockout(None, 1, over=True), "p1", ""),
        (knockout(None, 0, too_late=True), "p1", "The knockout began without you"),
        (knockout(None, 1, too_late=True), "latecomer", "The knockout began without you"),
        (knockout(None, None), "latecomer", ""),
        (knockout(None, None, too_late=True), "p0", ""),
        (knockout(played=0, rounds=1), "p0", ""),
        (knockout(teams=2, team_table=[{"team": 2, "out": 1}]), "latecomer", "Your team is out"),
    ],
)
def test_whoever_no_longer_counts_in_a_knockout_is_told_why(node, match, player, why):
    assert node("whyForFun", match, {"player": player, "team": 2}).split(",")[0] == why


def test_a_round_goes_by_its_place_in_the_match(node):
    match = MATCH | {"records": ["first"]}

    def name(phase, record, match):
        return node("roundName", {"round": 7, "phase": phase, "record": record}, match)

    assert name("results", "first", match) == "Round 1 of 4"
    assert name("racing", None, match) == "Round 2 of 4"
    assert name("results", "not started", match) == "Round 2 of 4"
    assert name("results", "open", match | {"played": 0, "records": []}) == "Round 7"
    assert name("racing", None, None) == "Round 7"
