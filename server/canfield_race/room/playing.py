"""Moves, Finish, showing up without a move, and playing on after the close."""

from collections.abc import Iterator

from msgspec.structs import replace

from canfield_race.room import events
from canfield_race.room.events import Event
from canfield_race.room.match import LONGEST_PAUSE_MS, PAUSE_MS
from canfield_race.room.room import Room
from canfield_race.room.round import Round
from canfield_race.room.seating import require_seat
from canfield_race.room.visibility import reserve_to_play_on
from canfield_race.wire import limits
from canfield_race.wire.errors import Refusal
from canfield_race.wire.from_client import Finish, Moves


def move(room: Room, player: str, message: Moves, arrived_at: int) -> Iterator[Event]:
    """The moves that are new. Applying them finds out whether they are legal."""
    round = _round(room, player, message.round)
    run = round.runs[player]
    stored = run.game.seq
    repeated = (
        run.game.moves_since(message.seq)[: len(message.moves)] if message.seq < stored else ()
    )
    if message.seq > stored or message.moves[: len(repeated)] != repeated:
        raise Refusal("out_of_step", "These moves don't follow from the ones that are stored.")
    new = message.moves[len(repeated) :]
    if new and not run.started:
        raise Refusal("run_over", "Your run had no move in its first minute.", case="not_started")
    if new and (not run.open or round.is_over(arrived_at)):
        raise Refusal("run_over", "Your run is over.", case="move")

    allowed = limits.MOVES_PER_RUN - stored
    if new and allowed:
        yield events.Moved(arrived_at, player, new[:allowed])
    if len(new) > allowed:
        raise Refusal(
            "too_many_moves",
            f"A run has at most {limits.MOVES_PER_RUN:,} moves.",
            limit=limits.MOVES_PER_RUN,
        )


def legal_part(room: Room, moved: events.Moved) -> events.Moved:
    """The moves before an illegal one stand, or a client could guess hidden cards for free."""
    assert room.round
    before = room.round.runs[moved.player].game
    after, _ = before.replay(moved.moves)
    return replace(moved, moves=after.moves_since(before.seq))


def finish(room: Room, player: str, message: Finish, now: int) -> Iterator[Event]:
    if _round(room, player, message.round).runs[player].open:
        yield events.Finished(now, player)


def show_up(room: Room, player: str, now: int) -> Iterator[Event]:
    if room.phase == "racing" and room.is_racing(player):
        yield events.ShowedUp(now, player)


def play_on(room: Room, player: str, playing_on: bool, now: int) -> Iterator[Event]:
    """A private match's pause grows while anybody plays on, and shrinks when the last one stops.

    This may arrive after the next countdown has begun, and then means nothing.
    """
    if not reserve_to_play_on(room, player) or room.seats[player].playing_on == playing_on:
        return
    yield events.Seated(now, replace(room.seats[player], playing_on=playing_on))
    if room.pause_ends_at and not room.settings.public:
        assert room.round
        assert room.round.closed
        if playing_on:
            longest = min(room.round.closed.at, now) + LONGEST_PAUSE_MS
            yield events.PauseHeld(now, until=max(room.pause_ends_at, longest))
        elif sum(seat.playing_on for seat in room.seats.values()) == 1:
            yield events.PauseHeld(now, until=min(room.pause_ends_at, now + PAUSE_MS))


def _round(room: Room, player: str, number: int) -> Round:
    """The round with this number, provided that the player has cards in it."""
    require_seat(room, player)
    if room.round is None or not room.round.dealt:
        raise Refusal("not_dealt", "The cards have not been dealt yet.", case="not_yet")
    if number != room.round.number:
        raise Refusal(
            "wrong_round", f"This room is in round {room.round.number}.", round=room.round.number
        )
    if player not in room.round.runs:
        raise Refusal("not_dealt", "You are seated for the next round.", case="next_round")
    return room.round
