"""A group's closed seasons, and the running tally of its matches."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct, json
from msgspec.structs import replace

from canfield_race.features.matches.store import ANY_MATCH, CHANGES, GROUP_HISTORY, MATCH_FIELD
from canfield_race.features.seasons.rules import Tally
from canfield_race.storage.database import Store
from canfield_race.storage.ids import random_id
from canfield_race.storage.keys import DAY_S, Key

TALLY = Key(
    "{group:<group>}:tally",
    "What a group's matches add up to. It is added up again if it is missing.",
    lifetime_s=365 * DAY_S,
    backed_up=False,
)

_SEASON_FIELD = "season:"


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


class RunningTally(Struct, frozen=True):
    """The sum of a group's older matches, and a list of the others, which each reader adds to it.

    So a recent match can go on, end, be abandoned or be struck without spoiling the sum.
    """

    recent: tuple[ListedMatch, ...]
    open_season: int
    closed: dict[int, ClosedSeason]
    """The closed seasons that no retention has taken a match from, without their matches' ids."""
    older: Tally = Tally()
    last_of_older: ListedMatch | None = None
    revision: str = ""

    def with_changes(self, changes: Mapping[str, str]) -> "RunningTally | None":
        """The tally with any new matches listed. None if the older ones must be added up again."""
        changed = [
            ListedMatch(_start_in(changes[each]), each, self.open_season) for each in changes
        ]
        last = self.last_of_older
        if ANY_MATCH in changes or (last and any(each[:2] <= last[:2] for each in changed)):
            return None
        recent = {each.id: each for each in (*changed, *self.recent)}
        return replace(self, recent=tuple(sorted(recent.values())))


class SeasonStore(Store):
    async def tally(self, group_id: str) -> RunningTally | None:
        return _decode(await self._redis.call("GET", TALLY(group_id)))

    async def replace_tally(
        self, group_id: str, old: RunningTally | None, new: RunningTally
    ) -> bool:
        """Returns False, and stores nothing, if another process has replaced ``old`` meanwhile."""
        text = json.encode(replace(new, revision=random_id())).decode()
        stored = await self._redis.update(
            TALLY(group_id),
            lambda now: text if _decode(now) == old else now,
            lifetime_s=TALLY.lifetime_s,
        )
        return stored == text

    async def fresh_tally(self, group_id: str) -> RunningTally:
        """A tally that lists all the group's matches as recent, and has added up none."""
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
        whole = {
            number: replace(season, matches=())
            for number, season in closed.items()
            if all(each in starts for each in season.matches)
        }
        return RunningTally(tuple(sorted(listed)), open_season, whole)

    async def close(self, group_id: str, number: int, season: ClosedSeason) -> None:
        """A season that is closed already stays as it is."""
        field = f"{_SEASON_FIELD}{number}"
        await self._redis.call("HSETNX", GROUP_HISTORY(group_id), field, json.encode(season))

    async def delete(self, group_id: str) -> None:
        await self._redis.call(
            "UNLINK", *(key(group_id) for key in (GROUP_HISTORY, CHANGES, TALLY))
        )


def _decode(stored: str | None) -> RunningTally | None:
    return json.decode(stored, type=RunningTally) if stored else None


def _start_in(value: str) -> int:
    """When a match began. A token may follow the time."""
    return int(value.partition(" ")[0])
