"""What a room's log holds. These classes are a stored format: change them only by adding."""

from msgspec import Struct

from canfield_race.engine.moves import Move, Script
from canfield_race.room.room import Remark, Room, RoomSettings, Seat, SocketId
from canfield_race.room.round import Deal, EndReason


class _Event(Struct, frozen=True):
    at: int


class Snapshot(_Event, frozen=True, tag="snapshot"):
    """The whole room. A log begins with one, and what precedes one can be trimmed."""

    room: Room


class Seated(_Event, frozen=True, tag="seated"):
    seat: Seat


class Unseated(_Event, frozen=True, tag="unseated"):
    player: str
    barred: bool


class Connected(_Event, frozen=True, tag="connected"):
    player: str
    socket: SocketId


class Disconnected(_Event, frozen=True, tag="disconnected"):
    player: str
    cut_off: bool = False
    """It was the server that ended the connection."""


class WentAway(_Event, frozen=True, tag="went_away"):
    player: str
    left: bool = False


class Renamed(_Event, frozen=True, tag="renamed"):
    player: str
    name: str


class Readied(_Event, frozen=True, tag="readied"):
    player: str
    ready: bool


class SatOut(_Event, frozen=True, tag="sat_out"):
    player: str
    sitting_out: bool


class SeatConfigured(_Event, frozen=True, tag="seat_configured"):
    player: str
    team: int | None
    handicap: int
    head_start: int | None = None


class HandedOver(_Event, frozen=True, tag="handed_over"):
    player: str


class Configured(_Event, frozen=True, tag="configured"):
    settings: RoomSettings


class DealChosen(_Event, frozen=True, tag="deal_chosen"):
    """The next round's deal, or None when a new one is needed."""

    deal: Deal | None


class Scripted(_Event, frozen=True, tag="scripted"):
    player: str
    script: Script


class StartCalled(_Event, frozen=True, tag="start_called"):
    """With no time, the start that was called is cancelled."""

    start_at: int | None
    automatic: bool = False
    hurried: bool = False


class PauseHeld(_Event, frozen=True, tag="pause_held"):
    """The match waits for its host or, if it is given, only until that time."""

    until: int | None = None


class MatchEnded(_Event, frozen=True, tag="match_ended"):
    """The host has ended the match before its last round."""


class Struck(_Event, frozen=True, tag="struck"):
    record: str
    player: str
    struck: bool


class Banned(_Event, frozen=True, tag="banned"):
    player: str
    banned: bool


class MembersSet(_Event, frozen=True, tag="enrolled"):
    members: dict[str, int]
    barred: frozenset[str]
    paces: dict[str, int] = {}


class CountdownBegan(_Event, frozen=True, tag="countdown_began"):
    starts_at: int
    sitting_out: tuple[str, ...] = ()
    head_starts: dict[str, int] = {}


class CalledOff(_Event, frozen=True, tag="called_off"):
    """The countdown ended with too few people there. No card was shown, so the deal is kept."""


class Postponed(_Event, frozen=True, tag="postponed"):
    """The clock starts later, because the server cut somebody off or was slow with the cards."""

    starts_at: int


class Dealt(_Event, frozen=True, tag="dealt"):
    absent: tuple[str, ...] = ()
    """Those in the countdown who were not there at its end, and get no run."""


class Moved(_Event, frozen=True, tag="moved"):
    player: str
    moves: tuple[Move, ...]


class Finished(_Event, frozen=True, tag="finished"):
    player: str


class ShowedUp(_Event, frozen=True, tag="showed_up"):
    player: str


class DidNotStart(_Event, frozen=True, tag="did_not_start"):
    player: str


class WentIdle(_Event, frozen=True, tag="went_idle"):
    ends_at: int


class CutShort(_Event, frozen=True, tag="cut_short"):
    ends_at: int


class Closed(_Event, frozen=True, tag="closed"):
    reason: EndReason


class Said(_Event, frozen=True, tag="said"):
    remark: Remark


class Muted(_Event, frozen=True, tag="muted"):
    player: str
    muted: bool


class Watched(_Event, frozen=True, tag="watched"):
    replica: str
    watchers: int


class Erased(_Event, frozen=True, tag="erased"):
    player: str


class CommandDone(_Event, frozen=True, tag="command_done"):
    key: str


class Resumed(_Event, frozen=True, tag="resumed"):
    """The room is served again, after a time in which it may not have been."""


class ClockSet(_Event, frozen=True, tag="clock_set"):
    """The wall clock was set, and all the room's times move with it."""

    by_ms: int
    skew: int


RoundEvent = Moved | Finished | ShowedUp | DidNotStart | WentIdle | CutShort | Postponed

RoomEvent = (
    Snapshot
    | Seated
    | Unseated
    | Connected
    | Disconnected
    | WentAway
    | Renamed
    | Readied
    | SatOut
    | SeatConfigured
    | HandedOver
    | Configured
    | DealChosen
    | Scripted
    | StartCalled
    | PauseHeld
    | MatchEnded
    | Struck
    | Banned
    | MembersSet
    | CountdownBegan
    | CalledOff
    | Dealt
    | Closed
    | Said
    | Muted
    | Watched
    | Erased
    | CommandDone
    | Resumed
    | ClockSet
)

Event = RoundEvent | RoomEvent
