"""Points, knockouts and teams, for any field, against the rules as the docs state them."""

from collections import defaultdict
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from canfield_race.room.match import Entrant, Match, MatchRound, table
from canfield_race.room.scoring import RoundScore

# Few values, so that ties are common.
entries = st.builds(
    RoundScore,
    cards=st.sampled_from([1, 2, 3, 52]),
    time_ms=st.sampled_from([100, 200, 90_000]),
    handicap=st.sampled_from([0, 0, 0, 1, 25]),
)


def match_of(rounds, format="points", teams=None, length=None):
    players = {player for round in rounds for player in round}
    entrants = {
        player: Entrant(player, "person", False, 1, teams and int(player) % teams + 1)
        for player in players
    }
    played = tuple(MatchRound(f"record-{n}", n, round) for n, round in enumerate(rounds))
    return Match("id", length or len(rounds), format, teams, entrants, played)


@st.composite
def ragged_rounds(draw):
    """Anybody may miss any round."""
    players = st.sampled_from([str(n) for n in range(draw(st.integers(1, 12)))])
    return draw(st.lists(st.dictionaries(players, entries, min_size=1), min_size=1, max_size=6))


@st.composite
def full_rounds(draw):
    """Everybody plays every round, and no two scores are equal."""
    size, length = draw(st.integers(2, 100)), draw(st.integers(1, 15))
    dice = Random(draw(st.integers()))
    return [
        {
            str(n): RoundScore(20, 100 * place)
            for n, place in enumerate(dice.sample(range(size), size))
        }
        for _ in range(length)
    ]


def points_in(round, player):
    def score(entry):
        return entry.cards + entry.handicap, -entry.time_ms

    own = round[player]
    return sum(score(other) < score(own) for other in round.values()) + (own.cards > 1)


@given(ragged_rounds())
def test_points_add_up_and_ties_go_to_cards_and_then_time(rounds):
    shown = table(match_of(rounds))
    assert {row.player for row in shown.table} == {player for round in rounds for player in round}
    for row in shown.table:
        played = [round[row.player] for round in rounds if row.player in round]
        by_round = [points_in(r, row.player) if row.player in r else None for r in rounds]
        assert list(row.by_round) == by_round
        assert row.points == sum(filter(None, by_round))
        assert row.cards == sum(entry.cards for entry in played)
        assert row.time_ms == sum(entry.time_ms for entry in played)
    orders = [(-row.points, -row.cards, row.time_ms) for row in shown.table]
    assert orders == sorted(orders)
    assert [row.rank for row in shown.table] == [orders.index(order) + 1 for order in orders]
    assert shown.champions == tuple(r.player for r in shown.table if r.rank == 1 and r.points)


@given(ragged_rounds(), st.sampled_from(["points", "knockout"]), st.sampled_from([None, 2, 4]))
def test_each_table_remembers_the_last_and_nobody_is_champion_early(rounds, format, teams):
    before = table(match_of(rounds[:-1], format, teams, length=len(rounds)))
    after = table(match_of(rounds, format, teams))
    assert (before.champions, before.over, after.over) == ((), False, True)
    ranks = {row.player: row.rank for row in before.table}
    assert all(row.previous_rank == ranks.get(row.player) for row in after.table)
    assert [row.rank for row in after.table] == sorted(row.rank for row in after.table)
    was_out = {row.player: row.out for row in before.table if row.out is not None}
    for row in after.table:
        if row.player in was_out:
            assert (row.out, row.by_round[-1]) == (was_out[row.player], None)
            assert row.player not in after.champions


@given(full_rounds())
def test_a_knockout_drops_the_lowest_and_leaves_two_for_the_last_round(rounds):
    shown = table(match_of(rounds, "knockout"))
    field = list(shown.table)
    for number, round in enumerate(rounds[:-1], 1):
        out = [round[row.player].time_ms for row in field if row.out == number]
        assert bool(out) == (len(field) > 2)
        field = [row for row in field if row.out != number]
        assert all(round[row.player].time_ms < time_ms for row in field for time_ms in out)
    assert len(field) == 2 or len(rounds) == 1
    lasted = [row.out or len(rounds) for row in shown.table]
    assert lasted == sorted(lasted, reverse=True)
    if any(row.out == len(rounds) - 1 for row in shown.table):
        winner = min(field, key=lambda row: rounds[-1][row.player].time_ms)
        assert shown.champions == (winner.player,)


@given(ragged_rounds(), st.integers(2, 4))
def test_a_team_scores_the_mean_of_its_members_who_played(rounds, teams):
    shown = table(match_of(rounds, teams=teams))
    expected = defaultdict(Fraction)
    for round in rounds:
        for team in range(1, teams + 1):
            if earned := [points_in(round, who) for who in round if int(who) % teams + 1 == team]:
                expected[team] += Fraction(sum(earned), len(earned))
    assert {row.team: row.points for row in shown.team_table} == pytest.approx(expected, abs=0.0051)
    best = {row.team for row in shown.team_table if row.rank == 1 and row.points}
    assert all(expected[team] == max(expected.values()) for team in best)
    assert set(shown.champions) == {row.player for row in shown.table if row.team in best}


@given(ragged_rounds(), st.sampled_from(["points", "knockout"]), st.sampled_from([None, 2]))
def test_a_struck_result_is_one_that_was_never_played(rounds, format, teams):
    match, player = match_of(rounds, format, teams), next(iter(rounds[0]))
    without = [{who: entry for who, entry in rounds[0].items() if who != player}, *rounds[1:]]
    struck = match.with_strike("record-0", player, True)
    assert table(struck) == table(match_of(without, format, teams))
    assert struck.with_strike("record-0", player, False) == match


def outs(*rounds, length):
    played = [{who: RoundScore(cards, 0) for who, cards in round.items()} for round in rounds]
    return {row.player: row.out for row in table(match_of(played, "knockout", None, length)).table}


def test_whoever_misses_a_knockout_round_is_its_lowest():
    first, second = {"a": 9, "b": 8, "c": 7, "d": 6}, {"b": 1, "c": 1, "d": 52}
    assert outs(first, second, length=3) == {"b": None, "c": None, "a": 2, "d": 1}


def test_a_tie_at_the_cut_goes_by_the_table_and_then_keeps_both():
    first, second = {"a": 9, "b": 7, "c": 8, "d": 6}, {"a": 9, "b": 5, "c": 5}
    assert outs(first, second, length=3)["b"] == 2
    assert outs({"a": 9, "b": 5, "c": 5}, length=2) == {"a": None, "b": None, "c": None}


def test_a_latecomer_is_in_a_knockout_until_somebody_is_out():
    two, three = {"a": 9, "b": 8}, {"a": 9, "b": 8, "c": 52}
    assert outs(two, three, length=4) == {"c": None, "a": None, "b": 2}
    assert outs(two | {"d": 2}, three, length=4)["c"] == 0
    assert outs(two, three, length=2)["c"] == 0


def test_a_final_of_several_rounds_goes_to_whoever_scores_most_in_them():
    scores = [{"a": 9, "b": 8, "c": 2}, {"a": 2, "b": 3}, {"a": 2, "b": 3}, {"a": 52, "b": 3}]
    rounds = [{who: RoundScore(cards, 0) for who, cards in round.items()} for round in scores]
    assert table(match_of(rounds, "knockout")).champions == ("b",)
    early = replace(match_of(rounds[:1], "knockout", length=4), ended_early=True)
    assert table(early).champions == ("a",)
