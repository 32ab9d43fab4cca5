import random
from itertools import pairwise

import pytest

TELL = """([first, ...later], closing) => {
  let story = beginStory(first);
  return later.map((standings) => {
    const told = commentate(story, standings, closing);
    story = told.story;
    return told.calls.map((call) => call.text);
  });
}"""


def places(**scores):
    """Best first. A score is cards, or cards and whatever else differs from mid-race."""
    standings = []
    for rank, (name, score) in enumerate(scores.items(), 1):
        cards, more = score if isinstance(score, tuple) else (score, {})
        usual = {"kind": "person", "state": "racing", "reserve_count": 5, "started": True}
        standings.append(
            usual | {"player": name, "name": name, "rank": rank, "cards": cards} | more
        )
    return standings


def calls(node, *moments, closing=False):
    return node(TELL, moments, closing)


def test_a_new_leader_is_called_and_so_is_a_pass_for_the_podium(node):
    bot, tied = {"kind": "bot"}, {"rank": 1}
    assert calls(
        node,
        places(Ada=1, Ben=(1, bot | tied), Cy=(1, tied)),
        places(Ada=3, Ben=(2, bot), Cy=1),
        places(Ada=4, Ben=(2, bot), Cy=1),
        places(Ada=4, Cy=3, Ben=(2, bot)),
        places(Cy=5, Ada=4, Ben=(2, bot)),
        places(Cy=6, Ada=(6, tied), Ben=(2, bot)),
    ) == [
        ["Ada takes the lead"],
        [],
        ["Cy passes Ben (bot) for 2nd"],
        ["Cy takes the lead from Ada"],
        ["Ada draws level with Cy"],
    ]


def test_a_comeback_is_measured_from_the_worst_moment_and_told_once(node):
    scores = [(9, 7), (14, 7), (14, 12), (14, 15), (16, 15), (16, 17)]
    moments = [places(Ada=a, Ben=b) if a > b else places(Ben=b, Ada=a) for a, b in scores]
    assert calls(node, *moments) == [
        [],
        [],
        ["Ben comes back from 7 cards down to lead"],
        ["Ada takes the lead from Ben"],
        ["Ben takes the lead from Ada"],
    ]


def test_a_reserve_is_cleared_once_and_the_end_of_a_run_is_called(node):
    empty = {"reserve_count": 0}
    assert calls(
        node,
        places(Ada=(30, empty), Ben=20, Cy=9),
        places(Ada=(30, empty), Ben=(20, empty), Cy=9),
        places(Ada=(30, empty), Ben=20, Cy=9),
        places(Ada=(52, empty | {"state": "won"}), Ben=(20, empty), Cy=(9, {"state": "finished"})),
    ) == [["Ben clears the reserve"], [], ["Ada gets all 52 cards home", "Cy stops at 9"]]


def test_a_close_finish_is_called_once_near_the_end_of_the_deck_or_of_the_time(node):
    early = [places(Ada=20, Ben=19)] * 3
    assert calls(node, *early) == [[], []]
    assert calls(node, *early, closing=True) == [["A close finish: Ben is 1 card behind Ada"], []]
    assert calls(node, *[places(Ada=46, Ben=46)] * 2) == [
        ["A close finish: Ada and Ben are level on 46"]
    ]
    for rival in (40, (45, {"state": "finished"})):
        assert calls(node, *[places(Ada=46, Ben=rival)] * 2, closing=True) == [[]]


def test_the_back_of_a_big_field_goes_unmentioned(node):
    front = {f"P{n}": 30 - n for n in range(10)} | {"P0": (30, {"reserve_count": 0})}
    before = places(**front, Ada=5, Ben=4)
    after = places(**front, Ben=(6, {"reserve_count": 0}), Ada=(5, {"state": "finished"}))
    assert calls(node, before, after) == [[]]


@pytest.mark.parametrize(
    ("second", "margin"),
    [
        ((17, {"time_ms": 100}), "Won by 3 cards."),
        ((20, {"time_ms": 6200}), "Level on cards, and won by 1.2 s."),
        ((20, {"time_ms": 5000, "rank": 1}), "A dead heat, on cards and on time."),
    ],
)
def test_a_podium_gives_the_margin(node, second, margin):
    podium = node("podiumOf", places(Ada=(20, {"time_ms": 5000}), Ben=second), ["Ada"])
    assert (podium["margin"], podium["rows"][0]["score"]) == (margin, "20 cards")


def test_there_is_no_podium_without_a_winner_or_a_rival(node):
    assert node("podiumOf", places(Ada=1, Ben=1), [])["rows"] == []
    assert node("podiumOf", places(Ada=52), ["Ada"])["rows"] == []
    assert node("podiumOf", places(Ada=52, Ben=(1, {"started": False})), ["Ada"])["rows"] == []


