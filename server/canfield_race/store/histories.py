"""Each player's results, and the other places that hold their name."""

import asyncio
from collections.abc import Sequence
from datetime import date
from itertools import compress

from canfield_race.store import keys
from canfield_race.store.client import RedisClient
from canfield_race.wire.profile import Result


def _field(result: Result) -> str:
    return str(result.day or result.record)


class Histories:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    async def add(self, player_id: str, result: Result) -> None:
        await self._write("HSETNX", player_id, result)

    async def amend(self, player_id: str, result: Result) -> None:
        await self._write("HSET", player_id, result)

    async def remove(self, player_id: str, result: Result) -> None:
        await self._client.call("HDEL", keys.results(player_id), _field(result))

    async def results(self, player_id: str) -> list[Result]:
        """Newest first."""
        stored = await self._client.call("HVALS", keys.results(player_id))
        return sorted(map(Result.model_validate_json, stored), key=lambda result: -result.at)

    async def dailies(self, player_id: str, days: Sequence[date]) -> list[Result | None]:
        stored = await self._client.call("HMGET", keys.results(player_id), *map(str, days))
        return [Result.model_validate_json(each) if each else None for each in stored]

    async def daily_records(self, player_ids: Sequence[str], day: date) -> list[str | None]:
        asked = (self._client.call("HGET", keys.results(each), str(day)) for each in player_ids)
        stored = await asyncio.gather(*asked)
        return [Result.model_validate_json(each).record if each else None for each in stored]

    async def days_played(self, player_id: str) -> list[date]:
        fields = await self._client.call("HKEYS", keys.results(player_id))
        return [date.fromisoformat(field) for field in fields if "-" in field]

    async def add_mention(self, player_id: str, record_id: str) -> None:
        await self._client.call("SADD", keys.mentions(player_id), record_id)

    async def mentions(self, player_id: str) -> set[str]:
        return set(await self._client.call("SMEMBERS", keys.mentions(player_id)))

    async def remove_mention(self, player_id: str, record_id: str) -> None:
        await self._client.call("SREM", keys.mentions(player_id), record_id)

    async def add_practice(self, player_id: str, record_id: str, now: int) -> None:
        await self._note(keys.practice(player_id), record_id, now, keys.PRACTICE_LIFETIME_S)

    async def add_room(self, player_id: str, code: str, now: int) -> None:
        await self._note(keys.visits(player_id), code, now, keys.VISIT_LIFETIME_S)

    async def records_naming(self, player_id: str) -> set[str]:
        results, mentions, practice = await asyncio.gather(
            self.results(player_id),
            self.mentions(player_id),
            self._client.call("ZRANGE", keys.practice(player_id), 0, -1),
        )
        return {*(result.record for result in results), *mentions, *practice}

    async def rooms(self, player_id: str) -> list[str]:
        """The rooms that may hold the player's name and have not expired, latest first."""
        codes = await self._client.call("ZRANGE", keys.visits(player_id), 0, -1, "REV")
        exists = await asyncio.gather(*(self._client.call("EXISTS", keys.log(c)) for c in codes))
        return list(compress(codes, exists))

    async def delete(self, player_id: str) -> None:
        owned = (keys.results, keys.mentions, keys.practice, keys.visits, keys.challenges_of)
        await self._client.call("DEL", *(key(player_id) for key in owned))

    async def _write(self, command: str, player_id: str, result: Result) -> None:
        key = keys.results(player_id)
        await self._client.call(command, key, _field(result), result.model_dump_json())

    async def _note(self, key: str, member: str, now: int, lifetime_s: int) -> None:
        await asyncio.gather(
            self._client.call("ZADD", key, now, member),
            self._client.call("ZREMRANGEBYSCORE", key, 0, now - lifetime_s * 1000),
            self._client.call("EXPIRE", key, lifetime_s),
        )
