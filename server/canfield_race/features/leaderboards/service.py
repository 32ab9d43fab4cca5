"""Reading boards for any number of viewers, and a group's places, reactions and weekly winners.

A process caches what it has read of each player, and each group's boards, under a version that
rises when the log of changes names a player. Every read checks the log first, so an answer is
never older than its request.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Coroutine, Hashable, Iterable, Sequence
from datetime import date
from functools import partial
from typing import Any, NamedTuple, TypeVar, get_args

from async_lru import alru_cache

from canfield_race.features.daily.store import EVERYTHING, BoardChanges
from canfield_race.features.deals.pacers import Finisher
from canfield_race.features.groups import service as groups
from canfield_race.features.groups.rules import Group
from canfield_race.features.leaderboards.rules import GroupBoard, Orders, Row, Span, summed
from canfield_race.features.leaderboards.store import (
    BOARD,
    DEPARTED,
    BoardStore,
    ByGroup,
    ReactionStore,
)
from canfield_race.features.players.store import Person, PlayerStore
from canfield_race.features.profiles.rules import total
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.storage import Database, Key
from canfield_race.storage.keyspace import BATCH
from canfield_race.wire import leaderboards as wire
from canfield_race.wire.errors import Refusal
from canfield_race.wire.fields import Reaction
from canfield_race.wire.players import Named

PAGE = 25

REACTORS_NAMED = 3

CACHED_READS = 20_000

CACHED_GROUP_BOARDS = 256

CACHE_LIFETIME_S = 60
"""This bounds the harm of a change that was stored, but not announced because of a crash."""

WEEKS_AT_ONCE = 8
"""Moves are served between batches."""

WAITING_NAMED = 8

EMOJIS = get_args(Reaction)

S = TypeVar("S")

T = TypeVar("T")

Reactors = dict[Reaction, list[str]]
"""The names of those who gave each reaction to one result."""


class Query(NamedTuple):
    span: Span
    members: tuple[str, ...] | None = None
    """The ids on a group's board, or None for the public board."""
    offset: int = 0
    limit: int = PAGE
    group: str | None = None
    """The group whose reactions are shown, on the board of a day."""


class BoardEntrant(NamedTuple):
    """What a board shows of one player, apart from their score."""

    person: Person
    program: bool
    """Their score is a program's, or partly so."""
    record: str | None
    """The record of their daily, on the board of a day."""


