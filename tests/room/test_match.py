"""A match in its room: its rounds, the pauses between them, and what the host can do."""

import pytest

from canfield_race.engine.moves import Script
from canfield_race.features.records.rules import record_of
from canfield_race.room import views
from canfield_race.room.commands import Ban, Erase, RenamePlayer, Strike, SupplyScript
from canfield_race.wire import from_client as said
from tests.games import WINNING_LINE, line_to
from tests.room.evening import Evening, refused


def race(evening, **cards):
    for player, count in cards.items():
        evening.play(player, *line_to(count))
    evening.finish(*(run.player for run in evening.room.round.people))


def sit_through_pause(evening):
    evening.supply()
    evening.wait(20)
    evening.wait(3)


def rows(evening):
    return [(row.player, row.rank, row.points) for row in views.match(evening.room).table]


@pytest.fixture
def paused():
    """Ann has beaten Bob in the first round of three."""
    evening = Evening("ann", "bob", rounds=3).deal()
    race(evening, ann=5, bob=3)
    return evening


def test_it_runs_by_itself_to_a_champion_and_can_be_played_again():
    evening = Evening("ann", "bob", rounds=3)
    first = views.match(evening.room)
    assert (first.rounds, first.played, first.table) == (3, 0, ())
    race(evening.deal(), ann=5, bob=3)
    assert evening.lobby.pause_ends_at == evening.now + 20_000

    evening.join("cat")
    assert rows(evening) == [("ann", 1, 2), ("bob", 2, 1)]
    sit_through_pause(evening)
    race(evening, ann=3, bob=4, cat=5)
    evening.say("ann", said.Leave())
    sit_through_pause(evening)
    assert not views.match(evening.room).champions
    race(evening, bob=3, cat=5)
    evening.supply()
    evening.wait(60)
    ended = views.match(evening.room)
    assert rows(evening) == [("cat", 1, 5), ("bob", 2, 4), ("ann", 3, 3)]
    assert (evening.room.phase, ended.id, ended.champions) == ("results", first.id, ("cat",))

    evening.ready("bob", "cat")
    again = views.match(evening.room)
    assert (evening.room.phase, again.played, again.rounds) == ("countdown", 0, 3)
    assert again.id != first.id
    evening.drop("cat")
    evening.wait(3)
    assert views.match(evening.room) == ended
    assert evening.refolded() == evening.room


def test_the_host_holds_and_skips_the_pause(paused):
    with refused("not_host"):
        paused.say("bob", said.HoldPause())
    paused.say("ann", said.HoldPause())
    paused.supply()
    paused.ready("ann", "bob")
    paused.wait(25)
    assert (paused.room.phase, paused.lobby.pause_ends_at) == ("results", None)
    paused.say("ann", said.Start())
    assert paused.room.phase == "countdown"


@pytest.mark.parametrize("public", [False, True])
def test_guests_cannot_start_over_a_held_pause_until_the_host_is_away(public):
    evening = Evening("ann", "bob", "cat", "dan", rounds=3, public=public).deal()
    race(evening, ann=5)
    evening.say("ann", said.HoldPause())
    evening.supply()
    evening.ready("bob", "cat")
    with refused("not_host"):
        evening.say("bob", said.Start())
    evening.drop("ann")
    evening.wait(60)
    assert evening.room.phase == "results"
    evening.say("bob", said.Start())
    evening.wait(3)
    assert set(evening.room.round.runs) == {"bob", "cat", "dan"}


def test_the_pause_ends_early_once_everybody_is_ready(paused):
    paused.supply()
    paused.ready("ann", "bob")
    assert paused.room.phase == "countdown"


@pytest.mark.parametrize("public", [False, True])
def test_nobody_is_told_that_they_must_be_ready_while_the_pause_runs(public):
    evening = Evening("ann", "bob", "cat", rounds=3, public=public).deal()
    race(evening, ann=5)
    evening.ready("bob", "cat")
    with refused("not_host"):
        evening.say("bob", said.Start())
    assert (evening.lobby.deadline, evening.lobby.starting) == (None, None)
    sit_through_pause(evening)
    assert set(evening.room.round.runs) == {"ann", "bob", "cat"}


def test_a_public_match_deals_to_someone_who_is_back_during_the_countdown():
    evening = Evening("ann", "bob", "cat", rounds=3, public=True).deal()
    race(evening, ann=5)
    evening.supply()
    evening.drop("cat")
    evening.ready("ann", "bob")
    assert evening.lobby.deadline is None
    evening.wait(10)
    evening.join("cat")
    evening.wait(3)
    assert set(evening.room.round.runs) == {"ann", "bob", "cat"}


def test_the_pause_waits_a_moment_for_a_dropped_connection(paused):
    paused.supply()
    paused.wait(18)
    paused.drop("bob")
    paused.wait(9)
    assert paused.room.phase == "results"
    paused.join("bob")
    paused.wait(3)
    assert set(paused.room.round.runs) == {"ann", "bob"}


