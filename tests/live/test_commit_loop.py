"""Who gets a turn, and when."""

import asyncio
from types import SimpleNamespace

import pytest

from canfield_race.live import commit_loop
from canfield_race.live.commit_loop import LONGEST_TURN_S, OTHERS_PER_TURN, CommitLoop, Pace
from canfield_race.live.store import LogStore


async def test_a_move_goes_ahead_of_a_crowd_whose_rooms_all_get_their_turns(db):
    loop, served = CommitLoop(LogStore(db)), []
    turns = [asyncio.Future() for _ in range(3 * OTHERS_PER_TURN)]
    for turn in turns:
        turn.add_done_callback(served.append)
        loop.give_turn(turn, urgent=False)
    *crowd, mover = turns
    loop.give_turn(mover, urgent=True)
    await mover
    assert sum(turn.done() for turn in crowd) == OTHERS_PER_TURN
    await asyncio.wait(crowd)
    assert served == [mover, *crowd]


@pytest.mark.parametrize(
    ("load", "share"), [(0.1, 0), (0.55, 0), (0.7, 0.5), (0.85, 1), (1, 1)], ids=str
)
def test_turns_are_spaced_only_while_the_process_is_short_of_cpu(monkeypatch, load, share):
    spent = SimpleNamespace(wall=0, cpu=0)
    timers = SimpleNamespace(monotonic=lambda: spent.wall, thread_time=lambda: spent.cpu)
    monkeypatch.setattr(commit_loop, "time", timers)
    pace = Pace()

    def pause_after_a_while(load):
        for _ in range(300):
            spent.wall += 0.01
            spent.cpu += 0.01 * load
            pause_s = pace.next_turn() - spent.wall
        return pause_s

    assert pause_after_a_while(load) == pytest.approx(share * LONGEST_TURN_S, abs=1e-4)
    assert pause_after_a_while(0.2) == 0
