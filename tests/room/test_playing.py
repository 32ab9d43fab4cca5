import pytest

from canfield_race.wire.from_client import Moves, Start
from tests.games import WINNING_LINE, line_to
from tests.room.evening import Evening, refused


def stored(evening):
    return evening.room.run_of("ann").game.moves


def test_moves_sent_again_are_applied_once():
    evening = Evening("ann").deal()
    for seq, end in ((0, 4), (0, 4), (2, 6), (1, 3)):
        evening.say("ann", Moves(round=1, seq=seq, moves=WINNING_LINE[seq:end]))
    assert stored(evening) == WINNING_LINE[:6]


def test_the_winning_moves_sent_again_after_the_close_are_not_refused():
    evening = Evening("ann").deal()
    evening.play("ann", *WINNING_LINE)
    evening.say("ann", Moves(round=1, seq=len(WINNING_LINE) - 3, moves=WINNING_LINE[-3:]))
    assert (evening.room.phase, stored(evening)) == ("results", WINNING_LINE)


@pytest.mark.parametrize(("seq", "moves"), [(3, ("d",)), (1, ("u", "d")), (3, ())])
def test_moves_that_differ_or_leave_a_gap_are_out_of_step(seq, moves):
    evening = Evening("ann").deal()
    evening.play("ann", "d", "d")
    with refused("out_of_step"):
        evening.say("ann", Moves(round=1, seq=seq, moves=moves))
    assert stored(evening) == ("d", "d")


def test_no_move_counts_before_the_deal_in_another_round_or_after_finishing():
    evening = Evening("ann", "bob")
    evening.supply()
    evening.say("ann", Start())
    evening.wait(2.999)
    with refused("not_dealt"):
        evening.play("ann", "d")
    evening.wait(0.001)
    with refused("wrong_round"):
        evening.say("ann", Moves(round=2, seq=0, moves=("d",)))
    evening.finish("ann")
    with refused("run_over"):
        evening.play("ann", "d")


def test_a_run_has_at_most_ten_thousand_moves():
    evening = Evening("ann").deal()
    with refused("too_many_moves"):
        evening.play("ann", *"d" * 10_001)
    assert len(stored(evening)) == 10_000


def test_scores_are_cards_then_time_in_tenths_and_equal_ones_share_a_rank():
    evening = Evening("ann", "bob", "cat", "dan").deal()
    for player, pause, cards in (
        ("dan", 1.01, 2),
        ("cat", 0.08, 2),
        ("bob", 0.02, 2),
        ("ann", 9, 3),
    ):
        evening.wait(pause)
        evening.play(player, *line_to(cards))
    assert evening.places == [
        ("ann", 1, 3, 10_100),
        ("cat", 2, 2, 1000),
        ("dan", 2, 2, 1000),
        ("bob", 4, 2, 1100),
    ]


def test_undo_never_lowers_the_score_and_redoing_never_moves_its_time():
    evening = Evening("ann", second_chances=True).deal()
    evening.wait(1)
    evening.play("ann", *line_to(5))
    evening.wait(1)
    evening.play("ann", "s", *line_to(5))
    assert evening.places == [("ann", 1, 5, 1000)]


def test_a_restart_needs_second_chances():
    with refused("no_restart"):
        Evening("ann", second_chances=False).deal().play("ann", "s")


def test_the_tally_counts_first_places_and_the_bankroll():
    evening = Evening("ann", "bob")
    for leader in ("ann", "bob", "ann", None):
        evening.deal()
        if leader:
            evening.play(leader, *line_to(11))
        evening.finish("ann", "bob")
    tally = [(seat.rounds, seat.wins, seat.bankroll) for seat in evening.room.seats.values()]
    assert tally == [(4, 2, 5 + 5 - 45 - 45), (4, 1, 5 - 45 - 45 - 45)]
    assert evening.refolded() == evening.room
