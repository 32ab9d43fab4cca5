"""A hash of JSON documents that can be read in order of time, a page at a time.

Each document has its time in ``at``. Only the hash is lasting data. The index and the summary are
derived from it: they expire, a restore drops them, and they are rebuilt when they are next needed.
"""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from canfield_race.storage import keys
from canfield_race.storage.client import Lua, RedisClient
from canfield_race.storage.ids import random_id

BATCH = 100
"""How many documents are read at once. Other work runs between batches."""

_SCRIPT = Lua.beside(__file__, "timeline.lua")


class Mark(NamedTuple):
    """Selects the documents in which this property is a string that matches this Lua pattern."""

    property: str
    pattern: str


class Timeline:
    def __init__(self, client: RedisClient, key: str, mark: Mark) -> None:
        self._client, self._key, self._mark = client, key, mark
        self._keys = [key, keys.timeline(key), keys.marked(key), keys.summary(key)]

    async def add(self, field: str, document: str) -> None:
        """Do nothing if the field already has a document."""
        await self._run("add", field, document)

    async def replace(self, field: str, document: str) -> None:
        await self._run("replace", field, document)

    async def remove(self, fields: Sequence[str]) -> None:
        await self._run("remove", *fields)

    async def delete(self) -> None:
        await self._client.call("UNLINK", *self._keys)

    async def get(self, fields: Sequence[str]) -> list[str | None]:
        return list(await self._client.call("HMGET", self._key, *fields)) if fields else []

    async def count(self) -> int:
        return int(await self._client.call("HLEN", self._key))

    async def marked(self) -> set[str]:
        await self._complete_index()
        return set(await self._client.call("SMEMBERS", keys.marked(self._key)))

    async def count_marked(self) -> int:
        await self._complete_index()
        return int(await self._client.call("SCARD", keys.marked(self._key)))

    async def page(self, offset: int, limit: int) -> list[str]:
        """Newest first."""
        if not limit:
            return []
        await self._complete_index()
        span = (offset, offset + limit - 1)
        fields = await self._client.call("ZRANGE", keys.timeline(self._key), *span, "REV")
        return list(filter(None, await self.get(fields)))

    async def newest_first(self) -> AsyncIterator[list[str]]:
        """Yield every document in batches. The caller may remove those that it has been given."""
        await self._complete_index()
        before = ("+inf", "")
        while rows := await self._run("older", *before, BATCH):
            yield list(filter(None, await self.get(rows[::2])))
            before = (rows[-1], rows[-2])

    async def following(self, count: int, last: str) -> list[str] | None:
        """The batch after the oldest ``count`` documents, oldest first.

        Returns None if those no longer end with the field ``last``.
        """
        await self._complete_index()
        span = (max(count - 1, 0), count + BATCH - 1)
        fields = await self._client.call("ZRANGE", keys.timeline(self._key), *span)
        if count and fields[:1] != [last]:
            return None
        return list(filter(None, await self.get(fields[1:] if count else fields)))

    async def summary(self) -> tuple[str, str]:
        """A token for ``save_summary``, and the saved summary, which is empty if there is none."""
        token, summary = await self._run("summary", random_id())
        return token, summary

    async def save_summary(self, token: str, summary: bytes) -> None:
        """Do nothing if a document has been replaced or removed since the token was given."""
        await self._run("save_summary", token, summary)

    async def _complete_index(self) -> None:
        cursor = ["0"]
        while (cursor := await self._run("complete_index", *cursor, BATCH)) != ["0"]:
            pass

    async def _run(self, operation: str, *args: str | bytes | int) -> list[str]:
        shared = (operation, *self._mark, keys.INDEX_LIFETIME_S)
        return await self._client.run_on(_SCRIPT, self._keys, *shared, *args) or []
