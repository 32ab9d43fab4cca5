"""What a group's matches add up to: a table for each season, and its players' ratings."""

from collections.abc import Container, Mapping, Sequence
from itertools import groupby
from statistics import fmean

from msgspec import Struct, field
from msgspec.structs import replace
from openskill.models import PlackettLuce

from canfield_race.features.matches.rules import Outcome, Placing
from canfield_race.room.room import BOT
from canfield_race.room.scoring import Total, ranked
from canfield_race.room.teams import NEW_RATING

LATEST = 5
"""How many of its matches a season shows."""

_MODEL = PlackettLuce()

_POINTS_PER_MU = 20
"""This puts ratings on the scale that players know from chess."""


class SeasonFigures(Struct, frozen=True, array_like=True, gc=False):
    """One player's share of a season."""

    points: int = 0
    cards: int = 0
    time_ms: int = 0
    wins: int = 0
    matches: int = 0
    titles: int = 0
    program: bool = False

    def after(self, place: Placing, champion: bool) -> "SeasonFigures":
        return SeasonFigures(
            self.points + place.points,
            self.cards + place.cards,
            self.time_ms + place.time_ms,
            self.wins + place.wins,
            self.matches + 1,
            self.titles + champion,
            place.program,
        )


class SeasonTotals(Struct, frozen=True):
    players: dict[str, SeasonFigures] = field(default_factory=dict)
    matches: int = 0
    """How many finished matches it has."""
    latest: tuple[str, ...] = ()
    """The ids of its last matches, finished or not, newest first."""

    def ranks(self, members: Container[str]) -> dict[str, int]:
        """The rank of each of these who has played, best first, in the order of a match's table."""
        return ranked(
            {
                player: Total(each.points, each.cards, each.time_ms).order
                for player, each in self.players.items()
                if player in members
            }
        )


class SeasonStanding(Struct, frozen=True, array_like=True, gc=False):
    player: str
    rank: int
    previous_rank: int | None
    figures: SeasonFigures


class SeasonTable(Struct, frozen=True):
    number: int
    closed_at: int | None
    matches: int
    latest: tuple[str, ...]
    rows: tuple[SeasonStanding, ...]

    @property
    def leaders(self) -> tuple[str, ...]:
        """Whoever is first. Nobody is if no member has scored."""
        return tuple(row.player for row in self.rows if row.rank == 1 and row.figures.points)


class Skill(Struct, frozen=True, array_like=True, gc=False):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    matches: int = 0


class GroupTally(Struct, frozen=True):
    """It has guests and former members too, so nobody's figures change as people come and go."""

    seasons: dict[int, SeasonTotals] = field(default_factory=dict)
    skills: dict[str, Skill] = field(default_factory=dict)

    def season(self, number: int) -> SeasonTotals:
        return self.seasons.get(number, SeasonTotals())

    def rating(self, player: str) -> int:
        mu = self.skills.get(player, Skill()).mu
        return round(NEW_RATING + _POINTS_PER_MU * (mu - _MODEL.mu))

    def after(self, outcome: Outcome, number: int) -> "GroupTally":
        """The tally with one more match of this season. An unfinished match is only listed."""
        old = self.season(number)
        season = replace(old, latest=(outcome.id, *old.latest)[:LATEST])
        if not outcome.over:
            return GroupTally(self.seasons | {number: season}, self.skills)
        places = [place for place in outcome.places if not place.player.startswith(BOT)]
        players = {
            p.player: old.players.get(p.player, SeasonFigures()).after(
                p, p.player in outcome.leaders
            )
            for p in places
        }
        season = replace(season, players=old.players | players, matches=old.matches + 1)
        skills = _rated(self.skills, places) if outcome.rated else {}
        return GroupTally(self.seasons | {number: season}, self.skills | skills)


def table_of(
    number: int,
    before: GroupTally,
    now: GroupTally,
    members: Container[str],
    closed_at: int | None = None,
) -> SeasonTable:
    """A season's table of these members. ``before`` is the tally without the latest match."""
    season, earlier = now.season(number), before.season(number).ranks(members)
    rows = tuple(
        SeasonStanding(player, rank, earlier.get(player), season.players[player])
        for player, rank in season.ranks(members).items()
    )
    return SeasonTable(number, closed_at, season.matches, season.latest, rows)


def _rated(skills: Mapping[str, Skill], places: Sequence[Placing]) -> dict[str, Skill]:
    """Everybody races alone, so a team match too is rated by its players' own places."""
    if len(places) < 2:
        return {}
    before = {p.player: skills.get(p.player, Skill()) for p in places}
    estimates = {player: _MODEL.rating(each.mu, each.sigma) for player, each in before.items()}
    ties = [[p.player for p in tied] for _, tied in groupby(places, key=lambda place: place.rank)]
    # The model's own rule for ties can rate a shared first place below third. So those who tie take
    # each of the places that they share in turn, and get the mean of what the model gives them.
    turns = []
    for turn in range(max(map(len, ties))):
        order = [tied[(n + turn) % len(tied)] for tied in ties for n in range(len(tied))]
        rated = _MODEL.rate([[estimates[player]] for player in order])
        turns.append({player: estimate for player, [estimate] in zip(order, rated, strict=True)})
    return {
        player: Skill(
            fmean([turn[player].mu for turn in turns[: len(tied)]]),
            fmean([turn[player].sigma for turn in turns[: len(tied)]]),
            before[player].matches + 1,
        )
        for tied in ties
        for player in tied
    }
