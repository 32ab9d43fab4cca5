"""What a client may say on a socket."""

from typing import Annotated, Literal, Self

from pydantic import Field, TypeAdapter, field_validator, model_validator

from canfield_race.wire import limits
from canfield_race.wire.fields import (
    ChatText,
    Grade,
    Model,
    Name,
    Reaction,
    Seed,
    TimeLimit,
    TypedDeck,
    TypedMove,
    Watch,
)
from canfield_race.wire.views import Bot


class RoomOptions(Model):
    """What is left out stays as it is."""

    seed: Seed | None = None
    deck: TypedDeck | None = None
    grade: Grade | None = None
    time_limit: TimeLimit | None = None
    watch: Watch | None = None
    public: bool | None = None
    second_chances: bool | None = None
    locked: bool | None = None
    spectator_chat: bool | None = None

    @model_validator(mode="after")
    def _one_kind_of_deal(self) -> Self:
        if sum(choice is not None for choice in (self.seed, self.deck, self.grade)) > 1:
            raise ValueError("choose one of seed, deck and grade")
        return self


class Ready(Model):
    type: Literal["ready"] = "ready"
    ready: bool = True


class Start(Model):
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
            raise ValueError(f"a frame has at most {limits.MOVES_PER_FRAME} moves")
        return moves


class Finish(Model):
    type: Literal["finish"] = "finish"
    round: int


class Rename(Model):
    type: Literal["rename"] = "rename"
    name: Name


class Leave(Model):
    """Go away now, rather than be waited for."""

    type: Literal["leave"] = "leave"


class Configure(RoomOptions):
    type: Literal["configure"] = "configure"


class AddBot(Bot):
    type: Literal["add_bot"] = "add_bot"


class Remove(Model):
    type: Literal["remove"] = "remove"
    player: str


class Mute(Model):
    type: Literal["mute"] = "mute"
    player: str = Field(max_length=32)
    muted: bool = True


class Say(Model):
    type: Literal["say"] = "say"
    text: ChatText


class React(Model):
    type: Literal["react"] = "react"
    emoji: Reaction


class Ping(Model):
    type: Literal["ping"] = "ping"


ClientMessage = Annotated[
    Ready
    | Start
    | Moves
    | Finish
    | Rename
    | Leave
    | Configure
    | AddBot
    | Remove
    | Mute
    | Say
    | React
    | Ping,
    Field(discriminator="type"),
]
client_message: TypeAdapter[ClientMessage] = TypeAdapter(ClientMessage)