class Boards:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._cursor = ""
        self._version = 0
        self._changed_in: dict[str, int] = {}
        """The version in which each player last changed, if they have since the caches began."""
        self._emptied_at = time.monotonic()
        self._reads: dict[Hashable, asyncio.Task[Any]] = {}
        self._group_board = alru_cache(CACHED_GROUP_BOARDS)(self._rank_group)

    async def read(self, query: Query, viewer: str | None) -> wire.Leaderboard:
        [board] = await self.read_for_each(query, [viewer])
        return board

    async def read_for_each(
        self, query: Query, viewers: Sequence[str | None]
    ) -> list[wire.Leaderboard]:
        """The board as each viewer sees it. Those with no part in it share one object."""
        span, members, offset, limit, _ = query
        players = [viewer for viewer in viewers if viewer]
        await self._follow_changes()
        if members is None:
            excerpt = await BoardStore(self._db).excerpt(span, offset, limit, players)
        else:
            excerpt = (await self._of_group(span, members)).excerpt(offset, limit, players)
        rows = {
            row.player: row for rows in (excerpt.page, *excerpt.neighbours.values()) for row in rows
        }
        given = await self._given(query)
        entrants = await self._entrants(span, rows)
        reactions = _reactors(given, await self._people(given))
        entries = {who: _entry(query, row, entrants[who], reactions) for who, row in rows.items()}
        shared = wire.Leaderboard(
            first_day=span.days[0],
            last_day=span.days[-1],
            total=excerpt.total,
            offset=offset,
            standings=tuple(entries[row.player] for row in excerpt.page),
            histogram=tuple(
                wire.Bar(cards=cards, players=n) for cards, n in sorted(excerpt.histogram)
            ),
            you=None,
            neighbours=(),
            percentile=None,
        )

        def seen_by(viewer: str) -> wire.Leaderboard:
            own: dict[str, object] = {}
            if viewer in given:
                own["your_reactions"] = given[viewer]
            if around := excerpt.neighbours[viewer]:
                you, others = entries[viewer], excerpt.total - 1
                own["you"], own["neighbours"] = you, tuple(entries[row.player] for row in around)
                own["percentile"] = 100 * (excerpt.total - you.rank) // others if others else 100
            return shared.model_copy(update=own) if own else shared

        return [seen_by(viewer) if viewer else shared for viewer in viewers]

    async def entrants(self, span: Span, players: Iterable[str]) -> dict[str, BoardEntrant]:
        await self._follow_changes()
        return await self._entrants(span, players)

    async def of_group(self, span: Span, members: tuple[str, ...]) -> GroupBoard:
        await self._follow_changes()
        return await self._of_group(span, members)

    async def _follow_changes(self) -> None:
        changes = await BoardChanges(self._db).since(self._cursor)
        is_full = len(self._reads) + len(self._changed_in) > CACHED_READS
        expired = is_full or time.monotonic() > self._emptied_at + CACHE_LIFETIME_S
        # A concurrent read may have applied the changes already.
        if changes.cursor == self._cursor and not expired:
            return
        self._cursor, self._version = changes.cursor, self._version + 1
        self._changed_in.update(dict.fromkeys(changes.subjects, self._version))
        if expired or EVERYTHING in changes.subjects:
            self._changed_in, self._reads, self._emptied_at = {}, {}, time.monotonic()
            self._group_board.cache_clear()

    async def _of_group(self, span: Span, members: tuple[str, ...]) -> GroupBoard:
        version = max((self._changed_in.get(each, 0) for each in members), default=0)
        return await self._group_board(span, members, version)

    async def _entrants(self, span: Span, players: Iterable[str]) -> dict[str, BoardEntrant]:
        # A month or all time is too many results to read, so only the player is looked up.
        return await self._for_each(self._read_entrant, span if span.is_stored else None, players)

    async def _people(self, players: Iterable[str]) -> dict[str, Person]:
        """All spans share these reads."""
        entrants = await self._for_each(self._read_entrant, None, players)
        return {who: each.person for who, each in entrants.items()}

    async def _given(self, query: Query) -> dict[str, dict[str, Reaction]]:
        """Each member's reactions by record. Only a group's board for a day has any."""
        if not (query.group and query.members and query.span.kind == "day"):
            return {}
        found = await self._for_each(self._read_reactions, query.span.days[0], query.members)
        return {who: each[query.group] for who, each in found.items() if query.group in each}

    async def _for_each(
        self, read: Callable[[S, str], Coroutine[None, None, T]], scope: S, players: Iterable[str]
    ) -> dict[str, T]:
        """Read something of each player, in batches, unless it has been read or is being read.

        A page asks about hundreds of players, and ``alru_cache`` adds a quarter to its CPU.
        """
        tasks, pending = dict[str, asyncio.Task[T]](), []
        for player in players:
            key = read, scope, player, self._changed_in.get(player, 0)
            task = self._reads.get(key)
            if task is None or (task.done() and task.exception()):
                task = self._reads[key] = asyncio.create_task(read(scope, player))
            tasks[player] = task
            if not task.done():
                pending.append(task)
            if len(pending) == BATCH:
                await asyncio.shield(asyncio.gather(*pending))
                pending = []
        await asyncio.shield(asyncio.gather(*pending))
        return {player: task.result() for player, task in tasks.items()}

    async def _read_entrant(self, span: Span | None, player: str) -> BoardEntrant:
        if span is None:
            person = await PlayerStore(self._db).person(player)
        else:
            person = (await self._people([player]))[player]
        if span is None or (span.kind == "week" and not person.has_program_dailies):
            return BoardEntrant(person, person.bot, None)
        days = () if person.deleted else span.days
        results = list(filter(None, await HistoryStore(self._db).dailies(player, days)))
        program = person.bot or any(result.too_quick for result in results)
        record = results[0].record if results and span.kind == "day" else None
        return BoardEntrant(person, program, record)

    async def _read_reactions(self, day: date, player: str) -> ByGroup:
        return await ReactionStore(self._db).on_day(player, day)

    async def _rank_group(self, span: Span, members: tuple[str, ...], _version: int) -> GroupBoard:
        """Years of results are too many to read, so the scores come from the public boards.

        Those already hold each week's sums, with bans, strikes and retention applied.
        """
        people = await self._people(members)
        programs = [
            who for who, p in people.items() if p.active and (p.bot or p.has_program_dailies)
        ]
        departed = [who for who, person in people.items() if person.deleted]
        weeks, read = span.by_week(), partial(self._read_week, members, programs, departed)
        orders: list[Orders] = []
        for start in range(0, len(weeks), WEEKS_AT_ONCE):
            orders += await asyncio.gather(*map(read, weeks[start : start + WEEKS_AT_ONCE]))
        return GroupBoard.of(members, dict(zip(weeks, orders, strict=True)))

    async def _read_week(
        self, ids: Sequence[str], programs: list[str], departed: list[str], days: tuple[date, ...]
    ) -> Orders:
        """The scores of these ids for some days of one week."""
        boards, spans = BoardStore(self._db), [Span.week(days[0])]

        async def added_up(kind: Key, ids: Sequence[str]) -> Orders:
            found = await asyncio.gather(*(boards.orders(kind, span, ids) for span in spans))
            return summed(filter(None, found), len(ids))

        orders = await boards.orders(BOARD, spans[0], ids) if days == spans[0].days else None
        # A retention removes a week's board along with its Monday, while its other days are kept.
        if orders is None:
            spans = [Span.day(day) for day in days]
            orders = await added_up(BOARD, ids)
        for player in programs:  # Their runs are on no public board, but a group counts them.
            score = total(await HistoryStore(self._db).dailies(player, days))
            orders[ids.index(player)] = score.order if score else 0
        if departed:
            for alias, order in zip(departed, await added_up(DEPARTED, departed), strict=True):
                orders[ids.index(alias)] = order
        return orders


