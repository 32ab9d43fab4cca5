"""A short log of the players and groups whose rows on the leaderboards have changed.

Pub/sub only says that the log has grown. A process then reads the log from where it left off, so a
lost message delays a change but never hides it.
"""
# JOINED: The public leaderboards: a sorted set for each day and each week.
# JOINED: Reactions to daily results. Each is kept with the player who gave it. A reaction names a record and not its player, so deleting that player leaves nothing to rewrite.

from collections.abc import AsyncIterator, Collection, Sequence
from datetime import date
from typing import NamedTuple, TypeAlias

from msgspec import json

from canfield_race.room.scoring import CARD_WEIGHT, Score
from canfield_race.storage import keys
from canfield_race.storage.client import Lua
from canfield_race.storage.database import Store
from canfield_race.storage.ids import random_id
from canfield_race.wire.daily import GivenReaction
from canfield_race.wire.fields import Reaction

LOG_LENGTH = 1000

EVERYTHING = "*"

# A restore can turn the counter back, so entries with later numbers are removed first.
_ANNOUNCE = Lua("""
local number = redis.call('INCR', KEYS[1])
redis.call('ZREMRANGEBYSCORE', KEYS[2], number, '+inf')
redis.call('ZADD', KEYS[2], number, ARGV[1])
redis.call('ZREMRANGEBYRANK', KEYS[2], 0, -1 - ARGV[2])
redis.call('EXPIRE', KEYS[2], ARGV[3])
redis.call('PUBLISH', KEYS[1], number)
""")

# Returns the entries from the given one onwards, or only the last if the log doesn't have it.
_READ_CHANGES = Lua(
    "return redis.call('ZRANGE', KEYS[1], redis.call('ZRANK', KEYS[1], ARGV[1]) or -1, -1)"
)


class Changes(NamedTuple):
    cursor: str
    """Where the next read starts."""
    subjects: set[str]
    """The ids of players and groups, or ``EVERYTHING``."""
    public: bool
    """Whether any of the changes can show on a public board."""

    def affect(self, ids: Collection[str]) -> bool:
        return EVERYTHING in self.subjects or not self.subjects.isdisjoint(ids)


class BoardChanges(Store):
    async def announce(self, subject: str = EVERYTHING, *, public: bool = True) -> None:
        """Say that the rows of this player or group have changed.

        ``EVERYTHING`` replaces all earlier entries, which also removes a deleted player's id.
        """
        await self._redis.run_on(
            _ANNOUNCE,
            [keys.LEADERBOARD_CHANGES, keys.LEADERBOARD_LOG],
            f"{random_id()}:{subject}:{int(public)}",
            1 if subject == EVERYTHING else LOG_LENGTH,
            keys.LEADERBOARD_LOG_LIFETIME_S,
        )

    async def since(self, cursor: str) -> Changes:
        """A first read starts from the empty cursor."""
        first, *later = await self._redis.run(_READ_CHANGES, keys.LEADERBOARD_LOG, cursor) or [""]
        if first != cursor:
            return Changes(first, {EVERYTHING}, public=True)
        return Changes(
            cursor=later[-1] if later else first,
            subjects={entry.split(":")[1] for entry in later},
            public=any(entry.endswith(":1") for entry in later),
        )


NEIGHBOURS = 2

_READ = Lua.beside(__file__, "leaderboard.lua")

# If the alias is already there, the better score stays. On a week's board it has more of the days.
_RENAME = Lua("""
local score = redis.call('ZSCORE', KEYS[1], ARGV[1])
if score then
  redis.call('ZREM', KEYS[1], ARGV[1])
  redis.call('ZADD', KEYS[1], 'LT', score, ARGV[2])
end
""")

# The ids and the scores each travel as one JSON text. For years of weekly boards, that takes a
# fraction of the time that the client needs for so many separate values.
_ORDERS = Lua("""
if redis.call('EXISTS', KEYS[1]) == 0 then return false end
local scores = redis.call('ZMSCORE', KEYS[1], unpack(cjson.decode(ARGV[1])))
for i = 1, #scores do scores[i] = scores[i] or '0' end
return '[' .. table.concat(scores, ',') .. ']'
""")


class Row(NamedTuple):
    player: str
    score: Score
    rank: int


class Reading(NamedTuple):
    total: int
    page: list[Row]
    neighbours: dict[str, list[Row]]
    """For each viewer, their own row and those around it. Empty if they are not on the board."""
    histogram: list[tuple[int, int]]
    """Cards, and how many players have that many."""


