"""A match as viewers are shown it."""

from canfield_race.wire.fields import MatchFormat, Model, SeatKind


class MatchRow(Model):
    player: str
    name: str
    kind: SeatKind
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
    """Everybody who has played a round of it, best first."""
    team_table: tuple[TeamRow, ...]
    champions: tuple[str, ...]
    """This is empty until the match is over, and stays so if nobody scored a point."""