async def place(boards: Boards, group: Group, day: date, player_id: str) -> wire.Place:
    rows = (await boards.of_group(Span.day(day), group.on_boards)).rows
    waiting = [
        Named(player=member, name=entrant.person.name)
        for member, entrant in (await boards.entrants(Span.day(day), group.members)).items()
        if member != player_id and entrant.person.active and not entrant.record
    ]
    return wire.Place(
        **dict(groups.summary(group)),
        rank=next((row.rank for row in rows if row.player == player_id), None),
        total=len(rows),
        waiting=len(waiting),
        waiting_for=tuple(waiting[:WAITING_NAMED]),
    )


async def finishers(boards: Boards, group: Group, day: date) -> list[Finisher]:
    """The members whose results are on the group's board for that day."""
    rows = (await boards.of_group(Span.day(day), group.on_boards)).rows
    entrants = await boards.entrants(Span.day(day), group.on_boards)
    return [
        Finisher(score.order, player, entrant.person.name, entrant.record, entrant.program)
        for player, score, _ in rows
        if (entrant := entrants[player]).record
    ]


async def react(
    db: Database, boards: Boards, group: Group, day: date, by: str, reaction: wire.NewReaction
) -> None:
    """A member has one reaction to each result, so a new one replaces it."""
    if reaction.player == by:
        raise Refusal("own_result", "You can react only to other members' results.")
    records = {each.player: each.record for each in await finishers(boards, group, day)}
    if reaction.player not in records:
        raise Refusal("no_such_result", "They have no result on this group's board for that day.")
    await ReactionStore(db).set(by, day, group.id, records[reaction.player], reaction.emoji)
    await BoardChanges(db).announce(by, public=False)


async def weekly_winners(
    boards: Boards, group: Group, span: Span, offset: int, limit: int
) -> wire.WeeklyWinners:
    weeks = (await boards.of_group(span, group.on_boards)).weeks
    page = weeks[::-1][offset : offset + limit]
    named = await boards.entrants(span, {player for week in page for player in week.players})
    return wire.WeeklyWinners(
        total=len(weeks),
        weeks=tuple(
            wire.WonWeek(
                first_day=week.days[0],
                last_day=week.days[-1],
                winners=tuple(Named(player=p, name=named[p].person.name) for p in week.players),
                cards=week.score.cards,
                time_ms=week.score.time_ms,
            )
            for week in page
        ),
    )


def _entry(
    query: Query, row: Row, entrant: BoardEntrant, reactions: dict[str, Reactors]
) -> wire.Entry:
    received = reactions.get(entrant.record or "", {})
    return wire.Entry(
        player=row.player,
        name=entrant.person.name,
        emoji=entrant.person.emoji,
        rank=row.rank,
        cards=row.score.cards,
        time_ms=row.score.time_ms,
        record=entrant.record,
        program=entrant.program and query.members is not None,
        reactions=tuple(
            wire.Reacted(emoji=emoji, count=len(names), names=tuple(names[:REACTORS_NAMED]))
            for emoji in EMOJIS
            if (names := received.get(emoji))
        ),
    )


def _reactors(
    given: dict[str, dict[str, Reaction]], people: dict[str, Person]
) -> dict[str, Reactors]:
    """Who has reacted to each record."""
    reactors: dict[str, Reactors] = defaultdict(lambda: defaultdict(list))
    for member, reactions in given.items():
        if (person := people[member]).active:
            for record, emoji in reactions.items():
                reactors[record][emoji].append(person.name)
    return reactors
