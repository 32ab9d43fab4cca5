"""The finish that the big screen replays, and the award that it gives."""

from canfield_race.engine.game import RACE_RULES, Game
from canfield_race.room.round import standings
from canfield_race.room.run import Run, Script
from canfield_race.wire.verdict import winners
from tests.games import DECK, WINNING_LINE, line_to, played

CLEARED = next(n for n in range(len(WINNING_LINE)) if not played(WINNING_LINE[:n]).board.reserve)
TO_CLEAR = WINNING_LINE[:CLEARED]
SLOWLY = 20_000

AWARDS = """(records) => records.map((record) => {
  const award = awardOf(new Timeline(record));
  return award ? [award.run.player, award.title, award.fact] : null;
})"""


def run(moves, each_ms=SLOWLY, after_ms=0, inherited=0, **more):
    own = [after_ms + each_ms * n for n in range(1, len(moves) - inherited + 1)]
    return Script(tuple(moves), (0,) * inherited + tuple(own)), inherited, more


def record(**runs):
    dealt = Game.deal(DECK, RACE_RULES)
    ended = [
        Run(name, name, game=dealt, script=script, **{"kind": "person"} | more).follow_script(1e9)
        for name, (script, _, more) in runs.items()
    ]
    places = standings(ended)
    return {
        "deck": DECK,
        "rules": {"undo": "limited", "restart": False},
        "started_at": 0,
        "closed_at": max(one.last_move_ms for one in ended),
        "standings": [place.model_dump() for place in places],
        "winners": winners(places),
        "runs": [
            {"player": one.player, "name": one.name, "kind": one.kind, "inherited": inherited}
            | script._asdict()
            for one, (script, inherited, _) in zip(ended, runs.values(), strict=True)
        ],
    }


def test_each_award_goes_to_a_loser_of_whom_it_is_true(node):
    few = run(line_to(3))
    assert node(
        AWARDS,
        [
            record(ann=run(line_to(5)), bob=run(line_to(4), 1, 10**7), cy=few, dee=few),
            record(ann=run(WINNING_LINE, 1000), bob=run(TO_CLEAR, 100)),
            record(ann=run(WINNING_LINE, 1, inherited=len(line_to(50))), bob=run(line_to(4))),
            record(ann=run(WINNING_LINE, 1), bob=run(line_to(7), 10)),
            record(ann=run(line_to(4)), bob=run("dd"), cy=run("ddd")),
        ],
    ) == [
        ["bob", "What a comeback", "From 4th at half time to 2nd"],
        ["bob", "First to clear the reserve", f"Cleared in 0:{CLEARED / 10:04.1f}"],
        ["bob", "Most cards sent up", "3 cards, leaving out head starts"],
        ["bob", "A hot streak", "6 cards up within 15 s"],
        ["cy", "A good try", "3 moves made"],
    ]


def test_no_award_rests_on_a_head_start_extra_cards_or_a_tie(node):
    win, ahead = run(WINNING_LINE), run(line_to(3), inherited=len(line_to(3)))
    awards = node(
        AWARDS,
        [
            record(ann=win, bob=run(TO_CLEAR, inherited=CLEARED - 1)),
            record(ann=win, bob=run(TO_CLEAR)),
            record(ann=win, bob=run(line_to(20), inherited=len(line_to(20)) - 1)),
            record(ann=run(line_to(9)), bob=run(line_to(4), 1, 10**7), cy=ahead, dee=ahead),
            record(ann=run(line_to(3)), bob=run("d", handicap=10)),
        ],
    )
    assert [award[:2] for award in awards] == [["bob", "A good try"]] * 5
    assert awards[0][2] == "1 move made"


def test_people_come_before_bots_and_some_rounds_have_no_award(node):
    win, bot = run(WINNING_LINE), run(TO_CLEAR, 500, kind="bot")
    awards = node(
        AWARDS,
        [
            record(ann=win, bot=bot, cy=run("d")),
            record(ann=win, bot=bot),
            record(ann=win, bob=run(TO_CLEAR, 500, for_fun=True), cy=run((), started=False)),
            record(ann=win, bob=win),
            record(ann=run("d"), bob=run("dd")),
        ],
    )
    assert [award and award[0] for award in awards] == ["cy", "bot", None, None, None]


def test_the_finish_ends_on_the_winners_last_card_and_a_secret_deal_has_none(node):
    won = record(ann=run(WINNING_LINE, 1000), bob=run(WINNING_LINE, 1010), cy=run("d"))
    finish, sealed, drawn = node(
        """(won, drawn) => {
          const { opening, uncovered } = Game.fromDeck(won.deck);
          return [won, { ...won, deck: null, opening, uncovered }, drawn].map((record) => {
            const finish = finishOf(new Timeline(record));
            return finish ? { ...finish, runs: finish.runs.map((run) => run.player) } : null;
          });
        }""",
        won,
        record(ann=run("d"), bob=run("dd")),
    )
    assert finish["runs"] == ["ann", "bob"]
    assert finish["moments"] == sorted(finish["moments"])
    assert (len(finish["moments"]), finish["moments"][-1]) == (14, len(WINNING_LINE) * 1000)
    assert sealed is drawn is None