def test_connections_that_drop_one_after_another_neither_stretch_nor_hold_the_pause():
    evening = Evening("ann", "bob", "cat", rounds=3).deal()
    race(evening, ann=5)
    evening.supply()
    evening.wait(19)
    evening.drop("bob")
    evening.wait(8)
    evening.drop("cat")
    evening.wait(1)
    evening.join("bob")
    evening.wait(2)
    assert evening.room.phase == "countdown"
    evening.wait(2)
    evening.join("cat")
    evening.wait(1)
    assert set(evening.room.round.runs) == {"ann", "bob", "cat"}


def test_the_match_goes_on_by_itself_after_a_start_is_called_off(paused):
    paused.supply()
    paused.ready("ann", "bob")
    paused.drop("bob")
    paused.wait(3)
    assert (paused.room.phase, paused.lobby.pause_ends_at) == ("results", paused.now + 20_000)
    paused.join("bob")
    paused.wait(3)
    assert (paused.room.phase, paused.room.round.number) == ("racing", 2)


@pytest.mark.parametrize("crashed", [False, True])
def test_whoever_comes_back_to_an_abandoned_match_does_not_race_alone(paused, crashed):
    paused.supply()
    if not crashed:
        paused.drop("ann")
        paused.drop("bob")
    paused.now += 3_600_000
    paused.join("bob")
    paused.wait(30)
    assert (paused.room.phase, paused.lobby.pause_ends_at) == ("results", None)


def test_a_round_that_nobody_starts_is_not_one_of_the_match(paused):
    sit_through_pause(paused)
    paused.wait(60)
    assert (paused.room.phase, paused.lobby.pause_ends_at) == ("results", None)
    assert views.match(paused.room).played == 1


def test_ending_a_round_early_does_not_make_an_empty_chair_count(paused):
    paused.deal().say("ann", said.EndRound())
    paused.wait(10)
    assert (views.match(paused.room).played, paused.room.seats["ann"].rounds) == (1, 1)

    paused.deal().play("bob", *line_to(2))
    paused.say("ann", said.EndRound())
    paused.wait(10)
    by_round = {row.player: row.by_round for row in views.match(paused.room).table}
    assert by_round == {"ann": (2, None), "bob": (1, 1)}
    assert record_of(paused.room).winners == ()


def test_its_terms_hold_until_it_ends_and_the_host_can_end_it(paused):
    with refused("match_running"):
        paused.say("ann", said.Configure(rounds=5))
    paused.say("ann", said.Configure(time_limit=60))
    paused.say("ann", said.EndMatch())
    paused.say("ann", said.Configure(unset=["rounds"]))
    assert views.match(paused.room).champions == ("ann",)
    with refused("no_match"):
        paused.say("ann", said.EndMatch())
    assert views.match(paused.deal().room) is None


@pytest.mark.parametrize("options", [{"teams": 2}, {"format": "knockout"}])
def test_teams_and_knockouts_need_rounds(options):
    with refused("needs_rounds"):
        Evening(**options)
    evening = Evening(rounds=3, **options)
    evening.say("ann", said.Configure(unset=["rounds"]))
    assert (evening.lobby.settings.format, evening.lobby.settings.teams) == ("points", None)


def test_renaming_deleting_and_striking_reach_the_table(paused):
    paused.say("ann", said.Remove(player="bob"))
    paused.do(RenamePlayer("bob", "Rob"))
    paused.do(Erase("ann"))
    assert [row.name for row in views.match(paused.room).table] == ["Anonymous", "Rob"]
    before = rows(paused)
    paused.do(Ban("ann", True))
    assert rows(paused) == [("bob", 1, 1)]
    paused.do(Ban("ann", False))
    assert rows(paused) == before
    paused.do(Strike(paused.room.round.deal.id, "ann", True))
    assert rows(paused) == [("bob", 1, 1)]
    assert paused.refolded() == paused.room


def teams(evening):
    return {seat.player: seat.team for seat in evening.lobby.seats}


def test_teams_are_even_and_whoever_has_played_stays_in_theirs():
    evening = Evening("ann", "bob", "cat", "dan", "eve", rounds=3, teams=2)
    evening.say("ann", said.SitOut())
    evening.say("ann", said.ConfigureSeat(player="eve", team=1))
    with refused("no_such_team"):
        evening.say("ann", said.ConfigureSeat(player="eve", team=3))
    assert teams(evening) == {"ann": None, "bob": 2, "cat": 1, "dan": 2, "eve": 1}
    race(evening.deal(), bob=6, cat=5, dan=3, eve=4)
    with refused("match_running"):
        evening.say("ann", said.ConfigureSeat(player="eve", team=2))
    evening.say("bob", said.Leave())
    evening.join("fay")
    assert teams(evening) == {"ann": None, "bob": 2, "cat": 1, "dan": 2, "eve": 1, "fay": 2}


