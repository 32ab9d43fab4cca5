"""A group's seasons, honours and ratings, added up from its stored matches whenever they are read.

No total is stored, so a strike, a ban or a deletion needs no repair here.
"""

import asyncio
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from async_lru import alru_cache

from canfield_race.features.groups import service as groups
from canfield_race.features.groups.store import Group
from canfield_race.features.matches.rules import Outcome
from canfield_race.features.matches.service import outcomes
from canfield_race.features.matches.store import MatchStore
from canfield_race.features.players.store import PlayerStore, is_alias
from canfield_race.features.seasons.rules import Tally
from canfield_race.features.seasons.store import ClosedSeason, Listed, MatchLog, SeasonStore
from canfield_race.room.room import ANONYMOUS, BOT
from canfield_race.room.scoring import ranked
from canfield_race.storage.database import Database
from canfield_race.wire import clubs as wire
from canfield_race.wire.errors import Refusal
from canfield_race.wire.http import Named

CACHED_EVERY = 25
"""Matches. A new or changed match is added to the cached tally of those before it."""

LATEST = 5

Names = Mapping[str, str]


@dataclass(frozen=True, slots=True)
class _Reading:
    """A group's matches, added up."""

    log: MatchLog
    tally: Tally
    before: Tally
    """The tally without the latest match."""
    unfinished: str | None
    members: dict[int, Collection[str]]
    """For each season that can be shown, those who may be in its table."""

    def leaders(self, number: int) -> list[str]:
        return self.tally.season(number).leaders(self.members[number])

    def ranks(self, number: int) -> dict[str, int]:
        return self.tally.season(number).ranks(self.members[number])

    def rows(self, number: int, names: Names) -> tuple[wire.SeasonRow, ...]:
        """The rows of the season's table, for those who are among ``names``."""
        players = self.tally.season(number).players
        earlier = self.before.season(number).ranks(self.members[number])
        return tuple(
            wire.SeasonRow(
                player=player,
                name=names[player],
                program=(figures := players[player]).program,
                rank=rank,
                previous_rank=earlier.get(player),
                points=int(figures.total.points),
                cards=int(figures.total.cards),
                time_ms=int(figures.total.time_ms),
                wins=figures.wins,
                matches=figures.matches,
                titles=figures.titles,
            )
            for player, rank in self.ranks(number).items()
            if player in names
        )


