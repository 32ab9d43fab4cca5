"""What a racer is told while the connection is down."""

import pytest

from canfield_race.room.round import DROPPED_IDLE_MS, FIRST_MOVE_MS

DONE = {"kind": "person", "program": False, "state": "finished"}
RACING = DONE | {"state": "racing"}
BOT = RACING | {"kind": "bot"}


@pytest.mark.parametrize(
    ("ends_at", "reason", "rivals", "now", "advice"),
    [
        (None, "limit", [], 10**9, "Play on: your moves are kept."),
        (360_000, "limit", [BOT], 80_000, "Moves count if you are back within 4:40."),
        (360_000, "limit", [DONE], 80_000, "Moves count if you are back within 1:40."),
        (360_000, "limit", [RACING], 80_000, "back within 1:40, unless a rival wins."),
        (50_000, "win", [DONE, RACING], 20_000, "back within 0:30."),
        (360_000, "limit", [DONE], DROPPED_IDLE_MS - 1000, "back within 0:01."),
        (360_000, "limit", [DONE], DROPPED_IDLE_MS, "The round may have closed."),
        (15_000, "idle", [DONE], 15_000, "The round may have closed."),
        (360_000, "limit", [], 360_000, "don't count"),
    ],
)
def test_the_advice_promises_no_more_than_the_server_keeps(
    node, ends_at, reason, rivals, now, advice
):
    clock = {"starts_at": 0, "ends_at": ends_at, "reason": reason}
    assert advice in node("offlineAdvice", clock, rivals, 0, now)


def test_the_advice_allows_for_a_host_who_ends_the_round(node):
    def advice(reason):
        clock = {"starts_at": 0, "ends_at": 9000, "reason": reason}
        return node("offlineAdvice", clock, [DONE], 0, 0, {"hosted": True})

    assert advice("limit").endswith("within 0:09, unless the round ends early.")
    assert advice("host").endswith("within 0:09.")


def test_a_run_that_has_no_move_stored_gets_only_its_first_minute(node):
    clock = {"starts_at": 0, "ends_at": 360_000, "reason": "limit", "first_move_by": FIRST_MOVE_MS}
    state = {"yetToStart": True}
    assert "within 0:01" in node("offlineAdvice", clock, [], 0, FIRST_MOVE_MS - 1000, state)
    assert "sit this round out" in node("offlineAdvice", clock, [], 0, FIRST_MOVE_MS, state)
