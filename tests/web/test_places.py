import pytest


def field(**ranks):
    return [{"player": player, "rank": rank} for player, rank in ranks.items()]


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


def test_passing_is_told_but_leaving_a_tie_is_not(node):
    passer = "(...given) => overtaker(...given)?.player ?? null"
    assert node(passer, field(you=1, ben=2), field(ben=1, you=2), "you") == "ben"
    assert node(passer, field(you=1, ben=1), field(ben=1, you=2), "you") is None
