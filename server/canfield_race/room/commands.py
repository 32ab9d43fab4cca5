"""What can be asked of a room."""

from collections.abc import Mapping

from msgspec import Struct

from canfield_race.engine.moves import Script
from canfield_race.engine.variants import VariantName
from canfield_race.room.room import SocketId
from canfield_race.room.round import Deal
from canfield_race.wire.from_client import ClientMessage, React, Say


class Join(Struct, frozen=True):
    player: str
    name: str
    socket: SocketId
    program: bool = False
    reconnecting: bool = False
    """The tab had the seat before. It doesn't take the seat back from a tab that has it now."""
    emoji: str | None = None


class Reserve(Struct, frozen=True):
    """Hold a seat in a quick race for a player who is about to connect."""

    player: str
    name: str
    emoji: str | None = None


class Disconnect(Struct, frozen=True):
    player: str
    socket: SocketId
    cut_off: bool = False
    """It was the server that ended the connection, as when it stops."""


class Resume(Struct, frozen=True):
    """This process has just started, or is back from an outage. Perhaps nobody served the room."""

    since: int
    """This is a steady time, to which the room's skew must be added."""
    afresh: bool
    """The process has just opened the room, whose sockets may have died with another process."""


class FromSeat(Struct, frozen=True):
    player: str
    message: ClientMessage
    deal: Deal | None = None
    """The deal that a ``configure`` message's seed or deck gives."""


class FromSpectator(Struct, frozen=True):
    player: str
    name: str
    message: Say | React


class SupplyDeal(Struct, frozen=True):
    deal: Deal
    variant: VariantName = "standard"
    """The variant that it was graded for. The host may have changed the room's since."""


class SupplyScript(Struct, frozen=True):
    deal_id: str
    player: str
    script: Script
    variant: VariantName = "standard"
    head_start: int | None = None
    """The bot's, as it was when its run was worked out."""


class CountWatchers(Struct, frozen=True):
    replica: str
    watchers: int


class ForgetReplica(Struct, frozen=True):
    """The process that held this replica has died, so its sockets are gone."""

    replica: str
    last_seen: int
    """A steady time, because the clock may be set before this command has its turn."""


class RenamePlayer(Struct, frozen=True):
    """The player has a new name or emoji, wherever they chose it."""

    player: str
    name: str
    by_operator: bool = False
    emoji: str | None = None


class Erase(Struct, frozen=True):
    """The player has deleted themselves."""

    player: str


class TrimLog(Struct, frozen=True):
    """Store a snapshot, after which the log drops all that came before, such as a former name."""

    aliases: Mapping[str, str] = {}
    """These replace deleted players' ids. An id that is racing stays until its round has closed."""


class Strike(Struct, frozen=True):
    """The operator has struck a player's result, or put it back."""

    record: str
    player: str
    struck: bool


class Ban(Struct, frozen=True):
    """The operator has banned a player, or lifted their ban."""

    player: str
    banned: bool


class SetMembers(Struct, frozen=True):
    """These are now the members of the room's group, with their ratings."""

    members: dict[str, int]
    barred: frozenset[str]
    """Those whom the group's owner has removed."""
    paces: Mapping[str, int] = {}
    """What the group remembers. A pace that the room already has is newer."""


class DealtLate(Struct, frozen=True):
    """The deal took this long to store, and nobody could see the cards meanwhile."""

    by_ms: int


class Tick(Struct, frozen=True):
    """Asks for nothing but what has fallen due."""

    settled_at: int = 0
    """Every process has had its chance to store the moves that arrived before this."""


RoomCommand = (
    Join
    | Reserve
    | Disconnect
    | Resume
    | DealtLate
    | FromSeat
    | FromSpectator
    | SupplyDeal
    | SupplyScript
    | CountWatchers
    | ForgetReplica
    | RenamePlayer
    | Erase
    | TrimLog
    | Strike
    | Ban
    | SetMembers
    | Tick
)