class BoardStore(Store):
    """A board is named by the days that it spans."""

    @property
    def changes(self) -> BoardChanges:
        return BoardChanges(self._db)

    async def post(self, days: Sequence[date], player_id: str, score: Score | None) -> None:
        key = keys.leaderboard(days[0], days[-1])
        if score is None:
            await self._redis.call("ZREM", key, player_id)
        else:
            await self._redis.call("ZADD", key, score.order, player_id)

    async def read(
        self, days: Sequence[date], offset: int, limit: int, viewers: Sequence[str]
    ) -> Reading:
        key = keys.leaderboard(days[0], days[-1])
        total, histogram, *slices = await self._redis.run(
            _READ, key, offset, limit, NEIGHBOURS, CARD_WEIGHT, *viewers
        )
        page, *neighbours = (
            [Row(player, Score.of_order(order), rank) for player, order, rank in rows]
            for rows in slices
        )
        return Reading(total, page, dict(zip(viewers, neighbours, strict=True)), histogram)

    async def orders(self, days: Sequence[date], player_ids: Sequence[str]) -> list[int] | None:
        """Each player's ``Score.order``, or 0 if they have none. None if there is no such board."""
        return await self._orders(keys.leaderboard(days[0], days[-1]), player_ids)

    async def departed_orders(self, days: Sequence[date], aliases: Sequence[str]) -> list[int]:
        found = await self._orders(keys.departed(days[0], days[-1]), aliases) if aliases else None
        return found or [0] * len(aliases)

    async def anonymise(self, days: Sequence[date], player_id: str, alias: str) -> None:
        key = keys.leaderboard(days[0], days[-1])
        await self._redis.run(_RENAME, key, player_id, alias)

    async def post_departed(self, days: Sequence[date], alias: str, score: Score) -> None:
        await self._redis.call("ZADD", keys.departed(days[0], days[-1]), "LT", score.order, alias)

    async def departed(self, days: Sequence[date], alias: str) -> Score | None:
        [order] = await self.departed_orders(days, [alias])
        return Score.of_order(order) if order else None

    async def _orders(self, key: str, ids: Sequence[str]) -> list[int] | None:
        found = await self._redis.run(_ORDERS, key, json.encode(ids))
        return list(map(int, json.decode(found))) if found else None


ByGroup: TypeAlias = dict[str, dict[str, Reaction]]
"""For each group's id, a reaction for each record's id."""

_DAYS_AT_ONCE = 20

# A write that races with a deletion must not leave anything behind.
_SET = Lua("""
local day, group, record, emoji = unpack(ARGV)
if redis.call('EXISTS', KEYS[2]) == 0 or redis.call('HEXISTS', KEYS[2], 'deleted') == 1 then
  return
end
local groups = cjson.decode(redis.call('HGET', KEYS[1], day) or '{}')
local given = groups[group] or {}
given[record] = emoji ~= '' and emoji or nil
groups[group] = next(given) and given or nil
if next(groups) then
  redis.call('HSET', KEYS[1], day, cjson.encode(groups))
else
  redis.call('HDEL', KEYS[1], day)
end
""")


class ReactionStore(Store):
    async def set(
        self, player_id: str, day: date, group_id: str, record_id: str, emoji: Reaction | None
    ) -> None:
        """None takes the player's reaction back."""
        names = [keys.reactions(player_id), keys.player(player_id)]
        await self._redis.run_on(_SET, names, str(day), group_id, record_id, emoji or "")

    async def on_day(self, player_id: str, day: date) -> ByGroup:
        stored = await self._redis.call("HGET", keys.reactions(player_id), str(day))
        return json.decode(stored, type=ByGroup) if stored else {}

    async def all_by(self, player_id: str) -> AsyncIterator[list[GivenReaction]]:
        """Yield batches, newest first."""
        key = keys.reactions(player_id)
        days = sorted(await self._redis.call("HKEYS", key), reverse=True)
        for start in range(0, len(days), _DAYS_AT_ONCE):
            batch = days[start : start + _DAYS_AT_ONCE]
            yield [
                GivenReaction(day=day, group=group, record=record, emoji=emoji)
                for day, text in zip(
                    batch, await self._redis.call("HMGET", key, *batch), strict=True
                )
                for group, given in json.decode(text or "{}", type=ByGroup).items()
                for record, emoji in given.items()
            ]

    async def remove_before(self, player_id: str, first_day: date) -> None:
        key = keys.reactions(player_id)
        if old := [day for day in await self._redis.call("HKEYS", key) if day < str(first_day)]:
            await self._redis.call("HDEL", key, *old)

    async def delete(self, player_id: str) -> None:
        await self._redis.call("UNLINK", keys.reactions(player_id))
