"""Whole keys as rows of text. Unlike DUMP's bytes, rows load into any Redis or Valkey."""

import asyncio
import json
from collections.abc import AsyncIterator
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import BaseModel, Field, model_validator

from canfield_race.storage.client import Lua, RedisClient
from canfield_race.storage.keys import Key

BATCH = 50
"""How many keys to read or write in one round trip."""

_PRUNING_EVERY_S = 6 * 3600

PRUNING = Key("pruning:<day>", "One process's turn to prune.", _PRUNING_EVERY_S, backed_up=False)

KeyType: TypeAlias = Literal["string", "set", "hash", "zset", "stream"]

Rows: TypeAlias = list[list[str]]

_READ = Lua.beside(__file__, "read_key.lua")

_WRITE = Lua.beside(__file__, "write_key.lua")

_CHECKSUM = Lua("return redis.sha1hex(redis.call('DUMP', KEYS[1]) or '')")

_ADD = {"string": "SET", "set": "SADD", "hash": "HSET", "zset": "ZADD", "stream": "XADD"}

_WIDTHS = {"string": 1, "set": 1, "hash": 2, "zset": 2, "stream": 5}


class Piece(BaseModel, frozen=True):
    """A key, or for a large one, a part of it."""

    key: str
    type: KeyType
    ttl_ms: Annotated[int, Field(ge=0)] | None
    rows: Annotated[Rows, Field(min_length=1)]
    """Each is what follows the key in one SET, SADD, HSET, ZADD or XADD."""

    @model_validator(mode="after")
    def _has_whole_rows(self) -> Self:
        if any(len(row) != _WIDTHS[self.type] for row in self.rows):
            raise ValueError("wrong length of row")
        return self


class Keyspace:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    async def names(self, *kinds: Key) -> AsyncIterator[str]:
        """A key may be listed twice, and one that is created during the scan may be missed."""
        async for key in self._client.scan(kinds[0].pattern if len(kinds) == 1 else "*"):
            if any(kind.matches(key) for kind in kinds):
                yield key

    async def read(self, key: str) -> list[Piece]:
        pieces, cursor = [], "0"
        while found := await self._client.run(_READ, key, cursor):
            type, ttl_ms, rows, cursor = found
            if rows:
                lifetime = ttl_ms if ttl_ms >= 0 else None
                pieces.append(Piece(key=key, type=type, ttl_ms=lifetime, rows=rows))
            if cursor == "0":
                return pieces
        return []

    async def rows(self, key: str) -> Rows:
        return [row for piece in await self.read(key) for row in piece.rows]

    async def write(self, piece: Piece, *, replace: bool) -> None:
        """The write is atomic, so a running server never finds the key missing."""
        lifetime = "" if piece.ttl_ms is None else piece.ttl_ms
        rows = json.dumps(piece.rows, ensure_ascii=False)
        await self._client.run(_WRITE, piece.key, _ADD[piece.type], rows, int(replace), lifetime)

    async def checksum(self, key: str) -> str:
        return str(await self._client.run(_CHECKSUM, key))

    async def swap(self, key: str, type: KeyType, rows: Rows, checksum: str) -> bool:
        """Replace the key's rows but not its lifetime. Returns False if the checksum is stale."""
        encoded = json.dumps(rows, ensure_ascii=False)
        return bool(await self._client.run(_WRITE, key, _ADD[type], encoded, 1, "", checksum))

    async def note_recent(self, key: str, member: str, now: int, lifetime_s: int) -> None:
        """Add to a sorted set of the members that were noted within a lifetime, scored by time."""
        await asyncio.gather(
            self._client.call("ZADD", key, now, member),
            self._client.call("ZREMRANGEBYSCORE", key, 0, now - lifetime_s * 1000),
            self._client.call("EXPIRE", key, lifetime_s),
        )

    async def times(self, key: str) -> dict[str, int]:
        """The members of a sorted set that is scored by time, oldest first, with their times."""
        pairs = await self._client.call("ZRANGE", key, 0, -1, "WITHSCORES")
        return {member: int(at) for member, at in pairs}

    async def has(self, key: str) -> bool:
        return bool(await self._client.call("EXISTS", key))

    async def has_for_good(self, key: str) -> bool:
        """Whether the key exists and will never expire."""
        return bool(await self._client.call("TTL", key) == -1)

    async def delete(self, key: str) -> None:
        await self._client.call("DEL", key)

    async def delete_orphans(self, kind: Key, parent: Key) -> None:
        """Delete each key of this kind unless the ``parent`` with the same parts exists."""
        async for key in self.names(kind):
            if not await self.has(parent(*kind.parts(key))):
                await self.delete(key)

    async def unlist_missing(self, lists: Key, listed: Key) -> None:
        """Remove from each of these sets, sorted or not, the ids that have no ``listed`` key."""
        async for key in self.names(lists):
            for piece in await self.read(key):
                for *_, id in piece.rows:
                    if not await self.has(listed(id)):
                        await self._client.call("SREM" if piece.type == "set" else "ZREM", key, id)

    async def claim_pruning(self, first_day: str) -> bool:
        """Returns True to one process every few hours, and False to the others."""
        key, lifetime = PRUNING(first_day), _PRUNING_EVERY_S
        return bool(await self._client.call("SET", key, 1, "NX", "EX", lifetime))
