"""A group's list of matches, and its closed seasons. Both are in one hash, so they read as one."""

from typing import NamedTuple

from msgspec import Struct, json

from canfield_race.storage import keys
from canfield_race.storage.client import Lua
from canfield_race.storage.database import Store
from canfield_race.storage.ids import random_id

_MATCH, _SEASON = "match:", "season:"

# A late write must not bring back the hash of a group that has ended.
_WRITE = Lua("""
if redis.call('EXISTS', KEYS[1]) == 1 then redis.call(ARGV[1], KEYS[2], ARGV[2], ARGV[3]) end
""")


class ClosedSeason(Struct, frozen=True):
    """It holds no result, so its table is added up afresh like the open season's."""

    closed_at: int
    matches: tuple[str, ...]
    members: frozenset[str]
    """Those who were members when it closed, by the aliases that they would have if deleted."""
    pruned: bool = False
    """Retention has removed some of its matches, so its champion can't be known any more."""


class Listed(NamedTuple):
    started_at: int
    id: str
    revision: str
    """It changes after each write of the match."""
    season: int


class MatchLog(NamedTuple):
    matches: tuple[Listed, ...]
    """Oldest first."""
    closed: dict[int, ClosedSeason]

    @property
    def open_season(self) -> int:
        return len(self.closed) + 1


class SeasonStore(Store):
    async def get(self, group_id: str) -> MatchLog:
        fields: dict[str, str] = await self._redis.call("HGETALL", keys.seasons(group_id))
        closed = {
            int(name.removeprefix(_SEASON)): json.decode(value, type=ClosedSeason)
            for name, value in fields.items()
            if name.startswith(_SEASON)
        }
        numbers = {each: number for number, season in closed.items() for each in season.matches}
        matches = []
        for name, value in fields.items():
            if name.startswith(_MATCH):
                match_id, (started_at, revision) = name.removeprefix(_MATCH), value.split()
                number = numbers.get(match_id, len(closed) + 1)
                matches.append(Listed(int(started_at), match_id, revision, number))
        return MatchLog(tuple(sorted(matches)), closed)

    async def note_match(self, group_id: str, match_id: str, started_at: int) -> None:
        """Call this after every write of one of the group's matches."""
        await self._write(group_id, "HSET", _MATCH + match_id, f"{started_at} {random_id()}")

    async def close(self, group_id: str, number: int, season: ClosedSeason) -> None:
        """A season that is closed already stays as it is."""
        await self._write(group_id, "HSETNX", f"{_SEASON}{number}", json.encode(season))

    async def forget_match(self, group_id: str, match_id: str) -> None:
        for number, season in (await self.get(group_id)).closed.items():
            if match_id in season.matches:
                emptied = ClosedSeason(season.closed_at, season.matches, frozenset(), pruned=True)
                await self._write(group_id, "HSET", f"{_SEASON}{number}", json.encode(emptied))
        await self._redis.call("HDEL", keys.seasons(group_id), _MATCH + match_id)

    async def _write(self, group_id: str, command: str, name: str, value: str | bytes) -> None:
        names = [keys.group(group_id), keys.seasons(group_id)]
        await self._redis.run_on(_WRITE, names, command, name, value)
