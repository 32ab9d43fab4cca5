"""A match: a set number of rounds, its table, who is out of a knockout, and its champions.

A ``Match`` stores only each round's scores. ``table`` adds them up afresh, so striking a result
needs no repair.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import TypeAlias

from msgspec import Struct, field
from msgspec.structs import replace

from canfield_race.room.round import Round, entries_of
from canfield_race.room.run import Run
from canfield_race.room.scoring import Order, RoundScore, Total, mean, points, ranked
from canfield_race.wire import matches as wire
from canfield_race.wire.fields import MatchFormat, SeatKind

PAUSE_MS = 20_000
"""The time between two rounds of a match, for reading the result and the table."""

LONGEST_PAUSE_MS = 180_000
"""In a private room, the pause lasts up to this long while somebody plays their deal out."""

FINALISTS = 2

Side: TypeAlias = str | int
"""A team's number or, in a match without teams, a player's id."""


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
    entries: dict[str, RoundScore]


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

    @property
    def had_head_starts(self) -> bool:
        return any(entry.head_start for round in self.played for entry in round.entries.values())

    def after(self, round: Round, missing: Mapping[str, Entrant]) -> "Match":
        """The match with this closed round, and with those who enter it by missing the round."""
        assert round.closed
        entrants = {player: entrant_of(run) for player, run in round.runs.items() if run.started}
        entries = entries_of(round) | dict.fromkeys(missing, RoundScore(0, 0, missed=True))
        played = (*self.played, MatchRound(round.deal.id, round.closed.at, entries))
        return replace(self, entrants={**self.entrants, **entrants, **missing}, played=played)

    def field_of(self, round: MatchRound) -> list[str]:
        """The players who have a score in the round that is not struck, and are not banned."""
        return [who for who, e in round.entries.items() if not (e.struck or who in self.banned)]

    def standing_entries(self, round: MatchRound) -> dict[str, RoundScore]:
        """The scores of those in ``field_of`` who played the round."""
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


def table(match: Match) -> wire.Match:
    now, before = _Sums(match, match.played), _Sums(match, match.played[:-1])
    ranks, earlier = now.player_ranks(), before.player_ranks()
    rows = tuple(now.row(player, rank, earlier.get(player)) for player, rank in ranks.items())
    side_ranks, earlier_sides = now.side_ranks(), before.side_ranks()
    teams = tuple(
        wire.TeamRow(
            team=side,
            rank=rank,
            previous_rank=earlier_sides.get(side),
            points=round(float(now.sides[side].points), 2),
            cards=round(float(now.sides[side].cards), 2),
            out=now.out.get(side),
        )
        for side, rank in side_ranks.items()
        if isinstance(side, int)
    )
    best = {side for side, rank in side_ranks.items() if rank == 1 and now.sides[side].points}
    return wire.Match(
        id=match.id,
        rounds=match.rounds,
        format=match.format,
        teams=match.teams,
        played=len(match.played),
        over=match.over,
        records=tuple(each.record for each in match.played),
        table=rows,
        team_table=teams,
        champions=tuple(
            row.player
            for row in rows
            if match.over and now.side(row.player) in best and took_part(row)
        ),
        too_late=now.too_late(len(match.played) + 1),
        head_starts=match.had_head_starts,
    )


def took_part(row: wire.MatchRow) -> bool:
    """Whether any of their runs counted."""
    return any(earned is not None for earned in row.by_round)


def playing_for_fun(match: Match, teams: Mapping[str, int | None]) -> set[str]:
    """Which of these players, who are in these teams, are not in the match's next round."""
    if match.format != "knockout":
        return set()
    tally = _Sums(match, match.played)
    late = tally.too_late(len(match.played) + 1)
    sides = {player: team or player for player, team in teams.items()}
    return {
        p for p, side in sides.items() if side in tally.out or (late and side not in tally.sides)
    }


def only_bots_are_in(match: Match) -> bool:
    """Whether a knockout has put all its people out."""
    people = [row for row in table(match).table if row.kind == "person"]
    return bool(people) and all(row.out is not None for row in people)