def test_nobody_changes_team_when_others_are_moved_leave_or_come_back():
    evening = Evening(*"abcdef", rounds=3, teams=2)
    assert list(teams(evening).values()) == [1, 2, 1, 2, 1, 2]
    evening.say("a", said.ConfigureSeat(player="c", team=2))
    assert list(teams(evening).values()) == [1, 2, 2, 2, 1, 2]
    evening.say("a", said.ConfigureSeat(player="f", team=1))
    evening.say("b", said.Leave())
    assert list(teams(evening).values()) == [1, None, 2, 2, 1, 1]
    evening.join("b")
    evening.say("a", said.Remove(player="d"))
    evening.say("e", said.SitOut())
    assert teams(evening) == {"a": 1, "b": 2, "c": 2, "e": None, "f": 1}
    assert evening.refolded() == evening.room
    evening.say("a", said.Configure(teams=4))
    assert set(teams(evening).values()) == {1, 2, 3, 4, None}


def test_a_handicap_gives_points_and_leaves_the_record_true():
    evening = Evening("ann", "bob", rounds=1)
    evening.say("ann", said.ConfigureSeat(player="bob", handicap=3))
    race(evening.deal(), ann=5, bob=3)
    assert rows(evening) == [("bob", 1, 2), ("ann", 2, 1)]
    record = record_of(evening.room)
    assert (record.winners, [place.cards for place in record.standings]) == (("ann",), [5, 3])


def test_a_new_bot_does_not_inherit_the_points_of_a_removed_one():
    evening = Evening("ann", rounds=2, bots=[{}]).deal()
    race(evening, ann=3)
    evening.say("ann", said.Remove(player="bot-1"))
    evening.say("ann", said.AddBot())
    assert list(evening.room.seats) == ["ann", "bot-2"]


def test_an_open_evening_is_ranked_by_points_and_leaves_out_those_who_never_played():
    evening = Evening("ann", "bob", "cat", "dan")
    evening.say("dan", said.SitOut())
    race(evening.deal(), ann=9, bob=8, cat=3)
    race(evening.deal(), ann=2, bob=4, cat=5)
    evening.say("ann", said.Remove(player="bob"))
    seats = (*evening.lobby.seats, *evening.lobby.former)
    assert {seat.player: (seat.rank, seat.points, seat.wins) for seat in seats} == {
        "bob": (1, 4, 0),
        "ann": (2, 4, 1),
        "cat": (3, 4, 1),
        "dan": (None, 0, 0),
    }


def test_sitting_out_lasts_until_it_is_taken_back_and_holds_up_nobody():
    evening = Evening("ann", "bob", "cat")
    evening.say("ann", said.SitOut())
    race(evening.deal(), bob=3, cat=4)
    assert "ann" not in {run.player for run in record_of(evening.room).runs}
    evening.supply()
    evening.ready("bob", "cat")
    evening.wait(3)
    assert set(evening.room.round.runs) == {"bob", "cat"}
    evening.ready("ann")
    race(evening, bob=3, cat=4)
    evening.supply()
    evening.say("ann", said.Start())
    evening.say("cat", said.SitOut())
    evening.wait(3)
    assert set(evening.room.round.runs) == {"ann", "bob"}


def test_somebody_has_to_race():
    evening = Evening("ann", bots=[{}])
    evening.say("ann", said.SitOut())
    with refused("nobody_racing"):
        evening.say("ann", said.Start())
    with refused("cannot_sit_out"):
        Evening(practice=True).say("ann", said.SitOut())


def test_the_host_ends_a_round_after_a_warning_and_bots_stop_too():
    evening = Evening("ann", "bob", bots=[{}])
    with refused("no_round"):
        evening.say("ann", said.EndRound())
    evening.supply()
    slow = Script(WINNING_LINE, tuple(range(0, 1000 * len(WINNING_LINE), 1000)))
    evening.do(SupplyScript(evening.room.deal.id, "bot-1", slow))
    evening.say("ann", said.Start())
    evening.wait(3)
    evening.say("ann", said.EndRound())
    evening.wait(9)
    evening.say("ann", said.EndRound())
    evening.play("bob", *line_to(3))
    evening.wait(1)
    round = evening.room.round
    assert round.closed == (round.starts_at + 10_000, "host")
    assert (round.runs["bot-1"].game.seq, round.runs["bob"].score.cards) == (11, 3)


def test_the_owner_hands_over_for_good_and_a_stand_in_only_for_now():
    evening = Evening("ann", "bob", "cat", "dan")
    evening.join("robot", program=True)
    with refused("cannot_host"):
        evening.say("ann", said.HandOver(player="robot"))
    evening.say("ann", said.HandOver(player="bob"))
    evening.say("bob", said.Leave())
    assert evening.lobby.host == "ann"
    evening.say("ann", said.HandOver(player="dan"))
    assert evening.lobby.host == "dan"
    evening.join("bob")
    assert evening.lobby.host == "bob"


def test_a_name_is_cleaned_and_keeps_the_code_from_spectators():
    evening = Evening(name="  Friday  night ").deal()
    assert evening.lobby.settings.name == "Friday night"
    evening.say("ann", said.Configure(name="Join bcd-234-fgh"))
    assert evening.lobby.settings.name == "Join •••••••••"
    evening.say("ann", said.Configure(unset=["name"]))
    assert evening.lobby.settings.name is None
