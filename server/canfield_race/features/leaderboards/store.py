"""The public boards of days and weeks, and the reactions that members give to results."""

from collections.abc import AsyncIterator, Sequence
from datetime import date
from typing import TypeAlias

from msgspec import json

from canfield_race.features.leaderboards.rules import NEIGHBOURS, Excerpt, Orders, Row, Span
from canfield_race.features.players.store import PLAYER, UNLESS_DELETED
from canfield_race.room.scoring import CARD_WEIGHT, Score
from canfield_race.storage import Key, Lua, Store
from canfield_race.wire.fields import Reaction
from canfield_race.wire.leaderboards import GivenReaction

BOARD = Key("leaderboard:<first>:<last>", "The public board of a day or a week.")

DEPARTED = Key(
    "leaderboard:<first>:<last>:departed", "Deleted players' scores, for their groups' boards."
)

REACTIONS = Key(
    "player:{<player>}:reactions",
    "A player's reactions to each day's results, by group and record.",
    keeps_player=True,
)

ByGroup: TypeAlias = dict[str, dict[str, Reaction]]
"""For each group's id, a reaction for each record's id."""

_DAYS_AT_ONCE = 20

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

_SET = Lua(
    UNLESS_DELETED
    + """
local day, group, record, emoji = unpack(ARGV)
local groups = cjson.decode(redis.call('HGET', KEYS[2], day) or '{}')
local given = groups[group] or {}
given[record] = emoji ~= '' and emoji or nil
groups[group] = next(given) and given or nil
if next(groups) then
  redis.call('HSET', KEYS[2], day, cjson.encode(groups))
else
  redis.call('HDEL', KEYS[2], day)
end
"""
)


class BoardStore(Store):
    """Every span here is a day or a week."""

    async def post(self, span: Span, player_id: str, score: Score | None) -> None:
        if score is None:
            await self._redis.call("ZREM", name_of(BOARD, span), player_id)
        else:
            await self._redis.call("ZADD", name_of(BOARD, span), score.order, player_id)

    async def excerpt(self, span: Span, offset: int, limit: int, viewers: Sequence[str]) -> Excerpt:
        total, histogram, *slices = await self._redis.run(
            _READ, name_of(BOARD, span), offset, limit, NEIGHBOURS, CARD_WEIGHT, *viewers
        )
        page, *neighbours = (
            [Row(player, Score.of_order(order), rank) for player, order, rank in rows]
            for rows in slices
        )
        return Excerpt(total, page, dict(zip(viewers, neighbours, strict=True)), histogram)

    async def orders(self, kind: Key, span: Span, ids: Sequence[str]) -> Orders | None:
        """Their scores on a ``BOARD`` or among the ``DEPARTED``. None if there is no such key."""
        found = ids and await self._redis.run(_ORDERS, name_of(kind, span), json.encode(ids))
        return list(map(int, json.decode(found))) if found else None

    async def anonymise(self, span: Span, player_id: str, alias: str) -> None:
        await self._redis.run(_RENAME, name_of(BOARD, span), player_id, alias)

    async def post_departed(self, span: Span, alias: str, score: Score) -> None:
        await self._redis.call("ZADD", name_of(DEPARTED, span), "LT", score.order, alias)


def name_of(kind: Key, span: Span) -> str:
    return kind(span.days[0], span.days[-1])


class ReactionStore(Store):
    """A reaction is kept with its giver and names a record, so no deletion has to rewrite it."""

    async def set(
        self, player_id: str, day: date, group_id: str, record_id: str, emoji: Reaction | None
    ) -> None:
        """None takes the player's reaction back."""
        names = [PLAYER(player_id), REACTIONS(player_id)]
        await self._redis.run_on(_SET, names, str(day), group_id, record_id, emoji or "")

    async def on_day(self, player_id: str, day: date) -> ByGroup:
        stored = await self._redis.call("HGET", REACTIONS(player_id), str(day))
        return json.decode(stored, type=ByGroup) if stored else {}

    async def all_by(self, player_id: str) -> AsyncIterator[list[GivenReaction]]:
        """Yield batches, newest first."""
        key = REACTIONS(player_id)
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
        key = REACTIONS(player_id)
        if old := [day for day in await self._redis.call("HKEYS", key) if day < str(first_day)]:
            await self._redis.call("HDEL", key, *old)

    async def delete(self, player_id: str) -> None:
        await self._redis.call("UNLINK", REACTIONS(player_id))
