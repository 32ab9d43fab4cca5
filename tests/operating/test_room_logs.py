from msgspec.structs import replace

from canfield_race.engine.moves import Script
from canfield_race.maintenance.room_logs import restored
from canfield_race.room.room import Seat
from canfield_race.room.round import Ending
from canfield_race.wire.from_client import Start
from tests.room.evening import Evening


def count_down(evening):
    evening.supply()
    evening.say("ann", Start())
    assert evening.room.phase == "countdown"
    return evening


def test_a_first_countdown_is_called_off_and_its_deal_discarded():
    evening = count_down(Evening("ann", "bob"))
    room = restored(evening.room, evening.now, "fresh")
    assert (room.phase, room.deal, room.start_at, room.connected) == ("lobby", None, None, [])


def test_a_later_countdown_closes_so_that_no_round_number_is_used_twice():
    evening = Evening("ann", "bob").deal()
    evening.finish("ann", "bob")
    room = restored(count_down(evening).room, evening.now, "fresh")
    assert (room.phase, room.round.number) == ("results", 2)


def test_a_round_that_was_overdue_closes_at_its_own_time():
    evening = Evening("ann", "bob", time_limit=10).deal()
    room = restored(evening.room, evening.now + 60_000, "fresh")
    assert room.round.closed == Ending(room.round.starts_at + 10_000, "limit")


def test_a_challenge_in_its_countdown_keeps_its_deck_and_its_ghost_under_a_new_id():
    evening, scripts = Evening("ann"), {"ghost-bob": Script(("d",), (5,))}
    evening.supply()
    haunted = evening.room.with_seat(Seat("ghost-bob", "bob", "ghost"))
    evening.room = replace(haunted, kind="challenge", scripts=scripts)
    evening.say("ann", Start())
    room = restored(evening.room, evening.now, "fresh")
    assert (room.phase, room.scripts, room.start_at) == ("lobby", scripts, evening.now)
    assert (room.deal.deck, room.deal.id) == (evening.room.round.deal.deck, "fresh")