def test_someone_who_did_not_start_is_said_so_and_left_off_the_podium(node):
    absent = (1, {"state": "finished", "started": False})
    before, after = places(Ada=9, Ben=5, Cy=1), places(Ada=9, Ben=5, Cy=absent)
    assert calls(node, before, after) == [["Cy didn't start"]]
    assert node("(all) => all.map(endingOf)", after) == [None, None, "didn't start"]
    assert [row["name"] for row in node("podiumOf", after, ["Ada"])["rows"]] == ["Ada", "Ben"]
    assert node("outcome", places(Ada=9, Cy=absent), []) == "Ada reached 9 cards"
    assert node("outcome", places(Ada=absent, Cy=absent), []) == "Nobody started"


def test_a_run_for_fun_is_never_called_placed_or_headlined(node):
    fun = {"for_fun": True}
    before = places(Ada=9, Ben=5, Cy=(3, fun))
    after = places(Ada=9, Ben=5, Cy=(52, fun | {"state": "won", "reserve_count": 0}))
    assert calls(node, before, after) == [[]]
    assert node("(all) => all.map(placeOf)", after) == ["1", "2", "–"]  # noqa: RUF001
    assert [row["name"] for row in node("podiumOf", after, ["Ada"])["rows"]] == ["Ada", "Ben"]
    absent = (1, {"started": False})
    assert node("outcome", places(Ada=absent, Cy=(52, fun)), []) == "Played only for fun"


ATTEND = """(seconds, places) => {
  let attention = NO_ATTENTION;
  return seconds.map((sights, second) => {
    attention = attend(attention, sights, places, second * 1000);
    return attention.shown;
  });
}"""


def sight(player, rank, cards=1, **more):
    still = {"reserve": 13, "held": False, "over": False}
    return {"player": player, "rank": rank, "cards": cards, "seq": cards * 3} | still | more


@pytest.mark.parametrize("stopped", [{}, {"held": True}, {"over": True}])
def test_the_action_leaves_a_leader_who_stands_still_for_a_board_that_moves(node, stopped):
    seconds = [
        [sight("Ada", 1, min(s, 10)) | (stopped if s > 10 else {}), sight("Ben", 2, s // 4)]
        for s in range(40)
    ]
    shown = node(ATTEND, seconds, 1)
    assert shown[:15] == [["Ada"]] * 15
    assert shown[30:] == [["Ben"]] * 10


@pytest.mark.parametrize(("racers", "count"), [(3, 1), (12, 3), (100, 4)])
def test_the_boards_change_one_at_a_time_and_never_flit(node, racers, count):
    rng, cards, seconds = random.Random(racers), [1] * racers, []
    for _ in range(120):
        cards = [n + (rng.random() < 0.1) * rng.randint(1, 3) for n in cards]
        order = sorted(range(racers), key=lambda n: -cards[n])
        seconds.append([sight(f"p{n}", order.index(n) + 1, cards[n]) for n in range(racers)])
    shown = node(ATTEND, seconds, count)
    assert {len(set(each)) for each in shown} == {count}
    changes = [s for s in range(1, 120) if shown[s] != shown[s - 1]]
    assert changes
    assert all(later - earlier >= 8 for earlier, later in pairwise(changes))
    for s in changes:
        assert sum(a != b for a, b in zip(shown[s - 1], shown[s], strict=True)) == 1


def test_a_held_leader_does_not_give_way_to_a_board_that_is_just_as_still(node):
    assert node(ATTEND, [[sight("Ben", 2), sight("Ada", 1, held=True)]] * 20, 1) == [["Ada"]] * 20


def test_a_big_room_keeps_its_leader_on_screen_even_while_held(node):
    seconds = [
        [sight("Ada", 1, 40, held=True), *(sight(f"p{n}", n + 2, s) for n in range(11))]
        for s in range(30)
    ]
    assert all("Ada" in shown for shown in node(ATTEND, seconds, 2))


def test_a_laptop_features_a_few_large_boards_and_a_phone_one(node):
    assert node("largeBoards", 4, {"width": 1400, "height": 730}) == 4
    assert node("largeBoards", 4, {"width": 336, "height": 380}) == 1


def test_a_laptop_shows_any_number_of_boards_at_once(node):
    grids = node(
        "(size) => Array.from({ length: 32 }, (_, i) => fitGrid(i + 1, size))",
        {"width": 1024, "height": 730},
    )
    for count, grid in enumerate(grids, 1):
        assert -(-count // grid["columns"]) * grid["rowHeight"] <= 730, count


def test_a_phone_scrolls_through_many_boards_rather_than_shrink_them(node):
    grid = node("fitGrid", 32, {"width": 336, "height": 450})
    assert grid["columns"] == 2
    assert grid["rowHeight"] > 140
