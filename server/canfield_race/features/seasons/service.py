"""Keeping a group's running tally up to date, and showing its seasons, honours and ratings."""

import asyncio
from collections.abc import Iterable, Mapping
from contextlib import aclosing
from itertools import chain
from weakref import WeakValueDictionary

from msgspec.structs import asdict, replace

from canfield_race.features.groups.rules import Group
from canfield_race.features.matches import service as matches
from canfield_race.features.matches.rules import Outcome
from canfield_race.features.matches.store import MatchStore
from canfield_race.features.players.store import Person, PlayerStore
from canfield_race.features.seasons.rules import GroupTally, SeasonStanding, SeasonTable, table_of
from canfield_race.features.seasons.store import ClosedSeason, RunningTally, SeasonStore, Title
from canfield_race.room.room import BOT
from canfield_race.room.scoring import ranked
from canfield_race.room.teams import NEW_RATING
from canfield_race.storage import Database
from canfield_race.wire import seasons as wire
from canfield_race.wire.errors import Refusal
from canfield_race.wire.players import Named, Player

RECENT = 3
"""This many of the last matches stay out of the stored sum, since they may still be saved again."""

People = Mapping[str, Person]

_adding_up = WeakValueDictionary[str, asyncio.Lock]()
"""A lock for each group, so that a process's readers and its job share one count."""


async def up_to_date(db: Database, group_id: str) -> RunningTally:
    """A change is forgotten only once a stored tally includes it, so a crash loses nothing."""
    async with _adding_up.setdefault(group_id, asyncio.Lock()):
        while True:
            changes = await MatchStore(db).changes(group_id)
            old = await SeasonStore(db).tally(group_id)
            if old and not changes:
                return old
            if old and (listed := old.with_changes(changes)):
                new, closed_tables = await _add_older(db, listed), None
            else:
                new, closed_tables = await _add_up_afresh(db, group_id)
            _, tally, _ = await _add_recent(db, new)
            new = replace(new, ratings={player: tally.rating(player) for player in tally.skills})
            if await SeasonStore(db).replace_tally(group_id, old, new, closed_tables):
                await MatchStore(db).forget_changes(group_id, changes)
                return new


async def _add_up_afresh(db: Database, group_id: str) -> tuple[RunningTally, list[SeasonTable]]:
    history = await SeasonStore(db).history(group_id)
    running = await _add_older(db, RunningTally(history.matches, history.open_season))
    before, tally, _ = await _add_recent(db, running)
    players = list({player for each in history.closed for player in tally.season(each).players})
    ids = dict(zip(await PlayerStore(db).aliases(players), players, strict=True))
    tables = []
    for number, season in sorted(history.closed.items(), reverse=True):
        members = {ids.get(alias, alias) for alias in season.members}
        tables.append(table_of(number, before, tally, members, season.closed_at))
        await asyncio.sleep(0)
    still_open = {history.open_season: running.older.season(history.open_season)}
    older = replace(running.older, seasons=still_open)
    return replace(running, older=older, titles=tuple(map(_title, tables))), tables


def _title(table: SeasonTable) -> Title:
    points = table.rows[0].figures.points if table.rows else 0
    return Title(table.number, table.closed_at or 0, table.matches, table.leaders, points)


async def _add_older(db: Database, running: RunningTally) -> RunningTally:
    """Add all but the last few matches to the sum. It stops before one that is unfinished."""
    due = {each.id: each for each in running.recent[:-RECENT]}
    tally, added = running.older, len(due)
    async with aclosing(matches.outcomes(db, list(due))) as outcomes:
        async for outcome in outcomes:
            if not outcome.over:
                added = running.recent.index(due[outcome.id])
                break
            tally = tally.after(outcome, due[outcome.id].season)
            await asyncio.sleep(0)  # Rating a large match takes a millisecond.
    last = running.recent[added - 1] if added else running.last_of_older
    return replace(running, older=tally, last_of_older=last, recent=running.recent[added:])


async def _add_recent(
    db: Database, running: RunningTally
) -> tuple[GroupTally, GroupTally, set[str]]:
    """The tallies before and after the latest match, and the ids of the unfinished matches."""
    seasons = {each.id: each.season for each in running.recent}
    before = tally = running.older
    unfinished = set()
    async for outcome in matches.outcomes(db, list(seasons)):
        before, tally = tally, tally.after(outcome, seasons[outcome.id])
        if not outcome.over:
            unfinished.add(outcome.id)
        await asyncio.sleep(0)
    return before, tally, unfinished


async def ratings(db: Database, group: Group) -> dict[str, int]:
    """The members' ratings, with every match that has been stored.

    Adding everything up again can take seconds. Until its job has done so and told the room, these
    are the ratings from before the change.
    """
    old = await SeasonStore(db).tally(group.id)
    if old and not old.with_changes(await MatchStore(db).changes(group.id)):
        return {member: old.ratings.get(member, NEW_RATING) for member in group.members}
    _, tally, _ = await _add_recent(db, await up_to_date(db, group.id))
    return {member: tally.rating(member) for member in group.members}


