"""What is secret from whom. Every card that is sent to a viewer is allowed by this file."""

from msgspec import Struct

from canfield_race.engine.board import lay_out
from canfield_race.engine.game import Game
from canfield_race.race.room import Room
from canfield_race.race.round import Round
from canfield_race.race.run import Run
from canfield_race.wire.records import Record, SealedRecord
from canfield_race.wire.views import Board


class Visibility(Struct, frozen=True):
    """Everyone sees the counts, the seats and the clock. This says what else a viewer sees."""

    own_board: bool = False
    all_boards: bool = False
    """The boards are shown as their players see them, so face-down cards stay face down."""
    hidden: int = 0
    """How many cards at the bottom of the reserve are secret on those boards.

    Each board is shown as far as its last move before it uncovered one of them.
    """
    sideline_chat: bool = True


def visibility(
    room: Room, seat: str | None, insider: bool = False, spectator: str | None = None
) -> Visibility:
    """What the holder of a seat may see, or with None, a spectator.

    A spectator who connected as a player is named, because they may have a run in this round.
    An insider has finished this daily and shares a group with its player.
    """
    round = room.round
    if round is None:
        return Visibility()
    run = room.run_of(seat or spectator)
    racing = run is not None and run.open
    own_board = seat is not None and run is not None
    if round.deal.daily:
        boards_open = insider or own_board
    else:
        boards_open = round.watch != "after" or round.closed is not None
    all_boards = round.dealt and boards_open and not (own_board and racing)
    return Visibility(
        own_board=round.dealt and own_board,
        all_boards=all_boards,
        hidden=_hidden(round, run) if all_boards else 0,
        sideline_chat=not racing,
    )


def _hidden(round: Round, own: Run | None) -> int:
    """The fair view hides every card that an open run has yet to uncover.

    A viewer whose run has ended keeps the cards that it uncovered. One whose run is open gets no
    more than a stranger, because a rival's moves with those cards would show them the way.
    """
    if round.watch == "live" and not (own and own.open):
        return 0
    hidden = max((face_down(run.game) for run in could_peek(round)), default=0)
    return min(hidden, face_down(own.game)) if own and not own.open else hidden


def could_peek(round: Round) -> list[Run]:
    """The runs that a card could help to win. Bots' and ghosts' moves are fixed at the deal."""
    return [run for run in round.people if run.open and run.counts]


def face_down(game: Game) -> int:
    """How many reserve cards the game has never uncovered. Undo and restarts don't raise it."""
    return max(game.lowest_reserve - 1, 0)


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
        opening=Board.of(lay_out(record.deck, record.rules.variant)) if insider else None,
        uncovered=game.uncovered if insider else (),
    )
