"""A group's scores over many weeks, for its boards of a month and all time, and its weekly winners.

Three years of 200 members are too many results to read for one request. The public boards already
hold each week's sums, with bans, strikes and retention applied, so the scores are read from those.
"""
# JOINED: Reading leaderboards, public or of a group, for any number of viewers at once. A process remembers each player's row until the log of changes names that player. Every read checks the log first, so an answer is never older than its request.

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple, get_args

from canfield_race.features.leaderboards.store import (
    NEIGHBOURS,
    BoardStore,
    ByGroup,
    ReactionStore,
    Reading,
    Row,
)
from canfield_race.features.players.store import PlayerStore, is_alias
from canfield_race.features.profiles.rules import total
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.room.room import ANONYMOUS
from canfield_race.room.scoring import Score, ranks
from canfield_race.storage.database import Database
from canfield_race.storage.shared_reads import SharedReads
from canfield_race.wire.daily import Bar, Entry, Leaderboard, Reacted
from canfield_race.wire.fields import Reaction

WEEK_DAYS = 7

WEEKS_AT_ONCE = 8
"""Moves are served between batches."""

Days = tuple[date, ...]

Orders = list[int]
"""A ``Score.order`` for each of a field's ids, or 0 for no score. Orders add up as scores do."""


class Field(NamedTuple):
    """The ids on a group's boards."""

    members: Sequence[str]
    departed: Sequence[str]
    off_public: Sequence[str]
    """These members have programs' runs, which no public board has, so their results are read."""

    @property
    def ids(self) -> list[str]:
        return [*self.members, *self.departed]


class BestOfWeek(NamedTuple):
    days: Days
    players: list[str]
    score: Score


async def totals(db: Database, days: Days, field: Field) -> dict[str, Score]:
    summed = _summed((await _by_week(db, days, field)).values())
    pairs = zip(field.ids, summed, strict=True)
    return {player: Score.of_order(order) for player, order in pairs if order}


async def best_of_each_week(db: Database, days: Days, field: Field) -> list[BestOfWeek]:
    """Oldest first, without the weeks in which nobody played."""
    weeks, ids = [], field.ids
    for week, orders in (await _by_week(db, days, field)).items():
        if best := min(orders):
            players = [ids[n] for n, order in enumerate(orders) if order == best]
            weeks.append(BestOfWeek(week, players, Score.of_order(best)))
    return weeks


async def _by_week(db: Database, days: Days, field: Field) -> dict[Days, Orders]:
    """The first and the last week may be parts of weeks, and weeks between may be missing."""
    weeks = [tuple(week) for _, week in groupby(days, lambda day: day.isocalendar()[:2])]
    found: list[Orders] = []
    for start in range(0, len(weeks), WEEKS_AT_ONCE):
        batch = weeks[start : start + WEEKS_AT_ONCE]
        found += await asyncio.gather(*(_read_week(db, week, field) for week in batch))
    return dict(zip(weeks, found, strict=True))


async def _read_week(db: Database, days: Days, field: Field) -> Orders:
    boards, spans = BoardStore(db), [days]
    orders = await boards.orders(days, field.members) if len(days) == WEEK_DAYS else None
    # A retention removes a week's board along with its Monday, while its other days are still kept.
    if orders is None:
        spans = [(day,) for day in days]
        daily = await asyncio.gather(*(boards.orders(span, field.members) for span in spans))
        orders = _summed(filter(None, daily)) or [0] * len(field.members)
    for player in field.off_public:
        if score := total(await HistoryStore(db).dailies(player, days)):
            orders[field.members.index(player)] = score.order
    return orders + _summed([await boards.departed_orders(span, field.departed) for span in spans])


def _summed(rows: Iterable[Orders]) -> Orders:
    return list(map(sum, zip(*rows, strict=True)))


PAGE = 25

CACHE_LIFETIME_S = 60

REACTORS_NAMED = 3

_GroupSpan = tuple[Days, tuple[str, ...]]
"""Some days, and the ids on a group's board."""


class Query(NamedTuple):
    days: Days
    members: tuple[str, ...] | None = None
    """The ids on a group's board, or None for the public board."""
    offset: int = 0
    limit: int = PAGE
    group: str | None = None
    """The group whose reactions are shown, on the board of a day."""


class Entrant(NamedTuple):
    """What a board shows of one player."""

    name: str
    record: str | None
    """The record of their daily. It is None on the board of several days."""
    score: Score | None
    """Their score on a group's board, where programs count too."""
    program: bool = False
    """That score is a program's, or partly so."""
    off_public: bool = False
    """The public boards lack some of their results that a group's board counts."""
    banned: bool = False


