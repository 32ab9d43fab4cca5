"""A room: its seats and settings, its latest round, and what is ready for the next."""

from msgspec import Struct, field
from msgspec.structs import replace

from canfield_race.engine.game import RACE_RULES, Rules
from canfield_race.engine.moves import Move
from canfield_race.race.round import Deal, Round
from canfield_race.race.run import Run, Script
from canfield_race.wire import limits
from canfield_race.wire.fields import Grade, Phase, RoomKind, SeatKind, Watch
from canfield_race.wire.views import Bot, ChatLine

CHAT_HISTORY = 50

ANONYMOUS = "Anonymous"
BOT = "bot-"
GHOST = "ghost-"
"""A ghost's id is this, then the id of whoever made the run."""


class Settings(Struct, frozen=True):
    grade: Grade = "easy"
    time_limit: int | None = limits.DEFAULT_TIME_LIMIT_S
    rules: Rules = RACE_RULES
    watch: Watch | None = None
    """None until the host chooses: see ``Room.watch``."""
    public: bool = False
    locked: bool = False
    spectator_chat: bool = True


class Socket(Struct, frozen=True):
    replica: str
    number: int
    tab: str = ""
    """The client's name for itself, which stays the same when it reconnects."""


class Seat(Struct, frozen=True):
    player: str
    name: str
    kind: SeatKind = "person"
    bot: Bot | None = None
    socket: Socket | None = None
    left_at: int = 0
    away: bool = False
    ready: bool = False
    rounds: int = 0
    wins: int = 0
    bankroll: int = 0


class Remark(Struct, frozen=True):
    line: ChatLine
    sideline_of: int | None
    """The round whose racers must not read it yet, because its author was only watching."""


class Room(Struct, frozen=True):
    code: str
    watch_code: str
    kind: RoomKind
    creator: str
    at: int
    """The time of the latest event."""
    seats: dict[str, Seat]
    settings: Settings = Settings()
    round: Round | None = None

    # For the next round:
    start_at: int | None = None
    deal: Deal | None = None
    scripts: dict[str, Script] = field(default_factory=dict)
    head_start: tuple[Move, ...] = ()

    challenge: str | None = None
    removed: frozenset[str] = frozenset()
    muted: frozenset[str] = frozenset()
    chat: tuple[Remark, ...] = ()
    watchers: dict[str, int] = field(default_factory=dict)
    """How many spectators each replica serves."""

    @property
    def phase(self) -> Phase:
        if self.round is None:
            return "lobby"
        if self.round.closed:
            return "results"
        return "racing" if self.round.dealt else "countdown"

    @property
    def open_round(self) -> Round | None:
        return self.round if self.round and not self.round.closed else None

    @property
    def solo(self) -> bool:
        """Only its creator has a seat."""
        return self.kind not in ("race", "quick")

    @property
    def one_round(self) -> bool:
        """It was made for one deal, and gets no other."""
        return self.kind in ("challenge", "daily")

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.kind == "person" and not seat.away]

    @property
    def connected(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.socket]

    @property
    def host(self) -> str:
        """The creator, or while they are away, whoever has been seated longest."""
        present = [seat.player for seat in self.present]
        return self.creator if self.creator in present or not present else present[0]

    @property
    def watch(self) -> Watch:
        """Unless the host says otherwise, boards are hidden where strangers race each other."""
        has_bots = any(seat.bot for seat in self.seats.values())
        bots_alone = has_bots and len(self.present) == 1
        return self.settings.watch or (
            "after" if self.settings.public and not bots_alone else "live"
        )

    @property
    def unscripted(self) -> list[Seat]:
        """The bots whose runs on the next deal are not prepared yet."""
        return [s for s in self.seats.values() if s.bot and s.player not in self.scripts]

    @property
    def prepared(self) -> bool:
        return self.deal is not None and not self.unscripted

    def run_of(self, player: str | None) -> Run | None:
        return self.round.runs.get(player) if self.round and player else None

    def is_racing(self, player: str | None) -> bool:
        run = self.run_of(player)
        return run is not None and run.open

    def with_seat(self, seat: Seat) -> "Room":
        return replace(self, seats=self.seats | {seat.player: seat})
