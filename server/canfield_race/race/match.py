"""A match: a set number of rounds, and what each player scored in those that have been played.

Nothing here is added up. ``match_table`` does that afresh, so a struck result needs no repair.
"""

from collections.abc import Mapping
from hashlib import sha256

from msgspec import Struct, field
from msgspec.structs import replace

from canfield_race.race.points import Entry, entries_of
from canfield_race.race.round import Round
from canfield_race.race.run import Run
from canfield_race.wire.fields import MatchFormat, SeatKind

PAUSE_MS = 20_000
"""The time between two rounds of a match, for reading the result and the table."""


class Entrant(Struct, frozen=True):
    name: str
    kind: SeatKind
    program: bool
    mark: int
    team: int | None


def entrant_of(run: Run) -> Entrant:
    return Entrant(run.name, run.kind, run.program, run.mark, run.team)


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

    def after(self, round: Round, missing: Mapping[str, Entrant]) -> "Match":
        """The match with this closed round, and with those who enter it by missing the round."""
        assert round.closed
        entrants = {player: entrant_of(run) for player, run in round.runs.items() if run.started}
        entries = entries_of(round) | dict.fromkeys(missing, Entry(0, 0, missed=True))
        played = (*self.played, MatchRound(round.deal.id, round.closed.at, entries))
        return replace(self, entrants={**self.entrants, **entrants, **missing}, played=played)

    def field_of(self, round: MatchRound) -> list[str]:
        """Who has an entry in the round, unless it is struck or they are banned."""
        return [who for who, e in round.entries.items() if not (e.struck or who in self.banned)]

    def standing_entries(self, round: MatchRound) -> dict[str, Entry]:
        """The runs that this field played."""
        entries = round.entries
        return {who: entries[who] for who in self.field_of(round) if not entries[who].missed}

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
