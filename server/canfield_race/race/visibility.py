"""What is secret from whom. Every card that is sent to a viewer is allowed by this file."""

from msgspec import Struct

from canfield_race.engine.board import lay_out
from canfield_race.engine.game import Game
from canfield_race.race.room import Room
from canfield_race.wire.records import Record, SealedRecord
from canfield_race.wire.views import Board


class Visibility(Struct, frozen=True):
    """Everyone sees the counts, the seats and the clock. This says what else a viewer sees."""

    own_board: bool = False
    all_boards: bool = False
    """The boards are shown as their players see them, so face-down cards stay face down."""
    sideline_chat: bool = True


def visibility(room: Room, viewer: str | None, insider: bool = False) -> Visibility:
    """What the holder of a seat may see, or with None, a spectator.

    An insider has finished this daily and shares a group with its player.
    """
    round = room.round
    if round is None:
        return Visibility()
    run = round.runs.get(viewer) if viewer else None
    racing = run is not None and run.open
    if round.deal.daily:
        boards_open = insider or run is not None
    else:
        boards_open = round.watch != "after" or round.closed is not None
    return Visibility(
        own_board=round.dealt and run is not None,
        all_boards=round.dealt and boards_open and not racing,
        sideline_chat=not racing,
    )


def own_game(room: Room, viewer: str | None) -> Game | None:
    """The viewer's own game, if they may see it."""
    run = room.run_of(viewer)
    return run.game if run and visibility(room, viewer).own_board else None


def is_open(record: Record, now: int) -> bool:
    """Whether the record's seed, salt and deck may be shown.

    A daily's stay secret until its day is over.
    """
    return record.opens_at is None or now >= record.opens_at


def sealed(record: Record, insider: bool) -> SealedRecord:
    """A daily's record without its secrets.

    Moves give cards away too, so only the player and insiders get the run.
    """
    game, _ = Game.deal(record.deck, record.rules).replay(record.runs[0].moves)
    return SealedRecord(
        **record.model_dump(exclude={"seed", "deck", "salt", "proof", "runs"}),
        runs=record.runs if insider else (),
        opening=Board.of(lay_out(record.deck)) if insider else None,
        uncovered=game.uncovered if insider else (),
    )
