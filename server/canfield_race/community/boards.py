"""Reading leaderboards, public or of a group, for any number of viewers at once.

A process remembers each player's row until the log of changes names that player. Every read checks
the log first, so an answer is never older than its request.
"""

import asyncio
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from canfield_race.community.shared_reads import SharedReads
from canfield_race.race.results import total
from canfield_race.race.room import ANONYMOUS
from canfield_race.race.scoring import Score, ranks
from canfield_race.store.leaderboards import NEIGHBOURS, Reading, Row
from canfield_race.store.store import Store
from canfield_race.wire.daily import Bar, Entry, Leaderboard

PAGE = 25
CACHE_LIFETIME_S = 60

Days = tuple[date, ...]


class Query(NamedTuple):
    days: Days
    members: tuple[str, ...] | None = None
    """The ids on a group's board, or None for the public board."""
    offset: int = 0
    limit: int = PAGE


class Entrant(NamedTuple):
    """What a board shows of one player."""

    name: str
    record: str | None
    """The record of their daily. It is None on a week's board."""
    score: Score | None
    """Their score on a group's board, where bots count too."""


class Boards:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._cursor = ""
        self._entrants = SharedReads(self._read_entrant, CACHE_LIFETIME_S)
        self._rankings = SharedReads(self._rank_group, CACHE_LIFETIME_S)

    async def read(self, query: Query, viewer: str | None) -> Leaderboard:
        [board] = await self.read_for_each(query, [viewer])
        return board

    async def read_for_each(self, query: Query, viewers: Sequence[str | None]) -> list[Leaderboard]:
        """The board as each viewer sees it. Those who are not on it share one object."""
        await self._forget_changed()
        players = [viewer for viewer in viewers if viewer]
        if query.members is None:
            boards = self._store.leaderboards
            reading = await boards.read(query.days, query.offset, query.limit, players)
        else:
            reading = await self._read_group(query, query.members, players)
        rows = {
            row.player: row for rows in (reading.page, *reading.neighbours.values()) for row in rows
        }
        entrants = await self._cached_entrants(query.days, rows)
        entries = {player: _entry(row, entrants[player]) for player, row in rows.items()}
        shared = Leaderboard(
            first_day=query.days[0],
            last_day=query.days[-1],
            total=reading.total,
            offset=query.offset,
            standings=tuple(entries[row.player] for row in reading.page),
            histogram=tuple(Bar(cards=cards, players=n) for cards, n in sorted(reading.histogram)),
            you=None,
            neighbours=(),
            percentile=None,
        )

        def seen_by(viewer: str | None) -> Leaderboard:
            if not (viewer and reading.neighbours[viewer]):
                return shared
            you, others = entries[viewer], reading.total - 1
            own = {
                "you": you,
                "neighbours": tuple(entries[row.player] for row in reading.neighbours[viewer]),
                "percentile": 100 * (reading.total - you.rank) // others if others else 100,
            }
            return shared.model_copy(update=own)

        return [seen_by(viewer) for viewer in viewers]

    async def entrants(self, days: Days, players: Iterable[str]) -> dict[str, Entrant]:
        await self._forget_changed()
        return await self._cached_entrants(days, players)

    async def _forget_changed(self) -> None:
        changes = await self._store.leaderboards.changes.since(self._cursor)
        if changes.cursor != self._cursor:  # A concurrent read may have applied them already.
            self._cursor = changes.cursor
            self._entrants.forget(lambda key: changes.affect([key[1]]))
            self._rankings.forget(lambda key: changes.affect(key[1]))

    async def _cached_entrants(self, days: Days, players: Iterable[str]) -> dict[str, Entrant]:
        found = await self._entrants.get((days, player) for player in players)
        return {player: entrant for (_, player), entrant in found.items()}

    async def _read_entrant(self, key: tuple[Days, str]) -> Entrant:
        days, player = key
        account, results = await asyncio.gather(
            self._store.players.get(player), self._store.histories.dailies(player, days)
        )
        if account is None:
            return Entrant(ANONYMOUS, None, await self._store.leaderboards.departed(days, player))
        record = results[0].record if len(days) == 1 and results[0] else None
        return Entrant(account.player.name, record, None if account.banned else total(results))

    async def _rank_group(self, key: tuple[Days, tuple[str, ...]]) -> list[Row]:
        """A group is small enough to rank when it is read, so no board is stored for it."""
        entrants = await self._cached_entrants(*key)
        scores = {player: entrant.score for player, entrant in entrants.items() if entrant.score}
        rows = map(Row, scores, scores.values(), ranks(list(scores.values())))
        return sorted(rows, key=lambda row: (row.rank, row.player))

    async def _read_group(
        self, query: Query, members: tuple[str, ...], viewers: Sequence[str]
    ) -> Reading:
        [rows] = (await self._rankings.get([(query.days, members)])).values()
        positions = {row.player: position for position, row in enumerate(rows)}

        def around(viewer: str) -> list[Row]:
            if (own := positions.get(viewer)) is None:
                return []
            return rows[max(own - NEIGHBOURS, 0) : own + NEIGHBOURS + 1]

        return Reading(
            total=len(rows),
            page=rows[query.offset : query.offset + query.limit],
            neighbours={viewer: around(viewer) for viewer in viewers},
            histogram=list(Counter(row.score.cards for row in rows).items()),
        )


def _entry(row: Row, entrant: Entrant) -> Entry:
    return Entry(
        player=row.player,
        name=entrant.name,
        rank=row.rank,
        cards=row.score.cards,
        time_ms=row.score.time_ms,
        record=entrant.record,
    )
