"""A player's results and figures, and the export of all their data."""

from datetime import date

from canfield_race.engine.variants import VariantName
from canfield_race.wire.admin import Deed
from canfield_race.wire.challenges import Challenge
from canfield_race.wire.deals import OwnDeal
from canfield_race.wire.door import Arrival
from canfield_race.wire.fields import Grade, Model, RoomKind
from canfield_race.wire.groups import GroupSummary, OwnPace
from canfield_race.wire.leaderboards import GivenReaction
from canfield_race.wire.matches import MatchReport
from canfield_race.wire.notifications import OwnNotifications
from canfield_race.wire.players import (
    Device,
    Named,
    Options,
    Player,
)
from canfield_race.wire.records import Record, SealedRecord
from canfield_race.wire.reports import NewReport
from canfield_race.wire.seasons import OwnStanding


class Result(Model):
    """One person's share of a closed round."""

    record: str
    at: int
    kind: RoomKind
    day: date | None
    grade: Grade | None
    variant: VariantName = "standard"
    fresh: bool
    """The deal was new to everyone and the run never restarted, so it can be a personal best."""
    cards: int
    time_ms: int
    rank: int
    runs: int
    won: bool
    rivals: dict[str, int]
    """The other people's ranks."""
    struck: bool = False
    hinted: bool = False
    """It was practice, and the player was given a hint."""
    for_fun: bool = False
    """The player was not in the knockout, so the run had no rival and can't be a win or a best."""
    too_quick: bool = False
    """It was played at a program's speed, so it is no best and is on no public board."""
    repeat: bool = False
    """It was a shared deal that the player knew, or could have known, so it counts for nothing."""
    resumed: bool = False
    """It was practice that began with another run's moves, so it counts for nothing."""
    head_start: int = 0
    """The percentage of the winning line that was played for them. With any, it is no best."""


class Rival(Named):
    wins: int
    ties: int
    losses: int


class Point(Model):
    at: int
    cards: int


class Figures(Model):
    """What a player's rounds of one grade and variant add up to. Hinted runs have their own."""

    variant: VariantName
    grade: Grade | None
    """Null for a typed seed or deck."""
    hinted: bool
    rounds: int
    wins: int
    typical_cards: int
    """The median."""
    typical_time_ms: int
    """The median time of their scores, in whole seconds."""
    latest: tuple[Point, ...]
    """The last 50 rounds, oldest first."""


class Profile(Model):
    player: Player
    streak: int
    best_streak: int
    rounds: int
    wins: int
    win_streak: int
    """Wins in a row, in the latest rounds that had a rival."""
    completed: int
    """Rounds with all 52 cards."""
    bankroll: int
    bests: tuple[Result, ...]
    """One for each grade played in each variant."""
    rivals: tuple[Rival, ...]
    progress: tuple[Figures, ...]
    """Races, dailies and challenges."""
    practice: tuple[Figures, ...]


class History(Model):
    total: int
    results: tuple[Result, ...]
    """Newest first."""


class PracticeHistory(History):
    replays_since: int
    """The records of earlier runs have expired, unless they were made into challenges."""


class Export(Model):
    profile: Profile
    options: Options = Options()
    last_seen: int = 0
    devices: tuple[Device, ...]
    groups: tuple[GroupSummary, ...]
    standings: tuple[OwnStanding, ...]
    paces: tuple[OwnPace, ...] = ()
    challenges: tuple[Challenge, ...]
    deals: tuple[OwnDeal, ...]
    matches: tuple[MatchReport, ...]
    results: tuple[Result, ...]
    practice: tuple[Result, ...]
    reactions: tuple[GivenReaction, ...]
    arrival: Arrival | None
    reports: tuple[NewReport, ...]
    records: tuple[Record | SealedRecord, ...]
    notifications: OwnNotifications = OwnNotifications()
    moderation: tuple[Deed, ...] = ()
