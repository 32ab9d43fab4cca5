"""Keeping the stored copy of a match up to date with its room and its players' accounts."""
# JOINED: Showing a stored match, and a player's list of matches.

import asyncio
from collections.abc import AsyncIterator, Sequence

from msgspec.structs import replace

from canfield_race.features.duties import GroupChanged
from canfield_race.features.matches.rules import (
    MatchRecord,
    Outcome,
    match_record,
    merged,
    with_accounts,
)
from canfield_race.features.matches.store import Change, MatchStore
from canfield_race.features.players.store import PlayerStore, is_alias
from canfield_race.features.seasons.store import SeasonStore
from canfield_race.room.match import table
from canfield_race.room.room import ANONYMOUS, Room
from canfield_race.storage import keys
from canfield_race.storage.database import Database
from canfield_race.wire.errors import Refusal
from canfield_race.wire.matches import GridRound, GridRun, MatchList, MatchReport, MatchSummary
from canfield_race.wire.text import clean_id


async def save(db: Database, room: Room) -> None:
    """Store the room's match, if it has one. Any process may call this, however late or often."""
    if (offered := match_record(room)) is None:
        return
    match = offered.match
    # The lists come first, so that a deletion or a ban finds every match that names its player.
    # The hosts are listed too, because they may have sat out.
    listed = {*offered.people, *room.hosts}
    await asyncio.gather(
        *(MatchStore(db).list_for(player, match.id, offered.started_at) for player in listed),
        *(MatchStore(db).note_round(round.record, match.id) for round in match.played),
    )
    await _settle(db, match.id, lambda old: _checked(db, merged(old, offered)))


async def refresh(db: Database, match_id: str) -> None:
    """Bring a match up to date after one of its players is deleted, banned or let back in."""
    await _settle(db, match_id, lambda old: _checked(db, old))


async def strike(db: Database, match_id: str, record_id: str, player: str, struck: bool) -> None:
    async def amended(old: MatchRecord | None) -> MatchRecord | None:
        return old and replace(old, match=old.match.with_strike(record_id, player, struck))

    await _settle(db, match_id, amended)


async def _settle(db: Database, match_id: str, change: Change) -> None:
    """Change the match, and then tell its group, whose season and ratings follow from it."""
    record = await MatchStore(db).settle(match_id, change)
    if record and record.group:
        await SeasonStore(db).note_match(record.group, match_id, record.started_at)
        if record.match.over:
            await db.jobs.add(GroupChanged(record.group))


async def _checked(db: Database, record: MatchRecord | None) -> MatchRecord | None:
    """A room keeps a deleted player's id, so every write asks the accounts who is still there."""
    if record is None:
        return None
    people = [player for player in record.people if not is_alias(player)]
    aliases, banned = {}, set()
    accounts = await asyncio.gather(*map(PlayerStore(db).get, people))
    for player, account in zip(people, accounts, strict=True):
        if account is None:
            aliases[player] = await PlayerStore(db).alias(player)
        elif account.banned:
            banned.add(player)
    return with_accounts(record, aliases, frozenset(banned))


class NoSuchMatch(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "no_such_match", "There is no such match, or its first round hasn't closed yet."
        )


async def report(db: Database, match_id: str) -> MatchReport:
    """The match with its players' current names."""
    record = await MatchStore(db).get(clean_id(match_id))
    if record is None:
        raise NoSuchMatch
    match, people = record.match, record.people
    named = {
        player: replace(match.entrants[player], name=name or ANONYMOUS)
        for player, name in zip(people, await PlayerStore(db).names(people), strict=True)
    }
    abandoned = not match.over and await _has_expired(db, record.code)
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
                    player: GridRun(
                        cards=e.cards, time_ms=e.time_ms, handicap=e.handicap, won=e.won
                    )
                    for player, e in match.standing_entries(round).items()
                },
            )
            for round in match.played
        ),
    )


async def outcomes(db: Database, match_ids: Sequence[str]) -> AsyncIterator[list[Outcome]]:
    """Yield the outcomes in order, in batches. An abandoned match is over, as in its report."""
    async for batch in MatchStore(db).outcomes(match_ids):
        codes = list({each.code for each in batch if not each.over})
        answers = await asyncio.gather(*(_has_expired(db, code) for code in codes))
        expired = dict(zip(codes, answers, strict=True))
        yield [replace(each, over=True) if expired.get(each.code) else each for each in batch]


async def page(db: Database, player_id: str, offset: int, limit: int) -> MatchList:
    total, match_ids = await asyncio.gather(
        MatchStore(db).count_for(player_id), MatchStore(db).latest(player_id, offset, limit)
    )
    return MatchList(total=total, matches=await _summaries(db, player_id, match_ids))


async def with_round(db: Database, player_id: str, record_id: str) -> MatchList:
    """The player's match that has this round. A replay's link leads nobody else to the match."""
    match_id = await MatchStore(db).of_round(record_id)
    own = [match_id] if match_id and await MatchStore(db).is_listed_for(player_id, match_id) else []
    found = await _summaries(db, player_id, own)
    return MatchList(total=len(found), matches=found)


async def _summaries(
    db: Database, player_id: str, match_ids: Sequence[str]
) -> tuple[MatchSummary, ...]:
    found: list[MatchSummary] = []
    async for batch in outcomes(db, match_ids):
        found += (_summary(each, player_id) for each in batch)
    return tuple(found)


def _summary(outcome: Outcome, player_id: str) -> MatchSummary:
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


async def _has_expired(db: Database, code: str) -> bool:
    return not await db.keyspace.has(keys.log(code))
