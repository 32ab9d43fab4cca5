"""Rooms' event logs."""

import asyncio
import secrets
from itertools import chain, count
from typing import Any, NamedTuple

from msgspec import Struct
from redis.exceptions import ResponseError

from canfield_race.store import keys
from canfield_race.store.client import Lua, RedisClient
from canfield_race.store.pipeline import Unavailable
from canfield_race.wire.errors import Refusal

_APPEND = Lua.from_file("append.lua")


class NoSuchRoom(Refusal):
    def __init__(self) -> None:
        super().__init__("no_such_room", "There is no such room. It may have expired.")


class Head(Struct, frozen=True):
    offset: int
    token: str


NO_LOG = Head(0, "")


class Entry(NamedTuple):
    head: Head
    events: str


class Missed(NamedTuple):
    """The answer to a caller whose head is not the log's."""

    entries: list[Entry]
    from_start: bool
    """The caller's head is not in the log at all, so these are the whole of it."""


class Append(Struct, frozen=True):
    key: str
    made: Head
    """The log's head once this is stored."""
    line: bytes
    """The append as append.lua reads it."""


Reply = Missed | Unavailable | None
"""None means that the log's head was the expected one, so any events were stored."""


class Logs:
    def __init__(self, client: RedisClient) -> None:
        self._client = client
        self._token_prefix, self._token_numbers = secrets.token_urlsafe(6), count()

    def master_of(self, code: str) -> str:
        return self._client.master_of(keys.log(code))

    def draft(
        self, code: str, head: Head, events: bytes, subscribed: bool = False, kept: bool = False
    ) -> Append:
        """An append after ``head``. With no events, it only checks the head.

        Each has a token of its own, by which it is recognised in the log after a lost reply.
        A log that is ``kept`` can't expire until a later append says otherwise.
        """
        token = f"{self._token_prefix}{next(self._token_numbers):x}"
        # A cluster's node can't count the subscribers on the other nodes.
        counted = subscribed and not self._client.clustered
        line = f"{counted:d}{kept:d} {head.offset} {head.token} {token} ".encode() + events
        return Append(keys.log(code), Head(head.offset + 1, token) if events else head, line)

    async def append_all(self, appends: list[Append]) -> list[Reply]:
        """In one round trip. A cluster needs a call for each log, and one Redis a single call."""
        calls = [[append] for append in appends] if self._client.clustered else [appends]
        return list(chain(*await asyncio.gather(*map(self._call, calls))))

    async def trim(self, code: str, offset: int) -> None:
        """Drop the entries before this one."""
        await self._client.call("XTRIM", keys.log(code), "MINID", f"{offset}-0")

    async def is_kept(self, code: str) -> bool:
        return bool(await self._client.call("TTL", keys.log(code)) == -1)

    async def _call(self, appends: list[Append]) -> list[Reply]:
        logs, lines = [each.key for each in appends], b"\n".join([each.line for each in appends])
        try:
            answers = await self._client.run_on(_APPEND, logs, keys.ROOM_LIFETIME_S, lines)
        except Unavailable as failure:
            return [Unavailable.because(failure.__cause__) for _ in appends]
        return [_read(*answer) if answer else None for answer in answers]


def _read(state: str, found: Any) -> Reply:
    if state == "failed":
        return Unavailable.because(ResponseError(found))
    entries = [
        Entry(Head(int(entry_id.partition("-")[0]), fields[1]), fields[3])
        for entry_id, fields in found
    ]
    return Missed(entries, from_start=state == "diverged")
