"""A match as viewers are shown it."""

from canfield_race.wire.fields import MatchFormat, Model
from canfield_race.wire.room import Competitor


class MatchRow(Competitor):
    program: bool
    mark: int
    team: int | None
    rank: int
    previous_rank: int | None
    """The rank before the latest round. Null if they were not in the table then."""
    points: int
    cards: int
    time_ms: int
    wins: int
    by_round: tuple[int | None, ...]
    """Their points in each round so far. Null where they had no run that counted."""
    out: int | None
    """In a knockout, the round after which they went out, or 0 if they came too late to be in."""


class TeamRow(Model):
    team: int
    """Teams are numbered from 1."""
    rank: int
    previous_rank: int | None
    points: float
    """The sum, over the rounds, of the mean points of its members who played."""
    cards: float = 0
    """The like sum of their cards, which decides between equal points. Time decides after that."""
    out: int | None


class Match(Model):
    id: str
    rounds: int
    format: MatchFormat
    teams: int | None
    played: int
    over: bool
    """All its rounds are played, or the host has ended it early."""
    records: tuple[str, ...]
    """The id of each played round's record."""
    table: tuple[MatchRow, ...]
    """Everybody who has played a round of it or missed a knockout's first, best first."""
    team_table: tuple[TeamRow, ...]
    champions: tuple[str, ...]
    """This is empty until the match is over, and stays so if nobody scored a point."""
    too_late: bool = False
    """It is a knockout in which anybody who is not yet in the table can play only for fun."""
    head_starts: bool = False
    """Somebody had a head start in one of its rounds, so it changes no rating."""


class GridRun(Model):
    cards: int
    time_ms: int
    handicap: int
    head_start: int = 0
    won: bool


class GridRound(Model):
    record: str
    closed_at: int
    runs: dict[str, GridRun]
    """By player. A run that was played for fun in a knockout is here, and a struck one is not."""


class MatchReport(Match):
    """A stored match. It names neither the room's code nor its watch code."""

    name: str | None
    """The room's name."""
    started_at: int
    closed_at: int
    """When its latest round closed."""
    abandoned: bool
    """Its room expired before the last round, so it is over with the table as it stood."""
    grid: tuple[GridRound, ...]


class MatchSummary(Model):
    id: str
    name: str | None
    started_at: int
    rounds: int
    played: int
    over: bool
    players: int
    rank: int | None
    """The caller's. Null if they only hosted it, or none of their runs counts."""
    champion: bool
    team: int | None = None
    """The caller's team. ``rank`` goes by their own points, and ``champion`` by the team's."""


class MatchList(Model):
    total: int
    matches: tuple[MatchSummary, ...]
    """Newest first."""
