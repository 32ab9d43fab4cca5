"""Stored matches, and the lists that lead to them: a round's, a player's and a group's."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from typing import Any

from msgspec import json

from canfield_race.features.matches.rules import MatchRecord, Outcome, outcome_of
from canfield_race.features.players.store import PLAYER, UNLESS_DELETED, PlayerStore
from canfield_race.storage import Key, Lua, Store, in_batches, random_id

MATCH = Key("match:<match>", "A match's record, and the outcome that its rounds add up to.")

MATCH_OF_ROUND = Key("match-of:<record>", "The id of the match that a round was part of.")

MATCHES_OF_PLAYER = Key(
    "player:{<player>}:matches", "The matches that a player played or hosted.", keeps_player=True
)

GROUP_HISTORY = Key(
    "{group:<group>}:seasons", "When each of a group's matches began, and its closed seasons."
)

CHANGES = Key(
    "{group:<group>}:changes",
    "The matches that were written since the group's tally was.",
    backed_up=False,
)

MATCH_FIELD = "match:"
"""In ``GROUP_HISTORY``, this and a match's id name the field that says when the match began."""

ANY_MATCH = "any"
"""Among a group's changes, this says that any of its matches may have changed."""

_AT_ONCE = 25
"""Matches are read and rewritten in batches of this size, between which other rooms are served."""

MatchChange = Callable[[MatchRecord | None], Awaitable[MatchRecord | None]]

# The outcome is written together with the record, so the two never disagree.
_WRITE = Lua("""
if (redis.call('HGET', KEYS[1], 'record') or '') == ARGV[1] then
  redis.call('HSET', KEYS[1], 'record', ARGV[2], 'outcome', ARGV[3])
end
""")

# An id is long and random, so it occurs in the text only where it stands for its player.
_REPLACE_ID = Lua("""
local record, outcome = unpack(redis.call('HMGET', KEYS[1], 'record', 'outcome'))
if not record then return false end
local function replaced(text) return (text:gsub(ARGV[1], ARGV[2])) end
redis.call('HSET', KEYS[1], 'record', replaced(record), 'outcome', replaced(outcome))
return cjson.decode(record).group
""")

_LIST = Lua(UNLESS_DELETED + "redis.call('ZADD', KEYS[2], 'NX', ARGV[1], ARGV[2])")


class MatchStore(Store):
    async def get(self, match_id: str) -> MatchRecord | None:
        return await self._load(MatchRecord, MATCH(match_id), "record")

    async def settle(self, match_id: str, change: MatchChange) -> MatchRecord | None:
        """Apply the change again and again, until it leaves what is stored as it is.

        So no concurrent change is lost, and whatever the change reads is read once more after the
        write. The change must be idempotent. Returns what is stored in the end.
        """
        while True:
            stored = await self._redis.call("HGET", MATCH(match_id), "record")
            old = json.decode(stored, type=MatchRecord) if stored else None
            new = await change(old)
            if new is None or new == old:
                return old
            fields = json.encode(new), json.encode(outcome_of(new))
            await self._redis.run(_WRITE, MATCH(match_id), stored or "", *fields)

    async def outcomes(self, match_ids: Sequence[str]) -> AsyncIterator[Outcome]:
        """Yield the outcomes in order. A match that has been pruned is left out."""
        for start in range(0, len(match_ids), _AT_ONCE):
            batch = match_ids[start : start + _AT_ONCE]
            asked = (self._redis.call("HGET", MATCH(each), "outcome") for each in batch)
            for stored in filter(None, await asyncio.gather(*asked)):
                yield json.decode(stored, type=Outcome)

    async def anonymise(self, player_id: str, alias: str) -> set[str]:
        """Put the alias in place of the id in all the player's matches. Returns their groups."""

        async def replace_id(match_id: str) -> Any:
            return await self._redis.run(_REPLACE_ID, MATCH(match_id), player_id, alias)

        match_ids = await self.latest(player_id)
        return set(filter(None, await in_batches(replace_id, match_ids, _AT_ONCE)))

    async def note_round(self, record_id: str, match_id: str) -> None:
        await self._redis.call("SET", MATCH_OF_ROUND(record_id), match_id)

    async def of_round(self, record_id: str) -> str | None:
        match_id: str | None = await self._redis.call("GET", MATCH_OF_ROUND(record_id))
        return match_id

    async def list_for(self, player_id: str, match_id: str, started_at: int) -> None:
        names = [PLAYER(player_id), MATCHES_OF_PLAYER(player_id)]
        await self._redis.run_on(_LIST, names, started_at, match_id)
        await PlayerStore(self._db).update_expiry(player_id)

    async def unlist_for(self, player_id: str, match_id: str) -> None:
        await self._redis.call("ZREM", MATCHES_OF_PLAYER(player_id), match_id)

    async def is_listed_for(self, player_id: str, match_id: str) -> bool:
        return await self._redis.call("ZSCORE", MATCHES_OF_PLAYER(player_id), match_id) is not None

    async def count_for(self, player_id: str) -> int:
        return int(await self._redis.call("ZCARD", MATCHES_OF_PLAYER(player_id)))

    async def latest(
        self, player_id: str, offset: int = 0, limit: int = -1, before: int | None = None
    ) -> list[str]:
        """The ids of the player's matches, newest first. Without a limit, all of them."""
        newest = "+inf" if before is None else f"({before}"
        query = (newest, "-inf", "BYSCORE", "REV", "LIMIT", offset, limit)
        return list(await self._redis.call("ZRANGE", MATCHES_OF_PLAYER(player_id), *query))

    async def list_in_group(self, group_id: str, match_id: str, started_at: int) -> None:
        await self._redis.call("HSET", GROUP_HISTORY(group_id), MATCH_FIELD + match_id, started_at)

    async def unlist_in_group(self, group_id: str, match_id: str) -> None:
        await self._redis.call("HDEL", GROUP_HISTORY(group_id), MATCH_FIELD + match_id)

    async def note_change(self, group_id: str, match_id: str, started_at: int) -> None:
        await self._redis.call("HSET", CHANGES(group_id), match_id, f"{started_at} {random_id()}")

    async def changes(self, group_id: str) -> dict[str, str]:
        """For each match's id, when it began and a token that is new with each change."""
        return dict(await self._redis.call("HGETALL", CHANGES(group_id)))

    async def forget_changes(self, group_id: str, seen: Mapping[str, str]) -> None:
        """A match that has changed again since ``seen`` was read stays among the changes."""

        async def forget(match_id: str) -> None:
            await self._redis.update(
                CHANGES(group_id),
                lambda now: None if now == seen[match_id] else now,
                field=match_id,
            )

        await asyncio.gather(*map(forget, seen))
