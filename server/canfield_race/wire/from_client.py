"""What a client may say on a socket."""

from typing import Annotated, Literal, Self

from pydantic import Field, TypeAdapter, ValidationError, field_validator, model_validator

from canfield_race.engine.errors import Invalid
from canfield_race.wire import limits
from canfield_race.wire.fields import (
    AfterWin,
    ChatText,
    Grade,
    MatchFormat,
    Model,
    Name,
    Reaction,
    RoomName,
    Seed,
    TimeLimit,
    TypedDeck,
    TypedMove,
    TypedVariant,
    Watch,
)
from canfield_race.wire.room import Bot

CommandId = Annotated[str, Field(min_length=1, max_length=limits.COMMAND_ID_LENGTH)]


class RoomOptions(Model):
    """An option that is left out keeps its value."""

    seed: Seed | None = None
    deck: TypedDeck | None = None
    grade: Grade | None = None
    variant: TypedVariant | None = None
    time_limit: TimeLimit | None = None
    after_win: AfterWin | None = None
    """The seconds that the others get after the first win, or ``all`` to wait for everybody."""
    watch: Watch | None = None
    public: bool | None = None
    second_chances: bool | None = None
    locked: bool | None = None
    spectator_chat: bool | None = None
    reactions: bool | None = None
    name: RoomName | None = None
    rounds: int | None = Field(None, ge=1, le=limits.MATCH_ROUNDS)
    """The length of a match. A room without one plays an open evening."""
    format: MatchFormat | None = None
    teams: int | None = Field(None, ge=2, le=limits.TEAMS)
    head_starts: bool | None = None
    """Slower people begin further along the deal's winning line."""

    @model_validator(mode="after")
    def _one_kind_of_deal(self) -> Self:
        if sum(choice is not None for choice in (self.seed, self.deck, self.grade)) > 1:
            raise Invalid("several_deals", "choose one of seed, deck and grade")
        return self


class Command(Model):
    """Any message but ``moves`` and ``ping``."""

    id: CommandId | None = None
    """If given, ``done`` or ``refused`` answers with it, and sending it again does no harm."""
    round: int | None = None
    """The latest round that had begun, or 0. If given, the command is refused in a later one."""


class Ready(Command):
    type: Literal["ready"] = "ready"
    ready: bool = True


class SitOut(Command):
    """Get no cards, from the next deal until this is taken back or the player is ready."""

    type: Literal["sit_out"] = "sit_out"
    sitting_out: bool = True


class Start(Command):
    type: Literal["start"] = "start"


class Moves(Model):
    type: Literal["moves"] = "moves"
    round: int
    seq: int = Field(ge=0)
    """How many moves the run had before these."""
    moves: tuple[TypedMove, ...] = Field(fail_fast=True)

    @field_validator("moves")
    @classmethod
    def _fits_a_frame(cls, moves: tuple[str, ...]) -> tuple[str, ...]:
        if len(moves) > limits.MOVES_PER_FRAME:
            raise Invalid(
                "too_many_moves",
                f"a frame has at most {limits.MOVES_PER_FRAME} moves",
                limit=limits.MOVES_PER_FRAME,
            )
        return moves


class Finish(Command):
    type: Literal["finish"] = "finish"
    round: int


class Here(Command):
    """Keep a run that has no move yet from ending as "didn't start"."""

    type: Literal["here"] = "here"


class PlayOn(Command):
    """Say that the player is playing out the closed round's deal, or has stopped.

    The server hears none of those moves. It shows the others, and deals the player in next round.
    """

    type: Literal["play_on"] = "play_on"
    playing_on: bool = True


class Rename(Command):
    type: Literal["rename"] = "rename"
    name: Name


class Leave(Command):
    """End any run and mark the seat away now, so that nobody waits for it."""

    type: Literal["leave"] = "leave"


class Configure(RoomOptions, Command):
    type: Literal["configure"] = "configure"
    unset: frozenset[Literal["name", "rounds", "teams"]] = frozenset()
    """Options to take away again. Without ``rounds``, a room has no format and no teams."""


class ConfigureSeat(Command):
    """A value that is left out stays as it is."""

    type: Literal["configure_seat"] = "configure_seat"
    player: str
    team: int | None = Field(None, ge=1, le=limits.TEAMS)
    handicap: int | None = Field(None, ge=0, le=limits.HANDICAP_CARDS)
    head_start: int | None = Field(None, ge=0, le=limits.HEAD_START_PERCENT)
    """The percentage of the deal's winning line that is played for them, whatever their pace."""
    unset: frozenset[Literal["head_start"]] = frozenset()
    """Without a ``head_start`` of its own, a seat follows the room's ``head_starts``."""


class HoldPause(Command):
    """Stop the pause between a match's rounds from running out. ``start`` goes on."""

    type: Literal["hold"] = "hold"


class EndRound(Command):
    type: Literal["end_round"] = "end_round"


class EndMatch(Command):
    """End a match between its rounds, with the table as it stands."""

    type: Literal["end_match"] = "end_match"


class HandOver(Command):
    type: Literal["hand_over"] = "hand_over"
    player: str


class AddBot(Bot, Command):
    type: Literal["add_bot"] = "add_bot"


class Remove(Command):
    type: Literal["remove"] = "remove"
    player: str


class Mute(Command):
    type: Literal["mute"] = "mute"
    player: str = Field(max_length=32)
    muted: bool = True


class Say(Command):
    type: Literal["say"] = "say"
    text: ChatText


class React(Command):
    type: Literal["react"] = "react"
    emoji: Reaction


class Ping(Model):
    type: Literal["ping"] = "ping"


AnyCommand = (
    Ready
    | SitOut
    | Start
    | Finish
    | Here
    | PlayOn
    | Rename
    | Leave
    | Configure
    | ConfigureSeat
    | HoldPause
    | EndRound
    | EndMatch
    | HandOver
    | AddBot
    | Remove
    | Mute
    | Say
    | React
)
ClientMessage = Annotated[Moves | Ping | AnyCommand, Field(discriminator="type")]
client_message: TypeAdapter[ClientMessage] = TypeAdapter(ClientMessage)


class _Labelled(Model):
    id: CommandId


def command_id(frame: str | bytes) -> str | None:
    """The id in a frame that is being refused unread, so that the refusal can name it."""
    try:
        return _Labelled.model_validate_json(frame).id
    except ValidationError:
        return None
