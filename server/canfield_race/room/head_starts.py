"""Head starts: how quick each racer is, and how far along the winning line that lets them begin.

``bench/head_starts.py`` measures how level this makes a mixed crowd.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from msgspec.structs import replace

from canfield_race.engine.moves import DRAW, FOUNDATION, START_OVER, Move
from canfield_race.room.match import playing_for_fun
from canfield_race.room.room import Room, Seat
from canfield_race.room.round import Round
from canfield_race.room.run import HeadStart, Run
from canfield_race.room.teams import next_line_up
from canfield_race.wire import limits

FEWEST_MOVES = 5
"""A run with fewer moves of its own says nothing of its player's pace."""

LONGEST_MOVE_MS = 30_000
"""A longer pause counts as this long, since the player was away rather than slow."""

DRAW_WORTH = 0.5
"""A draw counts as this much of a move. A head start skips most of a game's draws, which are quick,
so at full worth it would make its racer seem slower and earn them a larger one each round."""

MEMORY_MOVES = 150
"""A player's earlier pace weighs as much as this many moves of their latest run."""

SAME_PACE = 1.05
"""Whoever takes at most this many times as long as the quickest gets no head start."""

AIM = 0.97
"""A head start leaves a racer this share of the time that the quickest needs for the whole line."""

LOPSIDED = 25
"""Head starts are suggested only if somebody's would be at least this percentage."""


def percentage(pace_ms: int, quickest_ms: int) -> int:
    """The head start that lets a racer finish at about the same time as the quickest."""
    if pace_ms <= SAME_PACE * quickest_ms:
        return 0
    return min(round(100 * (1 - AIM * quickest_ms / pace_ms)), limits.HEAD_START_PERCENT)


def has_line(room: Room) -> bool:
    """Whether the next deal comes with a winning line, as only a graded one does."""
    return room.deal.proof is not None if room.deal else room.settings.grade != "random"


def for_next_round(room: Room, left_out: Collection[str] = ()) -> dict[str, int]:
    """The percentage of everybody who has a head start. The host's own choice wins.

    Nobody is levelled with those who are left out of the round, or will play it for fun.
    """
    if not has_line(room):
        return {}
    by_pace = _by_pace(room, {*left_out, *_for_fun(room)}) if room.settings.head_starts else {}
    chosen = {who: s.head_start for who, s in room.seats.items() if s.head_start is not None}
    return {player: percent for player, percent in (by_pace | chosen).items() if percent}


def _for_fun(room: Room) -> set[str]:
    match, teams = room.next_match, next_line_up(room)
    return playing_for_fun(match, {who: teams.get(who) for who in room.seats}) if match else set()


def _by_pace(room: Room, left_out: Collection[str] = ()) -> dict[str, int]:
    """People are levelled with the quickest rival. A program is one only among programs."""

    def is_rival(seat: Seat) -> bool:
        return not (seat.away or seat.sitting_out or seat.player in left_out)

    paced = [seat for seat in room.seats.values() if seat.player in room.paces]
    racing = list(filter(is_rival, paced))
    if not (rivals := [seat for seat in racing if not seat.program] or racing):
        return {}
    quickest = min(room.paces[seat.player] for seat in rivals)
    return {
        seat.player: percentage(room.paces[seat.player], quickest)
        for seat in paced
        if seat.kind == "person"
    }


def are_suggested(room: Room) -> bool:
    """Whether somebody much slower ended the last round with at most half the winner's cards."""
    round = room.round
    if not (round and round.closed and has_line(room) and "head_starts" in room.policy.options):
        return False
    if room.settings.head_starts or for_next_round(room):
        return False
    counted = [run for run in round.runs.values() if run.counts]
    most, offers = max((run.game.best for run in counted), default=0), _by_pace(room)
    return any(2 * r.game.best <= most and offers.get(r.player, 0) >= LOPSIDED for r in counted)


def moves_of(line: Sequence[Move] | None, percent: int) -> tuple[Move, ...]:
    """The moves that a head start plays."""
    return tuple(line[: len(line) * percent // 100]) if line else ()


def given(run: Run, line: Sequence[Move] | None, percents: Iterable[int]) -> dict[int, Run]:
    """A run that has no move yet, with each of these head starts. The line is played only once.

    Their moves count as made at the deal.
    """
    starts = {}
    for percent in sorted(set(percents)):
        run = run.play(moves_of(line, percent)[run.game.seq :], 0)
        game = run.game
        head_start = HeadStart(percent, game.seq, game.best, game.lowest_reserve)
        starts[percent] = replace(run, head_start=head_start)
    return starts


def paces_after(room: Room, closed: Round) -> dict[str, int]:
    """The room's paces, with what this round adds to them."""
    paces = dict(room.paces)
    for player, run in closed.runs.items():
        timed = _made_by_hand(run)
        if len(timed) >= FEWEST_MOVES:
            memory = MEMORY_MOVES if player in paces else 0
            total_ms = memory * paces.get(player, 0) + sum(ms for _, ms in timed)
            moves = memory + sum(DRAW_WORTH if move == DRAW else 1 for move, _ in timed)
            paces[player] = max(round(total_ms / moves), 1)
    return paces


def _made_by_hand(run: Run) -> list[tuple[Move, int]]:
    """The moves that the player surely made one by one, and how long each took them.

    The table plays a head start again after a restart, and it can play out a win.
    """
    moves, start = run.game.moves, run.head_start.moves
    end = moves.index(START_OVER) if START_OVER in moves else len(moves)
    if end == len(moves) and run.game.won:
        while end > start and moves[end - 1].endswith((DRAW, FOUNDATION)):
            end -= 1
    times = (0, *tuple(run.times_ms)[start:end])
    gaps = (min(later - earlier, LONGEST_MOVE_MS) for earlier, later in pairwise(times))
    return list(zip(moves[start:end], gaps, strict=True))