class Seasons:
    def __init__(self, db: Database) -> None:
        self._db = db
        # The key has each match's revision, so a cached tally is never out of date.
        self._tally_of = alru_cache(maxsize=256)(self._add_up)

    async def ratings(self, group: Group) -> dict[str, int]:
        """Every member's rating."""
        _, tally, _ = await self._tallies(await SeasonStore(self._db).get(group.id))
        return {member: tally.rating(member) for member in group.members}

    async def show(self, group: Group, number: int | None = None) -> wire.Season:
        """Without a number, this gives the open season."""
        reading = await self._read(group)
        log, tally = reading.log, reading.tally
        number = log.open_season if number is None else number
        if number not in reading.members:
            raise _no_such_season(number)
        ids = [each.id for each in log.matches if each.season == number][: -LATEST - 1 : -1]
        latest = await self._outcomes(ids)
        rated = [member for member in group.members if member in tally.skills]
        champions = {each: reading.leaders(each) for each in reading.members if each in log.closed}
        names = await self._names(
            reading.ranks(number), rated, *champions.values(), *map(_champions, latest)
        )
        return wire.Season(
            number=number,
            closed_at=log.closed[number].closed_at if number in log.closed else None,
            matches=tally.season(number).matches,
            table=reading.rows(number, names),
            leaders=tuple(reading.leaders(number)),
            latest=tuple(_match(each, names) for each in latest),
            ratings=_ratings(tally, rated, names),
            honours=tuple(
                _honour(reading, each, _people(champions[each], names))
                for each in sorted(champions, reverse=True)
            ),
        )

    async def standing(self, group: Group, player_id: str) -> wire.OwnStanding:
        reading, names = await self._read(group), await self._names([player_id])
        seasons = (
            wire.OwnSeason(
                season=number,
                champion=number in reading.log.closed and player_id in reading.leaders(number),
                row=row,
            )
            for number in sorted(reading.members)
            for row in reading.rows(number, names)
        )
        rating = reading.tally.rating(player_id)
        return wire.OwnStanding(group=group.id, rating=rating, seasons=tuple(seasons))

    async def close(self, group: Group, by: str, number: int) -> None:
        """Closing a season again does nothing. A match under way passes to the next season."""
        groups.check_owner(group, by)
        reading = await self._read(group)
        if number in reading.log.closed:
            return
        if number != reading.log.open_season:
            raise _no_such_season(number)
        if not reading.ranks(number):
            raise Refusal("empty_season", "No member has finished a match in this season yet.")
        matches = [each.id for each in reading.log.matches if each.season == number]
        season = ClosedSeason(
            closed_at=self._db.clock.now(),
            matches=tuple(each for each in matches if each != reading.unfinished),
            members=frozenset(await PlayerStore(self._db).aliases(group.members)),
        )
        await SeasonStore(self._db).close(group.id, number, season)

    async def _read(self, group: Group) -> _Reading:
        log = await SeasonStore(self._db).get(group.id)
        before, tally, unfinished = await self._tallies(log)
        members = await self._past_members(log, tally) | {log.open_season: set(group.members)}
        return _Reading(log, tally, before, unfinished, members)

    async def _tallies(self, log: MatchLog) -> tuple[Tally, Tally, str | None]:
        """The tallies before and after the latest match, and that match's id if it is unfinished.

        A group has one room, so no earlier match can be unfinished.
        """
        before: Tally = await self._tally_of(log.matches[:-1])
        match await self._outcomes([each.id for each in log.matches[-1:]]):
            case [latest] if latest.over:
                return before, before.after(latest, log.matches[-1].season), None
            case [latest]:
                return before, before, latest.id
        return before, before, None

    async def _add_up(self, matches: tuple[Listed, ...]) -> Tally:
        if not matches:
            return Tally()
        cached = (len(matches) - 1) // CACHED_EVERY * CACHED_EVERY
        tally: Tally = await self._tally_of(matches[:cached])
        seasons = {each.id: each.season for each in matches[cached:]}
        async for batch in MatchStore(self._db).outcomes(list(seasons)):
            for outcome in batch:
                tally = tally.after(outcome, seasons[outcome.id])
                await asyncio.sleep(0)  # Rating a large match takes a millisecond.
        return tally

    async def _past_members(self, log: MatchLog, tally: Tally) -> dict[int, Collection[str]]:
        closed = {number: season for number, season in log.closed.items() if not season.pruned}
        everyone = {player for number in closed for player in tally.season(number).players}
        living = [player for player in everyone if not is_alias(player)]
        ids = dict(zip(await PlayerStore(self._db).aliases(living), living, strict=True))
        return {
            number: season.members | {ids[alias] for alias in season.members if alias in ids}
            for number, season in closed.items()
        }

    async def _outcomes(self, match_ids: list[str]) -> list[Outcome]:
        batches = outcomes(self._db, match_ids)
        return [outcome async for batch in batches for outcome in batch]

    async def _names(self, *players: Iterable[str]) -> Names:
        ids = list(set().union(*players))
        names = await PlayerStore(self._db).names(ids)
        return {player: name or ANONYMOUS for player, name in zip(ids, names, strict=True)}


def _no_such_season(number: int) -> Refusal:
    return Refusal("no_such_season", f"This group has no season {number}.", season=number)


def _champions(outcome: Outcome) -> list[str]:
    """The people who won the match, if it is over."""
    return [player for player in outcome.leaders if outcome.over and not player.startswith(BOT)]


def _people(players: Iterable[str], names: Names) -> tuple[Named, ...]:
    return tuple(Named(player=player, name=names[player]) for player in players)


def _match(outcome: Outcome, names: Names) -> wire.SeasonMatch:
    return wire.SeasonMatch(
        id=outcome.id,
        started_at=outcome.started_at,
        rounds=outcome.rounds,
        played=outcome.played,
        over=outcome.over,
        champions=_people(_champions(outcome), names),
    )


def _ratings(tally: Tally, players: list[str], names: Names) -> tuple[wire.Rating, ...]:
    return tuple(
        wire.Rating(
            player=player,
            name=names[player],
            rank=rank,
            rating=tally.rating(player),
            matches=tally.skills[player].matches,
        )
        for player, rank in ranked({each: (-tally.rating(each),) for each in players}).items()
    )


def _honour(reading: _Reading, number: int, champions: tuple[Named, ...]) -> wire.Honour:
    season = reading.tally.season(number)
    return wire.Honour(
        season=number,
        closed_at=reading.log.closed[number].closed_at,
        matches=season.matches,
        champions=champions,
        points=int(season.players[champions[0].player].total.points) if champions else 0,
    )
