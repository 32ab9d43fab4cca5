"""What can be asked of a room."""

from dataclasses import dataclass

from canfield_race.race.room import Socket
from canfield_race.race.round import Deal
from canfield_race.race.run import Script
from canfield_race.wire.from_client import ClientMessage, React, Say


@dataclass(frozen=True, slots=True)
class Join:
    player: str
    name: str
    socket: Socket


@dataclass(frozen=True, slots=True)
class Disconnect:
    player: str
    socket: Socket


@dataclass(frozen=True, slots=True)
class FromSeat:
    player: str
    message: ClientMessage
    deal: Deal | None = None
    """The deal that a ``configure`` message's seed or deck gives."""


@dataclass(frozen=True, slots=True)
class FromSpectator:
    player: str
    name: str
    message: Say | React


@dataclass(frozen=True, slots=True)
class SupplyDeal:
    deal: Deal


@dataclass(frozen=True, slots=True)
class SupplyScript:
    deal_id: str
    player: str
    script: Script


@dataclass(frozen=True, slots=True)
class CountWatchers:
    replica: str
    watchers: int


@dataclass(frozen=True, slots=True)
class ForgetReplica:
    """Its process has died, and its sockets with it."""

    replica: str
    last_seen: int


@dataclass(frozen=True, slots=True)
class Erase:
    """The player has deleted themselves."""

    player: str


@dataclass(frozen=True, slots=True)
class Tick:
    """Only what is overdue."""


Command = (
    Join
    | Disconnect
    | FromSeat
    | FromSpectator
    | SupplyDeal
    | SupplyScript
    | CountWatchers
    | ForgetReplica
    | Erase
    | Tick
)
