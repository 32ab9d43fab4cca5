"""Showing a stored match, and a player's list of matches."""

import asyncio
from collections.abc import AsyncIterator, Sequence

from msgspec.structs import replace

from canfield_race.race.match_record import Outcome
from canfield_race.race.match_table import table
from canfield_race.race.room import ANONYMOUS
from canfield_race.store import keys
from canfield_race.store.store import Store
from canfield_race.wire.errors import Refusal
from canfield_race.wire.matches import GridRound, GridRun, MatchList, MatchReport, MatchSummary
from canfield_race.wire.text import clean_id


class NoSuchMatch(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "no_such_match", "There is no such match, or its first round hasn't closed yet."
        )


async def report(store: Store, match_id: str) -> MatchReport:
    """The match with its players' current names."""
    record = await store.matches.get(clean_id(match_id))
    if record is None:
        raise NoSuchMatch
    match, people = record.match, record.people
    named = {
        player: replace(match.entrants[player], name=name or ANONYMOUS)
        for player, name in zip(people, await store.players.names(people), strict=True)
    }
    abandoned = not match.over and await _has_expired(store, record.code)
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


async def outcomes(store: Store, match_ids: Sequence[str]) -> AsyncIterator[list[Outcome]]:
    """Yield the outcomes in order, in batches. An abandoned match is over, as in its report."""
    async for batch in store.matches.outcomes(match_ids):
        codes = list({each.code for each in batch if not each.over})
        answers = await asyncio.gather(*(_has_expired(store, code) for code in codes))
        expired = dict(zip(codes, answers, strict=True))
        yield [replace(each, over=True) if expired.get(each.code) else each for each in batch]


async def page(store: Store, player_id: str, offset: int, limit: int) -> MatchList:
    total, match_ids = await asyncio.gather(
        store.matches.count_for(player_id), store.matches.latest(player_id, offset, limit)
    )
    return MatchList(total=total, matches=await _summaries(store, player_id, match_ids))


async def with_round(store: Store, player_id: str, record_id: str) -> MatchList:
    """The player's match that has this round. A replay's link leads nobody else to the match."""
    match_id = await store.matches.of_round(record_id)
    own = [match_id] if match_id and await store.matches.is_listed_for(player_id, match_id) else []
    found = await _summaries(store, player_id, own)
    return MatchList(total=len(found), matches=found)


async def _summaries(
    store: Store, player_id: str, match_ids: Sequence[str]
) -> tuple[MatchSummary, ...]:
    found: list[MatchSummary] = []
    async for batch in outcomes(store, match_ids):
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


async def _has_expired(store: Store, code: str) -> bool:
    return not await store.keyspace.has(keys.log(code))
