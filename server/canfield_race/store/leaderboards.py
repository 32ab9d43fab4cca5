"""The public leaderboards: a sorted set for each day and each week."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from msgspec import json

from canfield_race.race.scoring import CARD_WEIGHT, Score
from canfield_race.store import keys
from canfield_race.store.board_changes import BoardChanges
from canfield_race.store.client import Lua, RedisClient

NEIGHBOURS = 2

_READ = Lua.from_file("leaderboard.lua")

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


class Leaderboards:
    """A board is named by the days that it spans."""

    def __init__(self, client: RedisClient) -> None:
        self._client = client
        self.changes = BoardChanges(client)

    async def post(self, days: Sequence[date], player_id: str, score: Score | None) -> None:
        key = keys.leaderboard(days[0], days[-1])
        if score is None:
            await self._client.call("ZREM", key, player_id)
        else:
            await self._client.call("ZADD", key, score.order, player_id)

    async def read(
        self, days: Sequence[date], offset: int, limit: int, viewers: Sequence[str]
    ) -> Reading:
        key = keys.leaderboard(days[0], days[-1])
        total, histogram, *slices = await self._client.run(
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
        await self._client.run(_RENAME, key, player_id, alias)

    async def post_departed(self, days: Sequence[date], alias: str, score: Score) -> None:
        await self._client.call("ZADD", keys.departed(days[0], days[-1]), "LT", score.order, alias)

    async def departed(self, days: Sequence[date], alias: str) -> Score | None:
        [order] = await self.departed_orders(days, [alias])
        return Score.of_order(order) if order else None

    async def _orders(self, key: str, ids: Sequence[str]) -> list[int] | None:
        found = await self._client.run(_ORDERS, key, json.encode(ids))
        return list(map(int, json.decode(found))) if found else None
