"""A match: a set number of rounds, and what each player scored in those that have been played.

Nothing here is added up. ``match_table`` does that afresh, so a struck result needs no repair.
"""

from hashlib import sha256

from msgspec import Struct, field
from msgspec.structs import replace

from canfield_race.race.points import Entry, entries_of
from canfield_race.race.round import Round
from canfield_race.wire.fields import MatchFormat, SeatKind

PAUSE_MS = 20_000
"""The time between two rounds of a match, for reading the result and the table."""


class Entrant(Struct, frozen=True):
    name: str
    kind: SeatKind
    program: bool
    mark: int
    team: int | None


class MatchRound(Struct, frozen=True):
    record: str
    closed_at: int
    entries: dict[str, Entry]


class Match(Struct, frozen=True):
    id: str
    rounds: int
    format: MatchFormat
    teams: int | None
    entrants: dict[str, Entrant] = field(default_factory=dict)
    played: tuple[MatchRound, ...] = ()
    ended_early: bool = False
    banned: frozenset[str] = frozenset()
    """The operator has banned these players, so all their runs count as struck."""

    @property
    def over(self) -> bool:
        return self.ended_early or len(self.played) == self.rounds

    @property
    def under_way(self) -> bool:
        return bool(self.played) and not self.over

    def after(self, round: Round) -> "Match":
        """The match once this round has closed. It doesn't count unless some person started it."""
        assert round.closed
        if not any(run.started for run in round.people):
            return self
        entrants = {
            player: Entrant(run.name, run.kind, run.program, run.mark, run.team)
            for player, run in round.runs.items()
            if run.started
        }
        played = MatchRound(round.deal.id, round.closed.at, entries_of(round))
        return replace(self, entrants=self.entrants | entrants, played=(*self.played, played))

    def standing_entries(self, round: MatchRound) -> dict[str, Entry]:
        """The round's entries, less those that are struck or whose player is banned."""
        entries = round.entries.items()
        return {who: entry for who, entry in entries if not (entry.struck or who in self.banned)}

    def with_ban(self, player: str, banned: bool) -> "Match":
        return replace(self, banned=self.banned | {player} if banned else self.banned - {player})

    def with_strike(self, record: str, player: str, struck: bool) -> "Match":
        def amended(round: MatchRound) -> MatchRound:
            if round.record != record or player not in round.entries:
                return round
            entry = replace(round.entries[player], struck=struck)
            return replace(round, entries=round.entries | {player: entry})

        return replace(self, played=tuple(map(amended, self.played)))


def match_id(watch_code: str, first_round: int) -> str:
    """A match's id is as hard to guess as its room's watch code, and doesn't give that away."""
    return sha256(f"{watch_code}:{first_round}".encode()).hexdigest()[:24]
