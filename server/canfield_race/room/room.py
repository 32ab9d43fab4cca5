"""A room's state: its seats, settings and chat, its latest round, and what is ready for the next.

These classes are stored in the log, so a new field needs a default.
"""

from msgspec import Struct, field
from msgspec.structs import replace

from canfield_race.engine.game import RACE_RULES, Rules
from canfield_race.engine.moves import Move, Script
from canfield_race.room.match import Match, match_id
from canfield_race.room.policy import POLICIES, Policy
from canfield_race.room.round import Deal, Round
from canfield_race.room.run import Run
from canfield_race.room.scoring import Total
from canfield_race.wire import limits
from canfield_race.wire.fields import AfterWin, Grade, MatchFormat, Phase, RoomKind, SeatKind, Watch
from canfield_race.wire.room import Bot

ANONYMOUS = "Anonymous"

BOT = "bot-"

GHOST = "ghost-"
"""A ghost's id is this, then the id of whoever made the run."""

CHAT_HISTORY = 50


class RoomSettings(Struct, frozen=True):
    grade: Grade = "easy"
    time_limit: int | None = limits.DEFAULT_TIME_LIMIT_S
    rules: Rules = RACE_RULES
    after_win: AfterWin = 60
    watch: Watch | None = None
    """This is None until the host chooses, and ``Room.watch`` then gives the default."""
    public: bool = False
    locked: bool = False
    spectator_chat: bool = True
    reactions: bool = True
    name: str | None = None
    rounds: int | None = None
    format: MatchFormat = "points"
    teams: int | None = None
    restart_while_private: bool = False
    """Until the host chooses, a new race has second chances for as long as it is private."""
    head_starts: bool = False


class SocketId(Struct, frozen=True):
    replica: str
    number: int
    tab: str = ""
    """The client's name for itself, which stays the same when it reconnects."""


class Seat(Struct, frozen=True):
    player: str
    name: str
    kind: SeatKind = "person"
    bot: Bot | None = None
    socket: SocketId | None = None
    left_at: int = 0
    away: bool = False
    ready: bool = False
    rounds: int = 0
    wins: int = 0
    bankroll: int = 0
    program: bool = False
    left: bool = False
    """They are away because they chose to leave."""
    mark: int = 0
    """The number of their colour and shape, from 1. It is given when a countdown begins."""
    sitting_out: bool = False
    playing_on: bool = False
    """They are playing out the closed round's deal on their own device."""
    team: int | None = None
    """The team that the host has put them in. Others are placed by ``teams.line_up``."""
    handicap: int = 0
    points: int = 0
    cards: int = 0
    time_ms: int = 0
    emoji: str | None = None
    cut_off: bool = False
    """It was the server that ended their connection, so a deal waits for them."""
    head_start: int | None = None
    """The percentage that the host has chosen. Without one, see ``head_starts.for_next_round``."""
    ties: tuple[float, ...] | None = None
    """Only a matched bot has these. They set its pace, as ``solver/rivals.py`` describes."""

    @property
    def has_scored(self) -> bool:
        return bool(self.points or self.wins)

    @property
    def total(self) -> Total:
        return Total(self.points, self.cards, self.time_ms)


class Line(Struct, frozen=True):
    id: int
    player: str
    name: str
    text: str
    reaction: bool
    spectator: bool
    at: int


class Remark(Struct, frozen=True):
    line: Line
    sideline_of: int | None
    """The round whose racers must not read it yet, because its author was only watching."""


def recent_chat(remarks: tuple[Remark, ...]) -> tuple[Remark, ...]:
    """The latest lines. Watchers push out none of the racers', and reactions no words."""
    kinds: dict[tuple[bool, bool], list[Remark]] = {}
    for remark in remarks:
        kinds.setdefault((remark.sideline_of is None, remark.line.reaction), []).append(remark)
    kept = (remark for kind in kinds.values() for remark in kind[-CHAT_HISTORY:])
    return tuple(sorted(kept, key=lambda remark: remark.line.id))


