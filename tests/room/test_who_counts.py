"""A run for fun, or one that didn't start, changes nothing for those who are in."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from canfield_race.features.matches.rules import match_record, outcome_of
from canfield_race.features.profiles.rules import results_of
from canfield_race.features.records.rules import record_of
from canfield_race.features.records.verifying import audit
from canfield_race.room import views
from canfield_race.room.visibility import could_peek
from canfield_race.wire import from_client as said
from tests.games import WINNING_LINE, line_to
from tests.room.evening import Evening
from tests.room.test_match import race, sit_through_pause

STEPS, STEP_S = 6, 25
DEEDS = st.sampled_from(["think", "think", "move", "move", "win", "finish", "reconnect", "leave"])
runs = st.lists(DEEDS, min_size=STEPS, max_size=STEPS)
no_shows = st.lists(
    st.sampled_from(["think", "reconnect", "leave"]), min_size=STEPS, max_size=STEPS
)


def act(evening, player, deed):
    if not evening.room.is_racing(player):
        return
    rest = WINNING_LINE[evening.room.run_of(player).game.seq :]
    match deed:
        case "move" | "win":
            evening.play(player, *(rest if deed == "win" else rest[:9]))
        case "finish":
            evening.finish(player)
        case "reconnect":
            evening.drop(player)
            evening.join(player)
        case "leave":
            evening.say(player, said.Leave())


def play_out(evening, plans, watched):
    """Play a round in which whoever has no plan sits out. Returns all that the watched come to."""
    for player in evening.room.seats.keys() - plans.keys():
        evening.say(player, said.SitOut())
    evening.deal()
    seen = []
    for step in range(STEPS):
        for player, plan in plans.items():
            act(evening, player, plan[step])
        evening.wait(STEP_S)
        round = evening.room.round
        seen.append(
            (round.ending, round.deadlines.idle_at, [run.player for run in could_peek(round)])
        )
    evening.wait(600)
    record, match = record_of(evening.room), views.match(evening.room)
    assert not list(audit(record.model_copy(update={"seed": None})))
    assert evening.refolded() == evening.room
    return {
        "clock": seen,
        "winners": record.winners,
        "results": {who: result for who, result in results_of(record) if who in watched},
        "evening": [(s.rank, s.points, s.wins, s.rounds) for s in evening.lobby.seats],
        "table": [row for row in match.table if row.player in watched],
        "teams": match.team_table,
        "champions": (match.played, match.champions),
        "season": (stored := match_record(evening.room)) and outcome_of(stored).places,
    }


def a_final(**options):
    """Ann and Bob are in it, Cat and Dan are out, and Eve has come too late."""
    evening = Evening("ann", "bob", "cat", "dan", rounds=2, format="knockout", **options)
    race(evening.deal(), ann=6, bob=5, cat=4, dan=3)
    evening.join("eve")
    if evening.room.settings.teams:
        evening.say("ann", said.ConfigureSeat(player="eve", team=4))
    return evening


@given(
    st.fixed_dictionaries({"ann": runs, "bob": runs}),
    st.dictionaries(st.sampled_from(["cat", "dan", "eve"]), runs, min_size=1),
    st.sampled_from([None, 4]),
)
def test_runs_for_fun_change_nothing(finalists, for_fun, teams):
    alone = play_out(a_final(teams=teams), finalists, finalists)
    assert play_out(a_final(teams=teams), finalists | for_fun, finalists) == alone


@given(
    st.fixed_dictionaries(dict.fromkeys(["ann", "bob", "cat"], runs)),
    no_shows,
    st.sampled_from([{}, {"teams": 2}, {"format": "knockout"}]),
    st.booleans(),
)
def test_a_run_that_did_not_start_changes_nothing(racers, no_show, terms, first_round):
    def evening():
        room = Evening("ann", "bob", "cat", "dan", rounds=3, **terms)
        if not first_round:
            race(room.deal(), ann=3, bob=4, cat=5, dan=6)
        return room

    # The others play on for the first minute, which any round gives an empty chair.
    racers = {who: ["move", "think", "think", *plan[3:]] for who, plan in racers.items()}
    without = play_out(evening(), racers, racers)
    with_it = play_out(evening(), racers | {"dan": no_show}, racers)
    for each in without, with_it:
        each["clock"][:2] = [ending for ending, *_ in each["clock"][:2]]
    assert with_it == without


def test_a_win_for_fun_is_no_win_and_hurries_no_finalist():
    evening = a_final().deal()
    evening.play("cat", *WINNING_LINE)
    assert evening.room.round.ending.reason == "limit"
    evening.play("ann", *line_to(3))
    evening.finish("ann", "bob")
    record = record_of(evening.room)
    listed = [(place.player, place.rank, place.for_fun) for place in record.standings[:3]]
    assert listed == [("ann", 1, False), ("bob", 2, False), ("cat", 3, True)]
    own = dict(results_of(record))["cat"]
    assert (own.cards, own.won, own.fresh, own.rivals, own.for_fun) == (52, False, False, {}, True)
    assert record.winners == views.match(evening.room).champions == ("ann",)


def test_a_final_that_no_finalist_plays_is_not_counted():
    evening = a_final().deal()
    evening.play("cat", *line_to(9))
    evening.wait(60)
    match = views.match(evening.room)
    assert (evening.room.phase, match.played, match.champions) == ("results", 1, ())


def test_those_who_are_out_do_not_start_a_final_that_one_finalist_has_dropped_out_of():
    evening = a_final()
    evening.supply()
    evening.ready(*evening.room.seats)
    evening.drop("bob")
    evening.wait(3)
    evening.wait(15)
    assert evening.room.phase == "results"
    evening.join("bob")
    evening.wait(3)
    assert [run.player for run in evening.room.round.contenders] == ["ann", "bob"]


def test_bots_finish_a_knockout_that_its_people_are_out_of():
    evening = Evening("ann", rounds=2, format="knockout", bots=[{}, {}])
    for bot in "bot-1", "bot-2":
        evening.say("ann", said.ConfigureSeat(player=bot, handicap=5))
    evening.deal().finish("ann")
    evening.deal().wait(30)
    assert evening.room.run_of("ann").for_fun
    race(evening, ann=9)
    assert views.match(evening.room).over


@pytest.mark.parametrize("how", ["no move", "left", "dropped", "sat out"])
def test_whoever_misses_the_first_round_of_a_knockout_is_its_lowest(how):
    evening = Evening(*"abcdef", rounds=3, format="knockout")
    if how == "dropped":
        evening.drop("f")
    if how == "sat out":
        evening.say("f", said.SitOut())
    evening.deal()
    if how == "left":
        evening.say("f", said.Leave())
    for player, cards in zip("abcde", range(9, 0, -1), strict=False):
        evening.play(player, *line_to(cards))
    evening.finish(*"abcde")
    evening.wait(60)
    outs = [(row.player, row.out) for row in views.match(evening.room).table]
    assert outs == [*((player, None) for player in "abcd"), ("e", 1), ("f", 1)]


@pytest.mark.parametrize("away", [False, True])
def test_a_host_who_sits_out_is_not_in_the_knockout(away):
    evening = Evening("host", "ann", "bob", rounds=3, format="knockout")
    evening.say("host", said.SitOut())
    evening.deal()
    if away:
        evening.say("host", said.Leave())
    race(evening, ann=5, bob=3)
    sit_through_pause(evening)
    assert [row.player for row in views.match(evening.room).table] == ["ann", "bob"]


def test_leaving_with_no_move_puts_no_zero_in_a_teams_mean():
    evening = Evening("ann", "bob", "cat", "dan", rounds=1, teams=2).deal()
    evening.say("cat", said.Leave())
    race(evening, ann=9, bob=8, dan=7)
    match = views.match(evening.room)
    assert ([row.points for row in match.team_table], match.champions) == ([3, 1.5], ("ann",))
