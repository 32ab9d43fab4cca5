"""What is secret from whom. Everything that a viewer is sent is built from a ``Sight``."""

from typing import NamedTuple

from canfield_race.race.room import Room


class Sight(NamedTuple):
    """Counts, seats and the clock are for everyone. This is the rest."""

    own_board: bool = False
    all_boards: bool = False
    """As their players have seen them: face-down cards stay face down."""
    record: bool = False
    """The seed, the salt and the whole deck."""
    sideline_chat: bool = True


def sight(room: Room, viewer: str | None) -> Sight:
    """What the holder of a seat may see, or with None, a spectator."""
    round, run = room.round, room.run_of(viewer)
    if round is None:
        return Sight()
    if round.closed:
        return Sight(own_board=run is not None, all_boards=True, record=True)
    racing = run is not None and run.open
    return Sight(
        own_board=round.dealt and run is not None,
        all_boards=round.dealt and round.watch == "live" and not racing,
        sideline_chat=not racing,
    )