class Room(Struct, frozen=True):
    code: str
    watch_code: str
    kind: RoomKind
    owner: str = field(name="creator")
    """Whoever made the room, until they hand it over. They are its host unless they are away."""
    at: int
    """The time of the latest event."""
    seats: dict[str, Seat]
    settings: RoomSettings = RoomSettings()
    round: Round | None = None
    match: Match | None = None
    """The match that the latest deal was part of."""

    # For the next round:
    placed: dict[str, int] = field(default_factory=dict)
    """The teams in which people have been shown, so that nobody changes team unasked."""
    pause_ends_at: int | None = None
    """When a match's next round starts by itself. None while the match waits for its host."""
    start_at: int | None = None
    deal: Deal | None = None
    scripts: dict[str, Script] = field(default_factory=dict)
    automatic_start: bool = False
    """Nobody pressed Start: the round is called, or counts down, because people are ready."""
    hurried: bool = False
    """The guests of a private room have asked to start without those who are not ready."""
    inherited: tuple[Move, ...] = field(default=(), name="head_start")
    """The moves of a recorded run that practice takes over, with their times."""
    inherited_ms: tuple[int, ...] = field(default=(), name="head_start_ms")
    previous: Round | None = None
    """During a countdown, the closed round to go back to if it is called off."""

    challenge: str | None = None
    first_owner: str | None = None
    """Who made the room, once it has been handed over."""
    generation: int = 0
    """How often the server had ended all invitations when the room was made."""
    stand_in: str | None = None
    """Who is host while the owner is away, if an earlier stand-in has handed over to them."""
    removed: frozenset[str] = frozenset()
    muted: frozenset[str] = frozenset()
    chat: tuple[Remark, ...] = ()
    watchers: dict[str, int] = field(default_factory=dict)
    """How many spectators each replica serves."""
    former: dict[str, Seat] = field(default_factory=dict)
    """The seats that people have lost while they had points or a run, kept for the table."""
    done: tuple[str, ...] = ()
    """The latest commands that were carried out, as ``player:id``."""
    group: str | None = None
    members: dict[str, int] = field(default_factory=dict)
    """The rating of each member of that group. Neither a lock nor the host keeps a member out."""
    paces: dict[str, int] = field(default_factory=dict)
    """How many milliseconds a move has taken each seat and member, in earlier rounds."""
    skew: int = 0
    """The sum of the steps of the wall clock that the room's times allow for."""

    @property
    def maker(self) -> str:
        return self.first_owner or self.owner

    def is_guest(self, player: str) -> bool:
        """Whether the room is a group's and the player is not a member, even if they made it."""
        return self.group is not None and player not in self.members

    def keeps_seat(self, player: str) -> bool:
        """Whether they made or own the room, so that nobody else can take their seat away."""
        return player in (self.maker, self.owner) and not self.is_guest(player)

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
    def policy(self) -> Policy:
        return POLICIES[self.kind]

    @property
    def solo(self) -> bool:
        """Whether only its owner has a seat."""
        return self.policy.seats == 1

    @property
    def one_round(self) -> bool:
        return self.policy.one_round

    @property
    def starts_itself(self) -> bool:
        return self.policy.first_start == "connecting"

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.kind == "person" and not seat.away]

    @property
    def connected(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.socket]

    @property
    def racers(self) -> list[Seat]:
        """The people who would get cards if they were dealt now."""
        return [seat for seat in self.connected if not seat.sitting_out]

    @property
    def mid_match(self) -> bool:
        return self.match is not None and self.match.under_way

    @property
    def next_match(self) -> Match | None:
        """The match that the next deal will be part of."""
        if self.mid_match:
            return self.match
        if (settings := self.settings).rounds is None:
            return None
        first_round = self.round.number + self.round.dealt if self.round else 1
        id = match_id(self.watch_code, first_round)
        return Match(id, settings.rounds, settings.format, settings.teams)

    @property
    def shown_match(self) -> Match | None:
        """A match that has ended is shown until the next countdown."""
        just_played = self.phase == "results" and self.match and self.match.played
        return self.match if just_played or self.phase == "racing" else self.next_match

    @property
    def matching(self) -> bool:
        """Whether it is a quick race that is still gathering its racers."""
        return self.round is None and self.policy.first_start == "matching"

    @property
    def host(self) -> str:
        """The owner or, while they are away, the stand-in or whoever has been seated longest.

        Programs, muted people and a group's guests are passed over if there is anybody else. An
        owner who has left the room's group is such a guest.
        """
        absent = self.is_guest(self.owner) or self.owner not in self.seats
        if not ((absent or self.seats[self.owner].away) and (present := self.present)):
            return self.owner

        def unfit(seat: Seat) -> tuple[bool, ...]:
            who = seat.player
            return who != self.stand_in, seat.program, who in self.muted, who not in self.members

        return min(present, key=unfit).player

    @property
    def hosts(self) -> set[str]:
        """The host and, if that is a stand-in, the owner who would take over again on returning."""
        returns = self.owner in self.seats and not self.is_guest(self.owner)
        return {self.host, self.owner} if returns else {self.host}

    @property
    def host_name(self) -> str | None:
        """None if the room is a group's, is empty, and its owner has lost their seat."""
        seat = self.seats.get(self.host)
        return seat.name if seat else None

    @property
    def silenced(self) -> frozenset[str]:
        """The muted players. A host is never silenced, because nobody could unmute them."""
        return self.muted - {self.host}

    @property
    def watch(self) -> Watch:
        return self.settings.watch or "fair"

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
