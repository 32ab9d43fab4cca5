"""Moves and Finish."""

from collections.abc import Iterator

from msgspec.structs import replace

from canfield_race.race import events
from canfield_race.race.events import Event
from canfield_race.race.room import Room
from canfield_race.race.run import Run
from canfield_race.wire import limits
from canfield_race.wire.errors import Refusal
from canfield_race.wire.from_client import Finish, Moves


def move(room: Room, player: str, message: Moves, now: int) -> Iterator[Event]:
    """The moves that are new. Applying them finds out whether they are legal."""
    run = _run(room, player, message.round)
    stored = run.game.moves
    repeated = stored[message.seq : message.seq + len(message.moves)]
    if message.seq > len(stored) or message.moves[: len(repeated)] != repeated:
        raise Refusal("out_of_step", "These moves don't follow from the ones that are stored.")
    new = message.moves[len(repeated) :]
    if new and not run.open:
        raise Refusal("run_over", "Your run is over.")

    allowed = limits.MOVES_PER_RUN - len(stored)
    if new and allowed:
        yield events.Moved(now, player, new[:allowed])
    if len(new) > allowed:
        raise Refusal("too_many_moves", f"A run has at most {limits.MOVES_PER_RUN:,} moves.")


def legal_part(room: Room, moved: events.Moved) -> events.Moved:
    """The moves before an illegal one stand, or a client could guess hidden cards for free."""
    assert room.round
    before = room.round.runs[moved.player].game
    after, _ = before.replay(moved.moves)
    return replace(moved, moves=after.moves[len(before.moves) :])


def finish(room: Room, player: str, message: Finish, now: int) -> Iterator[Event]:
    if _run(room, player, message.round).open:
        yield events.Finished(now, player)


def _run(room: Room, player: str, number: int) -> Run:
    if room.round is None or not room.round.dealt:
        raise Refusal("not_dealt", "The cards have not been dealt yet.")
    if number != room.round.number:
        raise Refusal("wrong_round", f"This room is in round {room.round.number}.")
    if player not in room.round.runs:
        raise Refusal("not_dealt", "You are seated for the next round.")
    return room.round.runs[player]
