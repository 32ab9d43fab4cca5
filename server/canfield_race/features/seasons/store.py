"""A group's closed seasons, and the running tally of its matches."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec import Struct, field, json
from msgspec.structs import replace

from canfield_race.features.matches.store import ANY_MATCH, CHANGES, GROUP_HISTORY, MATCH_FIELD
from canfield_race.features.seasons.rules import GroupTally, SeasonTable
from canfield_race.storage import DAY_S, Key, Lua, Store, random_id

TALLY = Key(
    "{group:<group>}:tally",
    "What a group's matches add up to. It is added up again if it is missing.",
    lifetime_s=365 * DAY_S,
    backed_up=False,
)

_SEASON_FIELD = "season:"

_REPLACE_TALLY = Lua("""
local old_revision, replaces_all, lifetime = unpack(ARGV, 1, 3)
if (redis.call('HGET', KEYS[1], 'revision') or '') ~= old_revision then return 0 end
if replaces_all == '1' then redis.call('DEL', KEYS[1]) end
for i = 4, #ARGV, 2 do redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1]) end
return redis.call('EXPIRE', KEYS[1], lifetime)
""")


class ClosedSeason(Struct, frozen=True):
    """It holds no result, so that its table can follow a strike or a ban."""

    closed_at: int
    matches: tuple[str, ...]
    members: frozenset[str]
    """Those who were members when it closed, by the aliases that they would have if deleted."""


class ListedMatch(NamedTuple):
    """Matches are added up in the order in which these sort."""

    started_at: int
    id: str
    season: int


class GroupHistory(NamedTuple):
    matches: tuple[ListedMatch, ...]
    open_season: int
    closed: dict[int, ClosedSeason]
    """The closed seasons that no retention has taken a match from."""


class Title(Struct, frozen=True, array_like=True):
    """Who won a closed season."""

    season: int
    closed_at: int
    matches: int
    champions: tuple[str, ...]
    points: int


class RunningTally(Struct, frozen=True):
    """The sum of a group's older matches, and a list of the others, which each reader adds to it.

    So a recent match can go on, end, be abandoned or be struck without spoiling the sum. The closed
    seasons' tables are stored apart from it, so reading it takes no longer as the years pass.
    """

    recent: tuple[ListedMatch, ...]
    open_season: int
    older: GroupTally = GroupTally()
    last_of_older: ListedMatch | None = None
    titles: tuple[Title, ...] = ()
    """Newest first."""
    ratings: dict[str, int] = field(default_factory=dict)
    """The ratings when this was stored. They are used while everything is added up again."""
    revision: str = ""

    def with_changes(self, changes: Mapping[str, str]) -> "RunningTally | None":
        """The tally with any new matches listed. None if everything must be added up again."""
        recent, last = {each.id: each for each in self.recent}, self.last_of_older
        for match_id, change in changes.items():
            new = ListedMatch(_start_in(change), match_id, self.open_season)
            is_older = match_id == ANY_MATCH or (last and new[:2] <= last[:2])
            if is_older or recent.setdefault(match_id, new).season != self.open_season:
                return None
        return replace(self, recent=tuple(sorted(recent.values())))


class SeasonStore(Store):
    async def tally(self, group_id: str) -> RunningTally | None:
        return await self._load(RunningTally, TALLY(group_id), "running")

    async def closed_table(self, group_id: str, number: int) -> SeasonTable | None:
        return await self._load(SeasonTable, TALLY(group_id), number)

    async def replace_tally(
        self,
        group_id: str,
        old: RunningTally | None,
        new: RunningTally,
        closed_tables: Iterable[SeasonTable] | None,
    ) -> bool:
        """Returns False, and stores nothing, if another process has replaced ``old`` meanwhile."""
        new = replace(new, revision=random_id())
        fields: list[object] = ["revision", new.revision, "running", json.encode(new)]
        for table in closed_tables or ():
            fields += table.number, json.encode(table)
        options = (old.revision if old else "", int(closed_tables is not None), TALLY.lifetime_s)
        return bool(await self._redis.run(_REPLACE_TALLY, TALLY(group_id), *options, *fields))

    async def history(self, group_id: str) -> GroupHistory:
        starts, closed, cursor = dict[str, int](), dict[int, ClosedSeason](), None
        while cursor != 0:
            query = ("HSCAN", GROUP_HISTORY(group_id), cursor or 0, "COUNT", 1000)
            cursor, fields = await self._redis.call(*query)
            for name, value in fields.items():
                if name.startswith(MATCH_FIELD):
                    starts[name.removeprefix(MATCH_FIELD)] = _start_in(value)
                else:
                    number = int(name.removeprefix(_SEASON_FIELD))
                    closed[number] = json.decode(value, type=ClosedSeason)
        numbers = {each: number for number, season in closed.items() for each in season.matches}
        open_season = len(closed) + 1
        listed = (ListedMatch(at, id, numbers.get(id, open_season)) for id, at in starts.items())
        whole = {n: each for n, each in closed.items() if starts.keys() >= set(each.matches)}
        return GroupHistory(tuple(sorted(listed)), open_season, whole)

    async def close(self, group_id: str, number: int, season: ClosedSeason) -> None:
        """A season that is closed already stays as it is."""
        name = f"{_SEASON_FIELD}{number}"
        await self._redis.call("HSETNX", GROUP_HISTORY(group_id), name, json.encode(season))

    async def amend(self, group_id: str, number: int, season: ClosedSeason) -> None:
        name = f"{_SEASON_FIELD}{number}"
        await self._redis.call("HSET", GROUP_HISTORY(group_id), name, json.encode(season))

    async def delete(self, group_id: str) -> None:
        await self._redis.call(
            "UNLINK", *(key(group_id) for key in (GROUP_HISTORY, CHANGES, TALLY))
        )


def _start_in(value: str) -> int:
    """When a match began. A token may follow the time."""
    return int(value.partition(" ")[0])
