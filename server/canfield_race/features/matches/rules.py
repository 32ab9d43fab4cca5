"""A match as it is kept once it has played a round, and what it comes to for each player.

These classes are stored, so a new field needs a default.
"""

from collections.abc import Collection, Mapping

from msgspec import Struct
from msgspec.structs import replace

from canfield_race.room.match import Match, MatchRound, match_id, table, took_part
from canfield_race.room.room import Room
from canfield_race.wire.fields import MatchFormat
from canfield_race.wire.matches import GridRound, GridRun, MatchReport, MatchSummary


class MatchRecord(Struct, frozen=True):
    match: Match
    """It has bots' names only. People's are looked up when it is shown."""
    code: str
    """The room's code, which is never shown."""
    name: str | None
    started_at: int
    group: str | None = None
    """The group whose season it counts for."""

    @property
    def closed_at(self) -> int:
        return self.match.played[-1].closed_at

    @property
    def people(self) -> list[str]:
        return [who for who, entrant in self.match.entrants.items() if entrant.kind == "person"]


class Placing(Struct, frozen=True, array_like=True, gc=False):
    player: str
    rank: int
    points: int
    cards: int
    time_ms: int
    wins: int
    team: int | None
    program: bool


class Outcome(Struct, frozen=True):
    """A match's table without its rounds or names, for whatever reads many matches at once."""

    id: str
    code: str
    name: str | None
    started_at: int
    closed_at: int
    rounds: int
    played: int
    format: MatchFormat
    over: bool
    places: tuple[Placing, ...]
    """Those who had a run that counted, best first."""
    leaders: tuple[str, ...]
    """The champions, or those who would be if the match ended now."""
    rated: bool = True
    """A match with head starts says nothing of who plays better."""


def match_to_store(room: Room) -> Match | None:
    """The room's match. In a group's room, a round outside any match is a match of one round."""
    if room.match or not (room.group and room.round and room.round.closed):
        return room.match
    single = Match(match_id(room.watch_code, room.round.number), 1, "points", None)
    single = single.after(room.round, {})
    return single if _is_contest(single) else None


def _is_contest(match: Match) -> bool:
    """Playing alone or against the server's bots must not earn points in a season."""
    rows = table(replace(match, banned=frozenset())).table  # A ban may be lifted.
    return sum(row.kind == "person" and took_part(row) for row in rows) >= 2


def match_record(room: Room) -> MatchRecord | None:
    """The record of the room's match, if that has played a round."""
    match = match_to_store(room)
    if not (room.round and match and match.played):
        return None
    entrants = {
        player: replace(entrant, name="") if entrant.kind == "person" else entrant
        for player, entrant in match.entrants.items()
    }
    started_at = min(room.round.starts_at, match.played[0].closed_at)
    group = room.group if room.group and _is_contest(match) else None
    match = replace(match, entrants=entrants)
    return MatchRecord(match, room.code, room.settings.name, started_at, group)


def merged(stored: MatchRecord | None, offered: MatchRecord) -> MatchRecord:
    """Add what a room offers to what is stored. An offer may be late, or a repeat.

    A stored round is never overwritten, since it may have been struck or anonymised. It is dropped
    only if a room that was restored from a backup has played another in its place.
    """
    if stored is None:
        return offered
    old, new = stored.match, offered.match
    rounds = {each.record: each for each in old.played}
    played = tuple(rounds.get(each.record, each) for each in new.played)
    if played == old.played[: len(played)] and (old.ended_early or not new.ended_early):
        return stored
    known = old.entrants | new.entrants
    entrants = {player: known[player] for each in played for player in each.entries}
    match = replace(new, entrants=entrants, played=played)
    return replace(offered, match=match, started_at=stored.started_at)


def with_accounts(
    record: MatchRecord, aliases: Mapping[str, str], banned: Collection[str]
) -> MatchRecord:
    """The record with deleted players' ids replaced by their aliases, and these players banned."""
    match = record.match
    entrants = {aliases.get(who, who): entrant for who, entrant in match.entrants.items()}
    played = tuple(
        replace(each, entries={aliases.get(who, who): entry for who, entry in each.entries.items()})
        for each in match.played
    )
    barred = frozenset(aliases.get(who, who) for who in banned)
    return replace(record, match=replace(match, entrants=entrants, played=played, banned=barred))


def with_merge(record: MatchRecord, old: str, into: str, alias: str) -> MatchRecord:
    """The record with one player's scores given to another. Those that can't be get the alias.

    Nobody has two scores in a round, plays for two teams, or gets a second life in a knockout.
    """
    match = record.match
    given = match.entrants[old]
    own = match.entrants.get(into, given)
    joins = own.team == given.team and (match.format != "knockout" or own.mark == given.mark)

    def moved(round: MatchRound) -> MatchRound:
        entries = dict(round.entries)
        if score := entries.pop(old, None):
            if joins and (into not in entries or entries[into].missed):
                entries[into] = score
            elif not (joins and score.missed):
                entries[alias] = score
        return replace(round, entries=entries)

    played, known = tuple(map(moved, match.played)), match.entrants | {into: own, alias: given}
    entrants = {player: known[player] for each in played for player in each.entries}
    return replace(record, match=replace(match, entrants=entrants, played=played))


def outcome_of(record: MatchRecord) -> Outcome:
    match, final = record.match, table(replace(record.match, ended_early=True))
    return Outcome(
        id=match.id,
        code=record.code,
        name=record.name,
        started_at=record.started_at,
        closed_at=record.closed_at,
        rounds=match.rounds,
        played=final.played,
        format=match.format,
        over=match.over,
        places=tuple(
            Placing(r.player, r.rank, r.points, r.cards, r.time_ms, r.wins, r.team, r.program)
            for r in filter(took_part, final.table)
        ),
        leaders=final.champions,
        rated=not match.had_head_starts,
    )


def report_of(record: MatchRecord, names: Mapping[str, str], abandoned: bool) -> MatchReport:
    match = record.match
    named = {who: replace(match.entrants[who], name=name) for who, name in names.items()}
    match = replace(
        match, entrants=match.entrants | named, ended_early=match.ended_early or abandoned
    )
    return MatchReport(
        **dict(table(match)),
        name=record.name,
        started_at=record.started_at,
        closed_at=record.closed_at,
        abandoned=abandoned,
        grid=tuple(
            GridRound(
                record=round.record,
                closed_at=round.closed_at,
                runs={
                    player: GridRun.model_validate(score, from_attributes=True)
                    for player, score in match.standing_entries(round).items()
                },
            )
            for round in match.played
        ),
    )


def summary_of(outcome: Outcome, player_id: str) -> MatchSummary:
    own = next((each for each in outcome.places if each.player == player_id), None)
    return MatchSummary(
        id=outcome.id,
        name=outcome.name,
        started_at=outcome.started_at,
        rounds=outcome.rounds,
        played=outcome.played,
        over=outcome.over,
        players=len(outcome.places),
        rank=own.rank if own else None,
        champion=outcome.over and player_id in outcome.leaders,
        team=own.team if own else None,
    )
