import pytest

from canfield_race.features.records.rules import record_of
from canfield_race.features.records.verifying import audit
from canfield_race.wire.records import Record
from tests.games import line_to
from tests.room.evening import Evening


@pytest.fixture
def record():
    evening = Evening("ann", "bob").deal()
    for player, cards in (("ann", 9), ("bob", 4)):
        evening.wait(2)
        evening.play(player, *line_to(cards))
    evening.finish("ann", "bob")
    return record_of(evening.room).model_dump(mode="json") | {"seed": None}


def faults(record, announced=None):
    return list(audit(Record.model_validate(record), announced))


def test_an_untouched_record_is_sound_and_gives_nobody_a_seat(record):
    assert faults(record, record["deck_hash"]) == []
    assert "BCD234FGH" not in str(record)


def test_a_record_is_held_to_the_hash_that_was_announced(record):
    assert faults(record, "0" * 64) == ["deck_hash: it is not the hash that was announced"]


def swap_hidden_cards(record):
    record["deck"][:2] = record["deck"][1::-1]


@pytest.mark.parametrize(
    ("tamper", "named"),
    [
        (swap_hidden_cards, "deck:"),
        (lambda record: record.update(seed="other"), "seed:"),
        (lambda record: record.update(proof=["d"]), "proof:"),
        (lambda record: record["standings"][1].update(cards=30), "bob has cards 30"),
        (lambda record: record["standings"][0].update(time_ms=100), "ann has time_ms 100"),
        (lambda record: record["standings"][1].update(rank=1), "bob has rank 1"),
        (lambda record: record["standings"].pop(0), "don't list the same players"),
        (lambda record: record["standings"].reverse(), "not in order"),
        (lambda record: record["runs"][1]["moves"].__setitem__(2, "00"), "bob's run: move 2"),
        (lambda record: record["runs"][0]["times_ms"].pop(), "ann's run: it has"),
        (lambda record: record["runs"][0]["times_ms"].__setitem__(3, 0), "run backwards"),
        (lambda record: record.update(time_limit=3), "bob's run: it goes on past"),
    ],
)
def test_tampering_is_named(record, tamper, named):
    tamper(record)
    [fault] = faults(record)
    assert named in fault
