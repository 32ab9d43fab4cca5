"""Moves and Finish."""

from collections.abc import Iterator

from canfield_race.race import events
from canfield_race.race.events import Event
from canfield_race.race.room import Room
from canfield_race.race.run import Run
from canfield_race.wire import limits
from canfield_race.wire.errors import Refusal
from canfield_race.wire.from_client import Finish, Moves


def move(room: Room, player: str, message: Moves, now: int) -> Iterator[Event]:
    """Store the moves that are new, up to the first illegal one.

    Refusing the whole batch would let a client guess at face-down cards for free.
    """
    run = _run(room, player, message.round)
    stored = run.game.moves
    repeated = stored[message.seq : message.seq + len(message.moves)]
    if message.seq > len(stored) or message.moves[: len(repeated)] != repeated:
        raise Refusal("out_of_step", "These moves don't follow from the ones that are stored.")
    new = message.moves[len(repeated) :]
    if new and not run.open:
        raise Refusal("run_over", "Your run is over.")

    allowed = limits.MOVES_PER_RUN - len(stored)
    game, illegal = run.game.replay(new[:allowed])
    if legal := game.moves[len(stored) :]:
        yield events.Moved(now, player, legal)
    if illegal:
        raise Refusal(illegal.code, illegal.reason)
    if len(new) > allowed:
        raise Refusal("too_many_moves", f"A run has at most {limits.MOVES_PER_RUN:,} moves.")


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