async def show(db: Database, group: Group, number: int | None = None) -> wire.Season:
    """Without a number, this gives the open season."""
    running = await up_to_date(db, group.id)
    before, tally, _ = await _add_recent(db, running)
    if number is None or number == running.open_season:
        table = table_of(running.open_season, before, tally, set(group.members))
    elif closed := await _closed_table(db, group.id, running, number):
        table = closed
    else:
        raise _no_such_season(number)
    latest = [each async for each in matches.outcomes(db, table.latest)]
    rated = [member for member in group.members if member in tally.skills]
    champions = (*(each.champions for each in running.titles), *map(_champions, latest))
    people = await PlayerStore(db).look_up(chain(rated, (r.player for r in table.rows), *champions))
    return wire.Season(
        number=table.number,
        closed_at=table.closed_at,
        matches=table.matches,
        table=tuple(_row(each, people[each.player]) for each in table.rows),
        leaders=table.leaders,
        latest=tuple(_match(each, people) for each in latest),
        ratings=_ratings(tally, rated, people),
        honours=tuple(
            wire.Honour(**asdict(each) | {"champions": _named(each.champions, people)})
            for each in running.titles
        ),
    )


async def standing(db: Database, group: Group, player: Player) -> wire.OwnStanding:
    running = await up_to_date(db, group.id)
    before, tally, _ = await _add_recent(db, running)
    tables = [await _closed_table(db, group.id, running, t.season) for t in running.titles[::-1]]
    tables.append(table_of(running.open_season, before, tally, set(group.members)))
    own = (
        wire.OwnSeason(
            season=table.number,
            champion=table.closed_at is not None and player.id in table.leaders,
            row=_row(row, player),
        )
        for table in filter(None, tables)
        for row in table.rows
        if row.player == player.id
    )
    return wire.OwnStanding(group=group.id, rating=tally.rating(player.id), seasons=tuple(own))


async def close(db: Database, group: Group, by: str, number: int) -> None:
    """Closing a season again does nothing. Matches under way pass to the next season."""
    group.check_owner(by)
    # The history is read first, so that the tally knows which of its matches are unfinished.
    listed = (await SeasonStore(db).history(group.id)).matches
    running = await up_to_date(db, group.id)
    if 0 < number < running.open_season:
        return
    if number != running.open_season:
        raise _no_such_season(number)
    _, tally, unfinished = await _add_recent(db, running)
    if not tally.season(number).ranks(group.members):
        raise Refusal("empty_season", "No member has finished a match in this season yet.")
    season = ClosedSeason(
        closed_at=db.clock.now(),
        matches=tuple(e.id for e in listed if e.season == number and e.id not in unfinished),
        members=frozenset(await PlayerStore(db).aliases(group.members)),
    )
    await SeasonStore(db).close(group.id, number, season)
    await matches.tell_group(db, group.id)


async def _closed_table(
    db: Database, group_id: str, running: RunningTally, number: int
) -> SeasonTable | None:
    """Previous ranks are those before the group's latest match, which may be in a later season."""
    table = await SeasonStore(db).closed_table(group_id, number)
    if table and running.recent[-1].season != number:
        return replace(table, rows=tuple(replace(r, previous_rank=r.rank) for r in table.rows))
    return table


def _no_such_season(number: int) -> Refusal:
    return Refusal("no_such_season", f"This group has no season {number}.", season=number)


def _champions(outcome: Outcome) -> list[str]:
    """The people who won the match, if it is over."""
    return [player for player in outcome.leaders if outcome.over and not player.startswith(BOT)]


def _named(players: Iterable[str], people: People) -> tuple[Named, ...]:
    return tuple(Named(player=player, name=people[player].name) for player in players)


def _row(row: SeasonStanding, who: Person | Player) -> wire.SeasonRow:
    ranks = {"rank": row.rank, "previous_rank": row.previous_rank}
    return wire.SeasonRow(
        player=row.player, name=who.name, emoji=who.emoji, **ranks, **asdict(row.figures)
    )


def _match(outcome: Outcome, people: People) -> wire.SeasonMatch:
    return wire.SeasonMatch(
        id=outcome.id,
        started_at=outcome.started_at,
        rounds=outcome.rounds,
        played=outcome.played,
        over=outcome.over,
        champions=_named(_champions(outcome), people),
    )


def _ratings(tally: GroupTally, players: list[str], people: People) -> tuple[wire.Rating, ...]:
    return tuple(
        wire.Rating(
            player=player,
            name=people[player].name,
            emoji=people[player].emoji,
            rank=rank,
            rating=tally.rating(player),
            matches=tally.skills[player].matches,
        )
        for player, rank in ranked({each: (-tally.rating(each),) for each in players}).items()
    )
