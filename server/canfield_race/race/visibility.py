"""What is secret from whom. No card reaches a viewer but by leave of this file."""

from typing import NamedTuple

from canfield_race.engine.board import lay_out
from canfield_race.engine.game import Game
from canfield_race.race.room import Room
from canfield_race.wire.records import Record, SealedRecord
from canfield_race.wire.views import Board


class Visibility(NamedTuple):
    """Counts, seats and the clock are for everyone. This is the rest."""

    own_board: bool = False
    all_boards: bool = False
    """As their players have seen them: face-down cards stay face down."""
    sideline_chat: bool = True


def visibility(room: Room, viewer: str | None, insider: bool = False) -> Visibility:
    """What the holder of a seat may see, or with None, a spectator.

    An insider has finished this daily and shares a group with its player.
    """
    round, run = room.round, room.run_of(viewer)
    if round is None:
        return Visibility()
    racing = run is not None and run.open
    if round.deal.daily:
        boards_open = insider or run is not None
    else:
        boards_open = round.watch == "live" or round.closed is not None
    return Visibility(
        own_board=round.dealt and run is not None,
        all_boards=round.dealt and boards_open and not racing,
        sideline_chat=not racing,
    )


def is_open(record: Record, now: int) -> bool:
    """The seed, the salt and the deck open with the record, but a daily's wait for its day."""
    return record.opens_at is None or now >= record.opens_at


def sealed(record: Record, insider: bool) -> SealedRecord:
    """Even moves tell of the cards, so only the player and insiders get the run."""
    game, _ = Game.deal(record.deck, record.rules).replay(record.runs[0].moves)
    return SealedRecord(
        **record.model_dump(exclude={"seed", "deck", "salt", "proof", "runs"}),
        runs=record.runs if insider else (),
        opening=Board.of(lay_out(record.deck)) if insider else None,
        uncovered=game.uncovered if insider else (),
    )
