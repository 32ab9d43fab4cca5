"""A group's seasons, ratings and honours."""

from canfield_race.wire.fields import Model
from canfield_race.wire.players import Named


class SeasonRow(Named):
    program: bool
    rank: int
    previous_rank: int | None
    """The rank before the group's latest match."""
    points: int
    cards: int
    time_ms: int
    wins: int
    """Rounds won."""
    matches: int
    titles: int
    """Matches won."""


class Rating(Named):
    rank: int
    rating: int
    matches: int
    """How many matches it rests on, in all seasons."""


class Honour(Model):
    season: int
    closed_at: int
    matches: int
    champions: tuple[Named, ...]
    """Several if they tied, and none if no member scored."""
    points: int


class SeasonMatch(Model):
    id: str
    started_at: int
    rounds: int
    played: int
    over: bool
    """A match counts only once it is over."""
    champions: tuple[Named, ...]


class Season(Model):
    number: int
    closed_at: int | None
    matches: int
    """How many finished matches it has."""
    table: tuple[SeasonRow, ...]
    """The members who have played in it, best first."""
    leaders: tuple[str, ...]
    """Its champions, or those who would be if it closed now."""
    latest: tuple[SeasonMatch, ...]
    """Its last five matches, newest first."""
    ratings: tuple[Rating, ...]
    """Today's ratings of the members who have played, best first. They run on across seasons."""
    honours: tuple[Honour, ...]
    """All the group's closed seasons, newest first."""


class ClosingSeason(Model):
    number: int
    """The season to close. Naming it keeps a repeated request from closing the next."""


class OwnSeason(Model):
    season: int
    champion: bool
    row: SeasonRow


class OwnStanding(Model):
    """A player's own figures in one of their groups."""

    group: str
    rating: int
    seasons: tuple[OwnSeason, ...]