def survivors(field: int, rounds_left: int) -> int:
    """How many of the field stay in, at an even rate that leaves two for the last round."""
    return FINALISTS + (field - FINALISTS) * (rounds_left - 1) // rounds_left


class _Sums:
    """What the first rounds of a match add up to."""

    def __init__(self, match: Match, rounds: Sequence[MatchRound]) -> None:
        self._match = match
        self._rounds: list[dict[str, Total]] = []
        """For each round, the scores of the players whose runs counted."""
        self._players: dict[str, Total] = {}
        self._wins: Counter[str] = Counter()
        self.sides: dict[Side, Total] = {}
        self.out: dict[Side, int] = {}
        """The round after which each side went out of a knockout, or 0 if it came too late."""
        self._deciders: dict[Side, Total] = {}
        """What a side scored in the final, or in the round that put it out."""
        for number, round in enumerate(rounds, 1):
            self._add(number, round)

    def side(self, player: str) -> Side:
        return self._match.entrants[player].team or player

    def too_late(self, number: int) -> bool:
        """Whether a side that first plays in this round, which is the next, plays for fun."""
        match = self._match
        return match.format == "knockout" and (bool(self.out) or 1 < number == match.rounds)

    def _add(self, number: int, round: MatchRound) -> None:
        entries, too_late = self._match.standing_entries(round), self.too_late(number)
        for player in self._match.field_of(round):
            self._players.setdefault(player, Total())
            if (side := self.side(player)) not in self.sides:
                self.sides[side] = Total()
                if too_late:
                    self.out[side] = 0

        counted = {who: entry for who, entry in entries.items() if self.side(who) not in self.out}
        scores = {
            player: Total(earned, counted[player].cards, counted[player].time_ms)
            for player, earned in points(counted).items()
        }
        self._rounds.append(scores)
        members: dict[Side, list[Total]] = defaultdict(list)
        for player, score in scores.items():
            self._players[player] += score
            self._wins[player] += counted[player].won
            members[self.side(player)].append(score)
        by_side = {side: mean(each) for side, each in members.items()}
        for side, score in by_side.items():
            self.sides[side] += score
        if self._match.format == "knockout":
            self._knock_out(number, by_side)

    def _knock_out(self, number: int, scores: dict[Side, Total]) -> None:
        """Put out the lowest sides. One that didn't play is last, and exact ties all stay in."""
        field = {side: scores.get(side, Total()) for side in self.sides if side not in self.out}
        rounds_left = self._match.rounds - number
        if len(field) <= FINALISTS or not rounds_left:
            for side, score in field.items():
                self._deciders[side] = self._deciders.get(side, Total()) + score
            return
        staying = survivors(len(field), rounds_left)
        orders = {side: score.order + self.sides[side].order for side, score in field.items()}
        for side, rank in ranked(orders).items():
            if rank > staying:
                self.out[side], self._deciders[side] = number, field[side]
            else:  # A latecomer has joined, so the rounds so far were not a final after all.
                self._deciders.pop(side, None)

    def _order(self, side: Side) -> Order:
        lasted = self.out.get(side, self._match.rounds)
        return -lasted, *self._deciders.get(side, Total()).order, *self.sides[side].order

    def side_ranks(self) -> dict[Side, int]:
        """The rank of each side, best first."""
        return ranked({side: self._order(side) for side in self.sides})

    def player_ranks(self) -> dict[str, int]:
        """The rank of each player, best first. In a team match it goes by their own points."""
        if self._match.teams:
            return ranked({player: total.order for player, total in self._players.items()})
        return ranked({player: self._order(player) for player in self._players})

    def row(self, player: str, rank: int, previous_rank: int | None) -> wire.MatchRow:
        entrant, total = self._match.entrants[player], self._players[player]
        return wire.MatchRow(
            player=player,
            name=entrant.name,
            kind=entrant.kind,
            program=entrant.program,
            mark=entrant.mark,
            team=entrant.team,
            rank=rank,
            previous_rank=previous_rank,
            points=int(total.points),
            cards=int(total.cards),
            time_ms=int(total.time_ms),
            wins=self._wins[player],
            by_round=tuple(int(r[player].points) if player in r else None for r in self._rounds),
            out=self.out.get(self.side(player)),
        )
