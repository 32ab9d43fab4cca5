"""Keeping a group's running tally up to date, and showing its seasons, honours and ratings."""

import asyncio
from collections.abc import Collection, Iterable, Mapping
from contextlib import aclosing
from dataclasses import dataclass
from weakref import WeakValueDictionary

from msgspec.structs import asdict, replace

from canfield_race.features.groups.rules import Group
from canfield_race.features.matches import service as matches
from canfield_race.features.matches.rules import Outcome
from canfield_race.features.matches.store import MatchStore
from canfield_race.features.players.store import Person, PlayerStore
from canfield_race.features.seasons.rules import Tally
from canfield_race.features.seasons.store import ClosedSeason, RunningTally, SeasonStore
from canfield_race.room.room import BOT
from canfield_race.room.scoring import ranked
from canfield_race.storage.database import Database
from canfield_race.wire import clubs as wire
from canfield_race.wire.errors import Refusal
from canfield_race.wire.http import Named

RECENT = 3
"""This many of the last matches stay out of the stored sum, since they may still be saved again."""

People = Mapping[str, Person]

_adding_up = WeakValueDictionary[str, asyncio.Lock]()
"""A lock for each group, so that a process's readers and its job share one count."""


async def up_to_date(db: Database, group_id: str) -> RunningTally:
    """A change is forgotten only once a stored tally includes it, so a crash loses nothing."""
    async with _adding_up.setdefault(group_id, asyncio.Lock()):
        changes = await MatchStore(db).changes(group_id)
        old = await SeasonStore(db).tally(group_id)
        if old and not changes:
            return old
        listed = (old and old.with_changes(changes)) or await SeasonStore(db).fresh_tally(group_id)
        new = await _add_older(db, listed)
        if await SeasonStore(db).replace_tally(group_id, old, new):
            await MatchStore(db).forget_changes(group_id, changes)
        return new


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


async def _add_recent(db: Database, running: RunningTally) -> tuple[Tally, Tally, set[str]]:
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
    """The members' ratings, without waiting for a change to be added up. Its job tells the room."""
    running = await SeasonStore(db).tally(group.id) or await up_to_date(db, group.id)
    _, tally, _ = await _add_recent(db, running)
    return {member: tally.rating(member) for member in group.members}


@dataclass(frozen=True, slots=True)
class _Seasons:
    """All a group's matches, added up."""

    open: int
    closed: dict[int, ClosedSeason]
    members: dict[int, Collection[str]]
    """For each season that can be shown, those who may be in its table."""
    before_latest: Tally
    tally: Tally
    unfinished: set[str]

    def leaders(self, number: int) -> list[str]:
        return self.tally.season(number).leaders(self.members[number])

    def ranks(self, number: int) -> dict[str, int]:
        return self.tally.season(number).ranks(self.members[number])

    def rows(self, number: int, people: People) -> tuple[wire.SeasonRow, ...]:
        """The rows of the season's table, for those who are among ``people``."""
        earlier = self.before_latest.season(number).ranks(self.members[number])
        return tuple(
            wire.SeasonRow(
                player=player,
                name=people[player].name,
                rank=rank,
                previous_rank=earlier.get(player),
                **asdict(self.tally.season(number).players[player]),
            )
            for player, rank in self.ranks(number).items()
            if player in people
        )

    def honour(self, number: int, champions: tuple[Named, ...]) -> wire.Honour:
        season = self.tally.season(number)
        return wire.Honour(
            season=number,
            closed_at=self.closed[number].closed_at,
            matches=season.matches,
            champions=champions,
            points=season.players[champions[0].player].points if champions else 0,
        )


async def _read(db: Database, group: Group) -> _Seasons:
    running = await up_to_date(db, group.id)
    before, tally, unfinished = await _add_recent(db, running)
    players = list({player for each in running.closed for player in tally.season(each).players})
    ids = dict(zip(await PlayerStore(db).aliases(players), players, strict=True))
    members: dict[int, Collection[str]] = {
        number: {ids.get(alias, alias) for alias in season.members}
        for number, season in running.closed.items()
    }
    members[running.open_season] = set(group.members)
    return _Seasons(running.open_season, running.closed, members, before, tally, unfinished)


