"""Head starts: who gets one, what it plays, and what such a run counts for."""

from dataclasses import replace

import pytest

from canfield_race.engine.game import RACE_RULES
from canfield_race.engine.moves import Script
from canfield_race.features.groups.rules import Group, MemberPace
from canfield_race.features.matches.rules import match_record, outcome_of
from canfield_race.features.profiles.rules import Summary, results_of
from canfield_race.features.records.rules import had_head_start, record_of
from canfield_race.features.records.verifying import audit
from canfield_race.features.seasons.rules import GroupTally
from canfield_race.room import new_rooms, views
from canfield_race.room.commands import Erase, SetMembers, SupplyScript
from canfield_race.room.head_starts import moves_of
from canfield_race.search.dealer import deal_again
from canfield_race.solver.bots import bot_run
from canfield_race.solver.review import review
from canfield_race.wire import from_client as said
from canfield_race.wire.lobby import NewRoom
from canfield_race.wire.players import Player
from canfield_race.wire.room import Bot
from tests.games import DECK, WINNING_LINE, WINS, line_to, played
from tests.room.evening import NOON, Evening, refused

HALF = WINNING_LINE[: len(WINNING_LINE) // 2]


def deal(evening, deck=DECK, line=WINNING_LINE):
    evening.supply(deck, line)
    return evening.deal()


def ahead(percent=50, **options):
    """Ann races Bob, who has a head start."""
    evening = Evening("ann", "bob", **options)
    evening.say("ann", said.ConfigureSeat(player="bob", head_start=percent))
    return evening


def race_at(evening, **seconds_a_move):
    """Everybody draws ten times at their own pace, and the first of them then runs away with it."""
    deal(evening)
    began = evening.now
    turns = [(n * pace, who) for who, pace in seconds_a_move.items() for n in range(1, 11)]
    for at, player in sorted(turns):
        evening.wait(at - (evening.now - began) / 1000)
        evening.play(player, "d")
    leader = next(iter(seconds_a_move))
    evening.play(leader, "s", *line_to(40))
    evening.finish(*seconds_a_move)


def starts(evening):
    return {seat.player: seat.head_start for seat in evening.lobby.seats if seat.head_start}


def recorded(evening):
    return record_of(evening.room).model_copy(update={"seed": None})


@pytest.mark.parametrize("variant", WINS)
def test_a_run_begins_along_the_line_and_its_record_verifies(variant):
    deck, line = WINS[variant][0]
    evening = deal(ahead(variant=variant), deck, line)
    half = len(line) // 2
    assert evening.room.run_of("bob").game.moves == line[:half]
    assert evening.room.run_of("ann").game.moves == ()
    evening.wait(2)
    evening.play("bob", *line[half:])
    evening.finish("ann")
    record = recorded(evening)
    assert [run.inherited for run in record.runs] == [0, half]
    place, cards = record.standings[0], played(line[:half], deck, record.rules).best
    assert (place.player, place.head_start, place.start_cards) == ("bob", 50, cards)
    assert (place.cards, place.time_ms) == (52, 2000)
    assert list(audit(record)) == []
    assert evening.refolded() == evening.room


@pytest.mark.parametrize("lie", [{"head_start": 0}, {"head_start": 40}, {"start_cards": 30}])
def test_a_record_that_hides_a_head_start_does_not_verify(lie):
    evening = deal(ahead())
    evening.finish("ann", "bob")
    record = recorded(evening)
    standings = (record.standings[0].model_copy(update=lie), record.standings[1])
    assert len(list(audit(record.model_copy(update={"standings": standings})))) == 1


def test_each_racer_gets_their_own_part_of_the_line():
    percents = {"ann": 70, "bob": 20, "cy": 0, "di": 70, "ed": 45}
    evening = Evening(*percents)
    for player, percent in percents.items():
        evening.say("ann", said.ConfigureSeat(player=player, head_start=percent))
    deal(evening).finish(*percents)
    record = recorded(evening)
    assert [run.moves for run in record.runs] == [
        moves_of(WINNING_LINE, percent) for percent in percents.values()
    ]
    assert list(audit(record)) == []


def test_a_lopsided_round_suggests_them_and_the_hosts_own_choice_wins():
    evening = Evening("ann", "bob", "cy")
    assert not evening.lobby.head_starts_suggested
    race_at(evening, ann=1, bob=2, cy=1)
    assert evening.room.paces == {"ann": 2000, "bob": 4000, "cy": 2000}
    assert (evening.lobby.head_starts_suggested, starts(evening)) == (True, {})

    evening.say("ann", said.Configure(head_starts=True))
    by_pace = starts(evening)
    assert (evening.lobby.head_starts_suggested, list(by_pace)) == (False, ["bob"])
    evening.say("ann", said.ConfigureSeat(player="bob", head_start=0))
    evening.say("ann", said.ConfigureSeat(player="cy", head_start=15))
    evening.say("ann", said.ConfigureSeat(player="cy", handicap=2))
    assert starts(evening) == {"cy": 15}
    evening.say("ann", said.ConfigureSeat(player="bob", unset={"head_start"}))
    deal(evening)
    assert starts(evening) == by_pace | {"cy": 15}
    assert evening.room.run_of("bob").game.moves == moves_of(WINNING_LINE, by_pace["bob"])


def test_a_round_between_equals_suggests_nothing():
    evening = Evening("ann", "bob")
    race_at(evening, ann=1, bob=1)
    assert not evening.lobby.head_starts_suggested


def test_nobody_is_levelled_with_a_program_or_with_somebody_who_sits_out():
    evening = Evening("ann", "bob", head_starts=True)
    evening.join("script", program=True)
    race_at(evening, script=0.1, ann=1, bob=2)
    assert list(starts(evening)) == ["bob"]
    evening.say("ann", said.SitOut())
    assert starts(evening) == {}


def test_a_knockout_levels_those_who_are_still_in():
    evening = Evening("ann", "bob", "cy", rounds=2, format="knockout", head_starts=True)
    deal(evening)
    for player, draws in (("cy", 20), ("ann", 10), ("bob", 5)):
        evening.wait(1)
        evening.play(player, *("d",) * draws)
    for player in ("ann", "bob"):
        evening.play(player, "s", *line_to(3))
    evening.finish("ann", "bob", "cy")
    assert min(evening.room.paces, key=evening.room.paces.get) == "cy"
    assert list(starts(evening)) == ["bob"]


def test_the_tables_own_finish_is_no_part_of_a_pace():
    evening = deal(Evening("ann", "bob"))
    by_hand = max(n for n, move in enumerate(WINNING_LINE, 1) if move[-1] not in "df")
    for move in WINNING_LINE[:by_hand]:
        evening.wait(0.25 if move == "d" else 0.5)
        evening.play("ann", move)
    evening.play("ann", *WINNING_LINE[by_hand:])
    evening.finish("bob")
    assert evening.room.paces == {"ann": 500}


def test_they_need_a_graded_deal():
    with refused("needs_grade"):
        Evening(grade="random", head_starts=True)
    with refused("needs_grade"):
        ahead(grade="random")
    evening = ahead()
    evening.say("ann", said.Configure(grade="random"))
    assert starts(evening) == {}
    assert evening.deal().room.run_of("bob").game.moves == ()


@pytest.mark.parametrize("leaves", [False, True])
def test_whoever_makes_no_move_of_their_own_did_not_start(leaves):
    evening = deal(ahead(80))
    evening.play("ann", *line_to(2))
    evening.finish("ann")
    if leaves:
        evening.say("bob", said.Leave())
    evening.wait(61)
    record = recorded(evening)
    places = [(each.player, each.rank, each.started) for each in record.standings]
    assert places == [("ann", 1, True), ("bob", 2, False)]
    assert list(audit(record)) == []


def test_a_bot_plays_on_from_its_head_start():
    evening = Evening("ann", bots=[{}])
    evening.supply(DECK, WINNING_LINE)
    from_the_deal = Script(("d",), (1000,))
    evening.script("bot-1", from_the_deal)
    evening.say("ann", said.ConfigureSeat(player="bot-1", head_start=50))
    evening.do(SupplyScript(evening.room.deal.id, "bot-1", from_the_deal))
    assert not evening.room.prepared
    script = bot_run(DECK, Bot(), "entropy", head_start=HALF)
    evening.script("bot-1", script)
    evening.deal().finish("ann")
    assert evening.room.run_of("bot-1").game.moves == script.moves > HALF
    assert list(audit(recorded(evening))) == []


def test_it_counts_for_points_and_wins_but_not_for_ratings_or_bests():
    evening = deal(ahead(rounds=1))
    evening.play("ann", *line_to(2))
    evening.play("bob", *WINNING_LINE[len(HALF) :])
    evening.finish("ann")
    assert views.match(evening.room).head_starts
    tally = GroupTally().after(outcome_of(match_record(evening.room)), 1)
    assert {who: each.points for who, each in tally.season(1).players.items()} == {
        "bob": 2,
        "ann": 1,
    }
    assert tally.skills == {}

    results, summary = dict(results_of(recorded(evening))), Summary()
    summary.add([results["bob"]])
    assert (summary.wins, summary.bests, summary.tallies) == (1, [], [])
    assert (results["bob"].head_start, results["ann"].fresh) == (50, True)


def test_practice_that_resumes_a_head_start_has_it_too():
    evening = deal(ahead())
    evening.wait(1)
    evening.play("ann", "d")
    evening.finish("ann", "bob")
    record = recorded(evening)
    for run, helped in zip(record.runs, (False, True), strict=True):
        host, script = Player(id="cy", name="cy"), Script(run.moves, run.times_ms)
        room = new_rooms.as_requested(
            host, NewRoom(practice=True), deal_again(record), script, NOON
        )
        practice = Evening("cy", room=room)
        practice.finish("cy")
        [resumed] = recorded(practice).runs
        assert resumed.inherited == len(run.moves)
        assert had_head_start(run) == had_head_start(resumed) == helped


def test_the_cards_of_a_head_start_earn_no_point_for_being_sent_up():
    evening = deal(ahead(80))
    evening.finish("ann", "bob")
    assert [seat.points for seat in evening.lobby.seats] == [0, 1]


def test_a_groups_next_room_is_level_from_its_first_round():
    group = Group("group", "Tea", "secret", ("ann", "bob"))
    first = Evening("ann", "bob", "guest", head_starts=True)
    race_at(first, ann=1, bob=2, guest=3)
    group = group.after_round(first.room, NOON)
    assert group.paces == {"ann": MemberPace(NOON, 2000), "bob": MemberPace(NOON, 4000)}

    room = new_rooms.for_group(Player(id="ann", name="ann"), "group", "Tea", group.settings, NOON)
    second = Evening("ann", "bob", room=room)
    members = dict.fromkeys(group.members, 1500)
    second.do(SetMembers(members, frozenset(), {"ann": 2000, "bob": 4000}))
    assert starts(second) == {"bob": starts(first)["bob"]}
    second.do(Erase("bob"))
    assert second.room.paces == {"ann": 2000}


def test_a_restored_group_has_no_pace_of_somebody_who_is_not_a_member():
    pace = MemberPace(1, 900)
    old = Group("group", "Tea", "secret", ("ann", "left"), paces={"ann": pace, "left": pace})
    later = replace(old, members=("ann", "new"), paces={"new": pace})
    assert old.with_access_of(later, lambda player: player, ()).paces == {"ann": pace}


def test_a_review_knows_without_a_search_that_a_head_start_can_be_won():
    found = review(DECK, RACE_RULES, HALF, WINNING_LINE, seconds=0)
    assert (found.finding, found.line) == ("stopped_winnable", WINNING_LINE[len(HALF) :])


def test_a_pace_leaves_with_its_member_and_the_later_one_survives_a_merge():
    paces = {"old": MemberPace(2, 900), "into": MemberPace(1, 1500)}
    group = replace(Group("group", "Tea", "secret", ("old", "into")), paces=paces)
    assert group.without("old").paces == {"into": paces["into"]}
    assert group.with_merge("old", "into").paces == {"into": paces["old"]}
