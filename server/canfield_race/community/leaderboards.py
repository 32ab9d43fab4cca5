"""Leaderboards for a day or a week, public or of a group. All follow from players' results."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from canfield_race.race.results import total, week_of
from canfield_race.race.room import ANONYMOUS
from canfield_race.race.scoring import Score, ranks
from canfield_race.store.leaderboards import NEIGHBOURS, Reading, Row
from canfield_race.store.store import Store
from canfield_race.wire.daily import Bar, Entry, Leaderboard

PAGE = 25


class Query(NamedTuple):
    days: tuple[date, ...]
    viewer: str | None = None
    members: tuple[str, ...] | None = None
    """The ids on a group's board, or None for the public board."""
    offset: int = 0
    limit: int = PAGE


async def repost(store: Store, player_id: str, days: Sequence[date]) -> None:
    """Make the public boards for these days and their weeks agree with the player's results."""
    account = await store.players.get(player_id)
    listed = account is None or not (account.banned or account.player.bot)
    for span in spans_of(days):
        score = total(await store.histories.dailies(player_id, span))
        await store.leaderboards.post(span, player_id, score if listed else None)


async def keep_for_groups(store: Store, player_id: str, alias: str) -> bool:
    """Copy a player's scores to an alias before they are deleted. False if they have none."""
    kept = False
    for span in spans_of(await store.histories.days_played(player_id)):
        if score := total(await store.histories.dailies(player_id, span)):
            await store.leaderboards.post_departed(span, alias, score)
            kept = True
    return kept


async def announce_if_shown(store: Store, player_id: str) -> None:
    """Have the open boards read again, unless the player has played no daily and is on none."""
    if await store.histories.days_played(player_id):
        await store.leaderboards.announce_change()


def spans_of(days: Sequence[date]) -> set[tuple[date, ...]]:
    return {span for day in days for span in ((day,), tuple(week_of(day)))}


async def read(store: Store, query: Query) -> Leaderboard:
    if query.members is None:
        viewer = query.viewer or ""
        reading = await store.leaderboards.read(query.days, query.offset, query.limit, viewer)
    else:
        reading = await _read_group(store, query, query.members)
    rows = {row.player: row for row in (*reading.page, *reading.neighbours)}
    entries = dict(zip(rows, await _entries(store, query.days, list(rows.values())), strict=True))
    you = entries.get(query.viewer or "")
    others = reading.total - 1
    return Leaderboard(
        first_day=query.days[0],
        last_day=query.days[-1],
        total=reading.total,
        offset=query.offset,
        standings=tuple(entries[row.player] for row in reading.page),
        histogram=tuple(Bar(cards=cards, players=n) for cards, n in sorted(reading.histogram)),
        you=you,
        neighbours=tuple(entries[row.player] for row in reading.neighbours),
        percentile=you and (100 * (reading.total - you.rank) // others if others else 100),
    )


async def _entries(store: Store, days: Sequence[date], rows: list[Row]) -> list[Entry]:
    players = [row.player for row in rows]
    names, records = await asyncio.gather(
        store.players.names(players), store.histories.daily_records(players, days[0])
    )
    return [
        Entry(
            player=row.player,
            name=name or ANONYMOUS,
            rank=row.rank,
            cards=row.score.cards,
            time_ms=row.score.time_ms,
            record=record if len(days) == 1 else None,
        )
        for row, name, record in zip(rows, names, records, strict=True)
    ]


async def _read_group(store: Store, query: Query, members: Sequence[str]) -> Reading:
    """A group is small enough to rank afresh, so joining and leaving need no bookkeeping."""

    async def score_of(member: str) -> Score | None:
        account, results = await asyncio.gather(
            store.players.get(member), store.histories.dailies(member, query.days)
        )
        if account is None:
            return await store.leaderboards.departed(query.days, member)
        return None if account.banned else total(results)

    found = zip(members, await asyncio.gather(*map(score_of, members)), strict=True)
    scores = {member: score for member, score in found if score}
    ranked = map(Row, scores, scores.values(), ranks(list(scores.values())))
    rows = sorted(ranked, key=lambda row: (row.rank, row.player))
    own = [index for index, row in enumerate(rows) if row.player == query.viewer]
    return Reading(
        total=len(rows),
        page=rows[query.offset : query.offset + query.limit],
        neighbours=rows[max(own[0] - NEIGHBOURS, 0) : own[0] + NEIGHBOURS + 1] if own else [],
        histogram=list(Counter(score.cards for score in scores.values()).items()),
    )