async def show(db: Database, group: Group, number: int | None = None) -> wire.Season:
    """Without a number, this gives the open season."""
    seasons = await _read(db, group)
    tally, number = seasons.tally, seasons.open if number is None else number
    if number not in seasons.members:
        raise _no_such_season(number)
    latest = [each async for each in matches.outcomes(db, tally.season(number).latest)]
    rated = [member for member in group.members if member in tally.skills]
    champions = {each: seasons.leaders(each) for each in sorted(seasons.closed, reverse=True)}
    named = set(rated).union(seasons.ranks(number), *champions.values(), *map(_champions, latest))
    people = await PlayerStore(db).look_up(named)
    return wire.Season(
        number=number,
        closed_at=seasons.closed[number].closed_at if number in seasons.closed else None,
        matches=tally.season(number).matches,
        table=seasons.rows(number, people),
        leaders=tuple(seasons.leaders(number)),
        latest=tuple(_match(each, people) for each in latest),
        ratings=_ratings(tally, rated, people),
        honours=tuple(seasons.honour(each, _named(champions[each], people)) for each in champions),
    )


async def standing(db: Database, group: Group, player_id: str) -> wire.OwnStanding:
    seasons, people = await _read(db, group), await PlayerStore(db).look_up([player_id])
    own = (
        wire.OwnSeason(
            season=number,
            champion=number in seasons.closed and player_id in seasons.leaders(number),
            row=row,
        )
        for number in sorted(seasons.members)
        for row in seasons.rows(number, people)
    )
    rating = seasons.tally.rating(player_id)
    return wire.OwnStanding(group=group.id, rating=rating, seasons=tuple(own))


async def close(db: Database, group: Group, by: str, number: int) -> None:
    """Closing a season again does nothing. Matches under way pass to the next season."""
    group.check_owner(by)
    # The list is read first, so that the tally knows which of its matches are unfinished.
    listed = (await SeasonStore(db).fresh_tally(group.id)).recent
    seasons = await _read(db, group)
    if 0 < number < seasons.open:
        return
    if number != seasons.open:
        raise _no_such_season(number)
    if not seasons.ranks(number):
        raise Refusal("empty_season", "No member has finished a match in this season yet.")
    finished = (each for each in listed if each.id not in seasons.unfinished)
    season = ClosedSeason(
        closed_at=db.clock.now(),
        matches=tuple(each.id for each in finished if each.season == number),
        members=frozenset(await PlayerStore(db).aliases(group.members)),
    )
    await SeasonStore(db).close(group.id, number, season)
    await matches.tell_group(db, group.id)


def _no_such_season(number: int) -> Refusal:
    return Refusal("no_such_season", f"This group has no season {number}.", season=number)


def _champions(outcome: Outcome) -> list[str]:
    """The people who won the match, if it is over."""
    return [player for player in outcome.leaders if outcome.over and not player.startswith(BOT)]


def _named(players: Iterable[str], people: People) -> tuple[Named, ...]:
    return tuple(Named(player=player, name=people[player].name) for player in players)


def _match(outcome: Outcome, people: People) -> wire.SeasonMatch:
    return wire.SeasonMatch(
        id=outcome.id,
        started_at=outcome.started_at,
        rounds=outcome.rounds,
        played=outcome.played,
        over=outcome.over,
        champions=_named(_champions(outcome), people),
    )


def _ratings(tally: Tally, players: list[str], people: People) -> tuple[wire.Rating, ...]:
    return tuple(
        wire.Rating(
            player=player,
            name=people[player].name,
            rank=rank,
            rating=tally.rating(player),
            matches=tally.skills[player].matches,
        )
        for player, rank in ranked({each: (-tally.rating(each),) for each in players}).items()
    )
