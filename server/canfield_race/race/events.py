"""What a room's log holds. These classes are a stored format: change them only by adding."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, TypeAdapter

from canfield_race.engine.moves import Move
from canfield_race.race.room import Remark, Room, Seat, Settings, Socket
from canfield_race.race.round import Deal, Reason
from canfield_race.race.run import Script


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The whole room. A log begins with one, and what precedes one can be trimmed."""

    at: int
    room: Room
    type: Literal["snapshot"] = "snapshot"


@dataclass(frozen=True, slots=True)
class Seated:
    at: int
    seat: Seat
    type: Literal["seated"] = "seated"


@dataclass(frozen=True, slots=True)
class Unseated:
    at: int
    player: str
    barred: bool
    type: Literal["unseated"] = "unseated"


@dataclass(frozen=True, slots=True)
class Connected:
    at: int
    player: str
    socket: Socket
    type: Literal["connected"] = "connected"


@dataclass(frozen=True, slots=True)
class Disconnected:
    at: int
    player: str
    type: Literal["disconnected"] = "disconnected"


@dataclass(frozen=True, slots=True)
class WentAway:
    at: int
    player: str
    type: Literal["went_away"] = "went_away"


@dataclass(frozen=True, slots=True)
class Renamed:
    at: int
    player: str
    name: str
    type: Literal["renamed"] = "renamed"


@dataclass(frozen=True, slots=True)
class Readied:
    at: int
    player: str
    ready: bool
    type: Literal["readied"] = "readied"


@dataclass(frozen=True, slots=True)
class Configured:
    at: int
    settings: Settings
    type: Literal["configured"] = "configured"


@dataclass(frozen=True, slots=True)
class DealChosen:
    """The next round's deal, or None when a new one is needed."""

    at: int
    deal: Deal | None
    type: Literal["deal_chosen"] = "deal_chosen"


@dataclass(frozen=True, slots=True)
class Scripted:
    at: int
    player: str
    script: Script
    type: Literal["scripted"] = "scripted"


@dataclass(frozen=True, slots=True)
class StartCalled:
    at: int
    start_at: int
    type: Literal["start_called"] = "start_called"


@dataclass(frozen=True, slots=True)
class CountdownBegan:
    at: int
    starts_at: int
    type: Literal["countdown_began"] = "countdown_began"


@dataclass(frozen=True, slots=True)
class CalledOff:
    """A daily's countdown ended with its player gone, so the attempt is not spent."""

    at: int
    type: Literal["called_off"] = "called_off"


@dataclass(frozen=True, slots=True)
class Dealt:
    at: int
    type: Literal["dealt"] = "dealt"


@dataclass(frozen=True, slots=True)
class Moved:
    at: int
    player: str
    moves: tuple[Move, ...]
    type: Literal["moved"] = "moved"


@dataclass(frozen=True, slots=True)
class Finished:
    at: int
    player: str
    type: Literal["finished"] = "finished"


@dataclass(frozen=True, slots=True)
class WentIdle:
    at: int
    ends_at: int
    type: Literal["went_idle"] = "went_idle"


@dataclass(frozen=True, slots=True)
class Closed:
    at: int
    reason: Reason
    type: Literal["closed"] = "closed"


@dataclass(frozen=True, slots=True)
class Said:
    at: int
    remark: Remark
    type: Literal["said"] = "said"


@dataclass(frozen=True, slots=True)
class Muted:
    at: int
    player: str
    muted: bool
    type: Literal["muted"] = "muted"


@dataclass(frozen=True, slots=True)
class Watched:
    at: int
    replica: str
    watchers: int
    type: Literal["watched"] = "watched"


@dataclass(frozen=True, slots=True)
class Erased:
    at: int
    player: str
    type: Literal["erased"] = "erased"


Event = (
    Snapshot
    | Seated
    | Unseated
    | Connected
    | Disconnected
    | WentAway
    | Renamed
    | Readied
    | Configured
    | DealChosen
    | Scripted
    | StartCalled
    | CountdownBegan
    | CalledOff
    | Dealt
    | Moved
    | Finished
    | WentIdle
    | Closed
    | Said
    | Muted
    | Watched
    | Erased
)

_events = TypeAdapter(
    list[Annotated[Event, Field(discriminator="type")]],
    config=ConfigDict(hide_input_in_errors=True),  # Errors are logged, and events hold seeds.
)


def encode(events: list[Event]) -> bytes:
    return _events.dump_json(events)


def decode(stored: str | bytes) -> list[Event]:
    return _events.validate_json(stored)
