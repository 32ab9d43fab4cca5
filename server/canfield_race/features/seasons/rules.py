"""What a group's matches add up to: a table for each season, and its players' ratings."""

from collections.abc import Container, Mapping, Sequence
from itertools import groupby
from statistics import fmean

from msgspec import Struct, field
from openskill.models import PlackettLuce, PlackettLuceRating

from canfield_race.features.matches.rules import Outcome, Place
from canfield_race.room.room import BOT
from canfield_race.room.scoring import Total, ranked
from canfield_race.room.teams import NEW_RATING

_MODEL = PlackettLuce()

_POINTS_PER_MU = 20
"""This puts ratings on the scale that players know from chess."""


class Figures(Struct, frozen=True):
    """One player's share of a season."""

    total: Total = Total()
    wins: int = 0
    matches: int = 0
    titles: int = 0
    program: bool = False

    def after(self, place: Place, champion: bool) -> "Figures":
        total = self.total + Total(place.points, place.cards, place.time_ms)
        wins, titles = self.wins + place.wins, self.titles + champion
        return Figures(total, wins, self.matches + 1, titles, place.program)


class Season(Struct, frozen=True):
    players: dict[str, Figures] = field(default_factory=dict)
    matches: int = 0

    def ranks(self, members: Container[str]) -> dict[str, int]:
        """The rank of each of these who has played, best first, in the order of a match's table."""
        return ranked({p: each.total.order for p, each in self.players.items() if p in members})

    def leaders(self, members: Container[str]) -> list[str]:
        """Whoever is first. Nobody is if no member has scored."""
        ranks = self.ranks(members)
        return [p for p, rank in ranks.items() if rank == 1 and self.players[p].total.points]


class Skill(Struct, frozen=True):
    estimate: PlackettLuceRating
    matches: int

    @property
    def rating(self) -> int:
        return round(NEW_RATING + _POINTS_PER_MU * (self.estimate.mu - _MODEL.mu))


class Tally(Struct, frozen=True):
    """It has guests and former members too, so nobody's figures change as people come and go."""

    seasons: dict[int, Season] = field(default_factory=dict)
    skills: dict[str, Skill] = field(default_factory=dict)

    def season(self, number: int) -> Season:
        return self.seasons.get(number, Season())

    def rating(self, player: str) -> int:
        return self.skills[player].rating if player in self.skills else NEW_RATING

    def after(self, outcome: Outcome, number: int) -> "Tally":
        """The tally with one more finished match, which belongs to the season with this number."""
        places = [place for place in outcome.places if not place.player.startswith(BOT)]
        before = self.season(number)
        players = {
            p.player: before.players.get(p.player, Figures()).after(p, p.player in outcome.leaders)
            for p in places
        }
        season = Season(before.players | players, before.matches + 1)
        return Tally(self.seasons | {number: season}, self.skills | _rated(self.skills, places))


def _rated(skills: Mapping[str, Skill], places: Sequence[Place]) -> dict[str, Skill]:
    """Everybody races alone, so a team match too is rated by its players' own places."""
    if len(places) < 2:
        return {}
    before = {p.player: skills.get(p.player) or Skill(_MODEL.rating(), 0) for p in places}
    ties = [[p.player for p in tied] for _, tied in groupby(places, key=lambda place: place.rank)]
    # The model's own rule for ties can rate a shared first place below third. So those who tie take
    # each of the places that they share in turn, and get the mean of what the model gives them.
    turns = []
    for turn in range(max(map(len, ties))):
        order = [tied[(n + turn) % len(tied)] for tied in ties for n in range(len(tied))]
        rated = _MODEL.rate([[before[player].estimate] for player in order])
        turns.append({player: estimate for player, [estimate] in zip(order, rated, strict=True)})
    return {
        player: Skill(
            _mean([turn[player] for turn in turns[: len(tied)]]), before[player].matches + 1
        )
        for tied in ties
        for player in tied
    }


def _mean(estimates: Sequence[PlackettLuceRating]) -> PlackettLuceRating:
    return _MODEL.rating(fmean(e.mu for e in estimates), fmean(e.sigma for e in estimates))