class Boards:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._cursor = ""
        self._entrants = SharedReads(self._read_entrant, CACHE_LIFETIME_S)
        self._rankings = SharedReads(self._rank_group, CACHE_LIFETIME_S)
        self._winners = SharedReads(self._find_winners, CACHE_LIFETIME_S)
        self._reactions = SharedReads(self._read_reactions, CACHE_LIFETIME_S)

    async def read(self, query: Query, viewer: str | None) -> Leaderboard:
        [board] = await self.read_for_each(query, [viewer])
        return board

    async def read_for_each(self, query: Query, viewers: Sequence[str | None]) -> list[Leaderboard]:
        """The board as each viewer sees it. Those with no part in it share one object."""
        await self._forget_changed()
        players = [viewer for viewer in viewers if viewer]
        if query.members is None:
            boards = BoardStore(self._db)
            reading = await boards.read(query.days, query.offset, query.limit, players)
        else:
            reading = await self._read_group(query, query.members, players)
        rows = {
            row.player: row for rows in (reading.page, *reading.neighbours.values()) for row in rows
        }
        entrants = await self._cached_entrants(_for_entrants(query.days), rows)
        given, received = await self._reactions_in(query, entrants.values())
        entries = {who: _entry(query, row, entrants[who], received) for who, row in rows.items()}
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
                reacted = given.get(viewer or "")
                return shared.model_copy(update={"your_reactions": reacted}) if reacted else shared
            you, others = entries[viewer], reading.total - 1
            own = {
                "you": you,
                "neighbours": tuple(entries[row.player] for row in reading.neighbours[viewer]),
                "percentile": 100 * (reading.total - you.rank) // others if others else 100,
                "your_reactions": given.get(viewer, {}),
            }
            return shared.model_copy(update=own)

        return [seen_by(viewer) for viewer in viewers]

    async def entrants(self, days: Days, players: Iterable[str]) -> dict[str, Entrant]:
        await self._forget_changed()
        return await self._cached_entrants(days, players)

    async def ranking(self, day: date, members: tuple[str, ...]) -> list[Row]:
        """All the rows of a group's board for a day."""
        await self._forget_changed()
        [rows] = (await self._rankings.get([((day,), members)])).values()
        return rows

    async def best_of_each_week(self, days: Days, members: tuple[str, ...]) -> list[BestOfWeek]:
        await self._forget_changed()
        [weeks] = (await self._winners.get([(days, members)])).values()
        return weeks

    async def _forget_changed(self) -> None:
        changes = await BoardStore(self._db).changes.since(self._cursor)
        if changes.cursor != self._cursor:  # A concurrent read may have applied them already.
            self._cursor = changes.cursor
            self._entrants.forget(lambda key: changes.affect([key[1]]))
            self._rankings.forget(lambda key: changes.affect(key[1]))
            self._winners.forget(lambda key: changes.affect(key[1]))
            self._reactions.forget(lambda key: changes.affect([key[1]]))

    async def _cached_entrants(self, days: Days, players: Iterable[str]) -> dict[str, Entrant]:
        found = await self._entrants.get((days, player) for player in players)
        return {player: entrant for (_, player), entrant in found.items()}

    async def _read_entrant(self, key: tuple[Days, str]) -> Entrant:
        days, player = key
        account, results = await asyncio.gather(
            PlayerStore(self._db).get(player), HistoryStore(self._db).dailies(player, days)
        )
        if account is None:
            departed = await BoardStore(self._db).departed(days, player) if days else None
            return Entrant(ANONYMOUS, None, departed)
        record = results[0].record if len(days) == 1 and results[0] else None
        score = None if account.banned else total(results)
        program = account.player.bot or any(each and each.too_quick for each in results)
        off_public = (account.player.bot or account.has_program_dailies) and not account.banned
        return Entrant(account.player.name, record, score, program, off_public, account.banned)

    async def _read_reactions(self, key: tuple[date, str]) -> ByGroup:
        day, player = key
        return await ReactionStore(self._db).on_day(player, day)

    async def _reactions_in(
        self, query: Query, shown: Iterable[Entrant]
    ) -> tuple[dict[str, dict[str, Reaction]], dict[str, tuple[Reacted, ...]]]:
        """What each member has given, and what each of the shown records has received."""
        if not (query.group and query.members and len(query.days) == 1):
            return {}, {}
        stored = await self._reactions.get((query.days[0], member) for member in query.members)
        given = {by: each[query.group] for (_, by), each in stored.items() if query.group in each}
        names: dict[str, dict[Reaction, list[str]]] = {
            entrant.record: defaultdict(list) for entrant in shown if entrant.record
        }
        for player, giver in (await self._cached_entrants(query.days, given)).items():
            if not giver.banned:
                for record in given[player].keys() & names.keys():
                    names[record][given[player][record]].append(giver.name)
        return given, {record: _reacted(by_emoji) for record, by_emoji in names.items()}

    async def _field(self, members: tuple[str, ...]) -> Field:
        entrants = await self._cached_entrants((), members)
        return Field(
            members=[player for player in members if not is_alias(player)],
            off_public=[player for player, each in entrants.items() if each.off_public],
            departed=[player for player in members if is_alias(player)],
        )

    async def _find_winners(self, key: _GroupSpan) -> list[BestOfWeek]:
        days, members = key
        return await best_of_each_week(self._db, days, await self._field(members))

    async def _rank_group(self, key: _GroupSpan) -> list[Row]:
        """A group is small enough to rank when it is read, so no board is stored for it."""
        days, members = key
        if _is_long(days):
            scores = await totals(self._db, days, await self._field(members))
        else:
            entrants = await self._cached_entrants(days, members)
            scores = {player: each.score for player, each in entrants.items() if each.score}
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


def _is_long(days: Days) -> bool:
    """Deleted members' scores are stored by day and by week, so any other span is added up."""
    return len(days) not in (1, WEEK_DAYS)


def _for_entrants(days: Days) -> Days:
    """The scores of a long board come from ``long_boards``, so it needs only names."""
    return () if _is_long(days) else days


def _reacted(names: dict[Reaction, list[str]]) -> tuple[Reacted, ...]:
    return tuple(
        Reacted(emoji=emoji, count=len(names[emoji]), names=tuple(names[emoji][:REACTORS_NAMED]))
        for emoji in get_args(Reaction)
        if emoji in names
    )


def _entry(
    query: Query, row: Row, entrant: Entrant, reactions: dict[str, tuple[Reacted, ...]]
) -> Entry:
    return Entry(
        player=row.player,
        name=entrant.name,
        rank=row.rank,
        cards=row.score.cards,
        time_ms=row.score.time_ms,
        record=entrant.record,
        program=entrant.program and query.members is not None,
        reactions=reactions.get(entrant.record or "", ()),
    )
