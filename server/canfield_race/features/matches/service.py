"""Storing a match as its room plays it, and showing it afterwards."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterable, Sequence

from msgspec.structs import replace

from canfield_race.features.duties import GroupChanged
from canfield_race.features.matches.rules import (
    MatchRecord,
    Outcome,
    match_record,
    merged,
    report_of,
    summary_of,
    with_accounts,
    with_merge,
)
from canfield_race.features.matches.store import ANY_MATCH, MatchChange, MatchStore
from canfield_race.features.players.store import PlayerStore
from canfield_race.live.store import LOG
from canfield_race.room.room import Room
from canfield_race.storage import Database
from canfield_race.wire.errors import Refusal
from canfield_race.wire.matches import MatchList, MatchReport
from canfield_race.wire.text import clean_id


class NoSuchMatch(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "no_such_match", "There is no such match, or its first round hasn't closed yet."
        )


async def save(db: Database, room: Room) -> None:
    """Store the room's match, if it has one. Any process may call this, however late or often."""
    if offered := match_record(room):
        await store(db, offered, hosts=room.hosts)


async def store(
    db: Database,
    offered: MatchRecord,
    hosts: Iterable[str] = (),
    combine: Callable[[MatchRecord | None, MatchRecord], MatchRecord] = merged,
) -> None:
    """The hosts get the match on their lists too, although they may have sat out."""
    match, listed = offered.match, {*offered.people, *hosts}
    # The lists come first, so that a deletion or a ban finds every match that names its player.
    await asyncio.gather(
        *(MatchStore(db).list_for(player, match.id, offered.started_at) for player in listed),
        *(MatchStore(db).note_round(round.record, match.id) for round in match.played),
    )
    await _change(db, match.id, lambda old: _checked(db, combine(old, offered)))


async def strike(db: Database, match_id: str, record_id: str, player: str, struck: bool) -> None:
    async def amended(old: MatchRecord | None) -> MatchRecord | None:
        return old and replace(old, match=old.match.with_strike(record_id, player, struck))

    await _change(db, match_id, amended)


async def refresh(db: Database, match_id: str) -> str | None:
    """Apply bans and merges to a match. Returns its group, which the caller must tell."""
    record = await MatchStore(db).settle(match_id, lambda old: _checked(db, old))
    return record.group if record else None


async def tell_group(
    db: Database, group_id: str, match_id: str = ANY_MATCH, started_at: int = 0
) -> None:
    """Have a group's seasons and ratings follow a change to this match, or to any of them."""
    await MatchStore(db).note_change(group_id, match_id, started_at)
    await db.jobs.add(GroupChanged(group_id))


async def _change(db: Database, match_id: str, change: MatchChange) -> None:
    record = await MatchStore(db).settle(match_id, change)
    if record and record.group:
        await MatchStore(db).list_in_group(record.group, match_id, record.started_at)
        await tell_group(db, record.group, match_id, record.started_at)


async def _checked(db: Database, record: MatchRecord | None) -> MatchRecord | None:
    """A room may still have a deleted or merged id, so every write asks who is still there."""
    if record is None:
        return None
    people = await PlayerStore(db).look_up(record.people)
    for player, person in people.items():
        if into := person.merged_into:
            await MatchStore(db).list_for(into, record.match.id, record.started_at)
            alias = await PlayerStore(db).alias(player)
            return await _checked(db, with_merge(record, player, into, alias))
    deleted = [player for player, person in people.items() if person.deleted]
    aliases = dict(zip(deleted, await PlayerStore(db).aliases(deleted), strict=True))
    banned = {player for player, person in people.items() if person.banned}
    return with_accounts(record, aliases, banned | record.match.banned.intersection(deleted))


async def report(db: Database, match_id: str) -> MatchReport:
    """The match with its players' current names and emoji."""
    record = await MatchStore(db).get(clean_id(match_id))
    if record is None:
        raise NoSuchMatch
    people = await PlayerStore(db).look_up(record.people)
    abandoned = not record.match.over and await _has_expired(db, record.code)
    named = report_of(record, {player: each.name for player, each in people.items()}, abandoned)
    emoji = {player: each.emoji for player, each in people.items()}
    rows = tuple(row.model_copy(update={"emoji": emoji.get(row.player)}) for row in named.table)
    return named.model_copy(update={"table": rows})


async def outcomes(db: Database, match_ids: Sequence[str]) -> AsyncGenerator[Outcome, None]:
    """Yield the outcomes in order. An abandoned match is over, as in its report."""
    async for outcome in MatchStore(db).outcomes(match_ids):
        abandoned = not outcome.over and await _has_expired(db, outcome.code)
        yield replace(outcome, over=True) if abandoned else outcome


async def page(db: Database, player_id: str, offset: int, limit: int) -> MatchList:
    match_ids = await MatchStore(db).latest(player_id, offset, limit)
    found = [summary_of(each, player_id) async for each in outcomes(db, match_ids)]
    return MatchList(total=await MatchStore(db).count_for(player_id), matches=tuple(found))


async def with_round(db: Database, player_id: str, record_id: str) -> MatchList:
    """The player's match that has this round. A replay's link leads nobody else to the match."""
    match_id = await MatchStore(db).of_round(record_id)
    own = [match_id] if match_id and await MatchStore(db).is_listed_for(player_id, match_id) else []
    found = [summary_of(each, player_id) async for each in outcomes(db, own)]
    return MatchList(total=len(found), matches=tuple(found))


async def _has_expired(db: Database, code: str) -> bool:
    return not await db.keyspace.has(LOG(code))
