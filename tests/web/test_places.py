import pytest


def field(**ranks):
    return [{"player": name, "name": name, "rank": rank} for name, rank in ranks.items()]


@pytest.mark.parametrize(
    ("players", "you", "shown"),
    [
        ("ab", "b", "ab"),
        ("abcdefgh", "a", "abcd"),
        ("abcdefgh", "e", "adef"),
        ("abcdefgh", "h", "afgh"),
    ],
)
def test_a_small_screen_shows_the_leader_and_your_neighbours(node, players, you, shown):
    standings = [{"player": player} for player in players]
    assert [row["player"] for row in node("nearby", standings, you, 4)] == list(shown)


@pytest.mark.parametrize(
    ("before", "after", "told"),
    [
        (field(you=1, Ben=2), field(Ben=1, you=2), "Ben passed you. You are 2nd."),
        (field(Ben=1, you=2), field(you=1, Ben=2), "You take the lead!"),
        (field(you=1, Ben=1), field(you=1, Ben=2), "You take the lead!"),
        (field(you=1, Ben=1), field(Ben=1, you=2), None),
        (field(you=1, Ben=2), field(you=1, Ben=2), None),
        (field(Ben=1, you=2), field(Ben=1, you=1), None),
        (field(you=1), field(you=1), None),
        (field(Ben=1, Cy=2, you=3), field(Ben=1, you=2, Cy=3), "You passed Cy. You are 2nd."),
        (field(Ben=1, Cy=2, you=2), field(Ben=1, you=2, Cy=3), None),
        (
            field(Ben=1, Cy=2, Di=3, you=4),
            field(Ben=1, you=2, Cy=3, Di=4),
            "You passed 2 racers. You are 2nd.",
        ),
        (field(Ben=1, Cy=2, you=3, Di=4), field(Ben=1, Di=2, you=3, Cy=4), None),
    ],
)
def test_the_lead_and_passing_are_told_but_leaving_a_tie_is_not(node, before, after, told):
    assert node("(...given) => placeChange(...given)?.text() ?? null", before, after, "you") == told
