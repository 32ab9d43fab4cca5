"""What the server says on a socket: ``room`` once a phase, then only what changes."""

from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from canfield_race.engine.cards import Card
from canfield_race.engine.moves import Move
from canfield_race.wire.errors import Problem
from canfield_race.wire.fields import Model, Phase, RoomKind
from canfield_race.wire.matches import Match
from canfield_race.wire.room import (
    Board,
    ChatLine,
    Clock,
    Deal,
    Lobby,
    RoomPolicy,
    RunUpdate,
    Standing,
)


class Hold(Model):
    """Which boards are shown behind their runs, and why. Both lists are empty when all are live."""

    boards: tuple[str, ...] = ()
    """The players whose boards are behind."""
    waiting_for: tuple[str, ...] = ()
    """The players whose open runs have yet to uncover a card that those boards would show next."""


class RoomMessage(Model):
    """Everything this viewer may see. Sent on connecting and at each change of phase."""

    type: Literal["room"] = "room"
    kind: RoomKind
    policy: RoomPolicy = RoomPolicy()
    watch_code: str
    you: str | None
    """The viewer's seat; null on the watch socket."""
    phase: Phase
    round: int
    now: int
    lobby: Lobby
    standings: tuple[Standing, ...]
    chat: tuple[ChatLine, ...]
    match: Match | None = None
    """The match that is being played, has just ended or is about to begin."""
    clock: Clock | None = None
    deal: Deal | None = None
    record: str | None = None
    """The id of the round's record, once the round has closed."""
    winners: tuple[str, ...] | None = None
    """Who won, once the round has closed. It can be several players, or none."""
    group_deal: str | None = None
    """The id of the group's deal at which this room is an attempt."""
    challenge: str | None = None
    """The id of the challenge that this room answers."""
    opening: Board | None = None
    """The board as dealt, for a viewer who may see any board."""
    board: Board | None = None
    seq: int | None = None
    moves: tuple[Move, ...] | None = None
    uncovered: tuple[Card, ...] | None = None
    """Every reserve card that the viewer's own run has seen, top first."""
    inherited: int = 0
    """How many of ``moves`` the run began with: a head start, or those of a recorded run."""
    play_on: tuple[Card, ...] | None = None
    """The whole reserve, top first, if the round closed while the viewer was still playing."""
    showed_up: bool = False
    """The viewer has said ``here`` in this round, so their run needs no early move."""
    boards: tuple[RunUpdate, ...] | None = None
    """Every run, as far as this viewer may see it."""
    hold: Hold = Hold()


class Ack(Model):
    """The run's first ``seq`` moves are stored, and leave this reserve."""

    type: Literal["ack"] = "ack"
    round: int
    seq: int
    reserve_top: Card | None
    reserve_count: int
    uncovered: tuple[Card, ...]
    """Every reserve card that the run has seen, top first."""


class Done(Model):
    """The command with this id is carried out and stored."""

    type: Literal["done"] = "done"
    id: str


class Refused(Problem):
    """For moves, it also carries the run as it is stored."""

    type: Literal["refused"] = "refused"
    id: str | None = None
    """The id of the command that is refused, if it had one."""
    round: int | None = None
    seq: int | None = None
    board: Board | None = None
    moves: tuple[Move, ...] | None = None
    uncovered: tuple[Card, ...] | None = None


class StandingsMessage(Model):
    type: Literal["standings"] = "standings"
    standings: tuple[Standing, ...]


class LobbyMessage(Model):
    type: Literal["lobby"] = "lobby"
    lobby: Lobby


class MatchMessage(Model):
    type: Literal["match"] = "match"
    match: Match | None


class ClockMessage(Model):
    type: Literal["clock"] = "clock"
    clock: Clock


class BoardsMessage(Model):
    type: Literal["boards"] = "boards"
    round: int
    opening: Board | None
    """This is given only the first time that the viewer may see the boards."""
    boards: tuple[RunUpdate, ...]
    """The boards that have moved on. There are none if only ``hold`` has changed."""
    hold: Hold = Hold()


class ProgressMessage(Model):
    """With ``changes=true``, this stands in for most ``standings``."""

    type: Literal["progress"] = "progress"
    runs: tuple[tuple[int, int, int, int, int], ...]
    """For each run that has changed: its mark, cards, time, reserve count, and 1 if it is open."""


class PlayedMessage(Model):
    """With ``changes=true``, this stands in for ``boards`` once the viewer has the opening."""

    type: Literal["played"] = "played"
    runs: tuple[tuple[int, int, tuple[Move, ...], tuple[Card, ...]], ...]
    """A run's mark, ``seq``, ``moves`` and ``uncovered``, which is empty unless it has grown."""
    hold: tuple[tuple[int, ...], tuple[int, ...]] | None
    """The marks of the held boards and of the runs that they wait for. Null if neither changed."""


class ChangesMessage(Model):
    """With ``changes=true``, this stands in for ``lobby``, and for ``room`` after the first."""

    type: Literal["changes"] = "changes"
    lobby: dict[str, Any]
    """The lobby's fields that have changed, other than its seats."""
    seats: tuple[dict[str, Any], ...]
    """For each seat that is new or has changed: ``player``, and the fields that have."""
    order: tuple[str, ...] | None
    """The players in the order of their seats, unless seats have only been added at the end."""
    room: dict[str, Any] | None
    """A ``room`` message without its lobby, nor any standings, match or chat that are the same."""


class ChatMessage(Model):
    """Lines new to this viewer. Those held back during a race arrive late: order them by id."""

    type: Literal["chat"] = "chat"
    lines: tuple[ChatLine, ...]


class Pong(Model):
    type: Literal["pong"] = "pong"
    now: int


ServerMessage = Annotated[
    RoomMessage
    | Ack
    | Done
    | Refused
    | StandingsMessage
    | LobbyMessage
    | MatchMessage
    | ClockMessage
    | BoardsMessage
    | ProgressMessage
    | PlayedMessage
    | ChangesMessage
    | ChatMessage
    | Pong,
    Field(discriminator="type"),
]
server_message: TypeAdapter[ServerMessage] = TypeAdapter(ServerMessage)
