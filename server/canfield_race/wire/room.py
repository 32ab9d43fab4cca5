"""The parts of a room that viewers are shown. Moments are epoch milliseconds, server time."""

from datetime import date
from typing import Literal, Self, get_args

from pydantic import computed_field

from canfield_race.engine import board as engine
from canfield_race.engine.cards import SUITS, Card
from canfield_race.engine.game import Rules
from canfield_race.engine.moves import Move
from canfield_race.engine.variants import VariantName
from canfield_race.wire import limits
from canfield_race.wire.fields import (
    AfterWin,
    Grade,
    MatchFormat,
    Model,
    Pace,
    RunState,
    SeatKind,
    ShownEmoji,
    Strength,
    Watch,
)


class Board(Model):
    """A position, less the face-down reserve cards."""

    base: str
    foundations: dict[str, int]
    columns: tuple[tuple[Card, ...], ...]
    reserve_count: int
    reserve_top: Card | None
    stock: tuple[Card, ...]
    """In drawing order. The other piles are bottom first."""
    waste: tuple[Card, ...]
    variant: VariantName = "standard"
    passes_left: int | None = None
    """How many more times the waste can be turned over, if the variant has a limit."""

    @classmethod
    def of(cls, board: engine.Board) -> Self:
        return cls(
            base=board.base,
            foundations=dict(zip(SUITS, board.foundations, strict=True)),
            columns=board.columns,
            reserve_count=len(board.reserve),
            reserve_top=board.reserve_top,
            stock=board.stock,
            waste=board.waste,
            variant=board.variant,
            passes_left=board.passes_left,
        )


def bot_name(strength: Strength, number: int) -> str:
    return f"{strength.title()} bot {number}"


_STRENGTHS = {strength.title(): strength for strength in get_args(Strength)}


class Competitor(Model):
    """A person, a bot or a ghost."""

    player: str
    name: str
    kind: SeatKind
    emoji: ShownEmoji = None
    """In a room's messages, only seats have it."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def strength(self) -> Strength | None:
        """A bot's strength, from which a client can name it in another language."""
        # Matches and challenges store only a bot's name, which `bot_name` made.
        return _STRENGTHS.get(self.name.partition(" ")[0]) if self.kind == "bot" else None


class Standing(Competitor):
    rank: int
    cards: int
    time_ms: int
    """When the run first had that many cards."""
    reserve_count: int
    state: RunState
    program: bool = False
    """The player was made with ``bot: true``."""
    mark: int = 0
    """The number of the racer's colour and shape, from 1. Older rounds have 0."""
    started: bool = True
    """False if the run was ended for having no move. It counts for nothing."""
    for_fun: bool = False
    """Its player is not in the knockout. It counts for nothing, and ranks below all other runs."""
    handicap: int = 0
    """Extra cards, which count only when points are given."""
    head_start: int = 0
    """The percentage of the deal's winning line that was played for them before the start."""
    start_cards: int = 1
    """How many cards were on their foundations at the start."""


class Bot(Model):
    strength: Strength = "regular"
    pace: Pace = "steady"


class Seat(Competitor):
    emoji: str | None = None
    bot: Bot | None
    program: bool
    """The player was made with ``bot: true``."""
    removable: bool
    """The host may remove this seat now."""
    guest: bool = False
    """The room is a group's, and this person is not one of its members."""
    presence: Literal["here", "reconnecting", "away"]
    ready: bool
    sitting_out: bool
    playing_on: bool = False
    """They are playing out the closed round's deal, which counts for nothing."""
    team: int | None
    """Their team in this round or, between rounds, in the next."""
    handicap: int
    """Extra cards, which count only when points are given."""
    head_start: int = 0
    """Their percentage of the winning line in this round or, between rounds, in the next."""
    head_start_chosen: int | None = None
    """The percentage that the host has set by hand, if any."""
    rank: int | None
    """Their place in the evening's table. Null until they have played a round."""
    points: int
    cards: int
    rounds: int
    wins: int
    bankroll: int
    """Dollars: each round costs 50 and pays 5 a card."""


class Settings(Model):
    """What the next round will be like. A typed seed or deck is never sent."""

    grade: Grade
    variant: VariantName
    known_deal: bool
    """The next deal was typed, or is replayed, rather than drawn afresh."""
    time_limit: int | None
    after_win: AfterWin = 60
    watch: Watch
    public: bool
    second_chances: bool
    locked: bool
    spectator_chat: bool
    reactions: bool = True
    name: str | None
    rounds: int | None
    format: MatchFormat
    teams: int | None
    head_starts: bool = False


class Lobby(Model):
    host: str | None
    """A quick race has none."""
    seats: tuple[Seat, ...]
    former: tuple[Seat, ...]
    """People who have lost their seats, and whose points stay in the evening's table."""
    settings: Settings
    starting: Literal["gathering", "preparing"] | None
    """Why a round that was called has not begun: more may join, or its deal isn't ready."""
    deadline: int | None
    """When the next round starts without those who are not ready."""
    pause_ends_at: int | None
    """When a match's next round starts by itself. Null while the pause is held."""
    muted: tuple[str, ...]
    watchers: int
    day: date | None
    """The day whose daily waits here to be dealt."""
    of_group: bool = False
    """It is a group's room, so what is played in it counts for the group's season."""
    starts_when_ready: bool = False
    """The next round needs no word from the host: it starts once its racers are all ready."""
    can_hurry: bool = False
    """Whoever is ready may send ``start``, which gives the others a last call."""
    head_starts_suggested: bool = False
    """The last round was lopsided, and head starts would level the next."""


class RoomPolicy(Model):
    """What this kind of room allows."""

    seats: int = limits.SEATS
    """With one seat it is a solo game."""
    bots: int = limits.BOTS
    """How many bots it can have."""
    finds_rivals: bool = False
    """The server brings its racers together."""
    one_round: bool = False
    """It was made for one deal, and gets no other."""
    counts: bool = True
    """Its rounds go into players' results."""
    hints: bool = False


class Clock(Model):
    starts_at: int
    """When the countdown ends and the cards are sent."""
    ends_at: int | None
    """When the round closes, or closed. Null while practice runs."""
    reason: Literal["limit", "win", "idle", "done", "host"]
    """The time limit, the time after a win, idling, every run having ended, or the host."""
    first_move_by: int | None = None
    """When a run that has no move yet ends as "didn't start". Null if nobody is kept waiting."""


class Deal(Model):
    """What is announced of a round's deal."""

    deck_hash: str
    grade: Grade | None
    """Null for a typed seed or deck."""
    known: bool
    rules: Rules
    watch: Watch
    day: date | None
    """Which daily it is."""
    inherited: int
    """How many moves the run began with, in practice from a point of a recorded run."""


class RunUpdate(Model):
    """Some consecutive moves of a run, for a viewer who may see its board."""

    player: str
    seq: int
    """How many moves the run had before these. At 0 the viewer starts from the opening."""
    moves: tuple[Move, ...]
    uncovered: tuple[Card, ...]
    """Every reserve card that the run has seen, top first."""
    board: Board


class ChatLine(Model):
    id: int
    player: str
    name: str
    text: str
    reaction: bool
    spectator: bool
    at: int
