"""Rooms' event logs."""

import asyncio
import secrets
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

from msgspec import Struct

from canfield_race.store import keys
from canfield_race.store.client import Lua, RedisClient
from canfield_race.store.pipeline import Unavailable
from canfield_race.wire.errors import Refusal

_APPEND = Lua.from_file("append.lua")
_RETRY_PAUSES_S = (0.05, 0.2, 0.5)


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
    """The log's head once it is stored."""
    adds: bool
    line: bytes
    """As append.lua reads it."""


class Logs:
    def __init__(self, client: RedisClient) -> None:
        self._client = client
        self._token_prefix, self._token_numbers = secrets.token_urlsafe(6), count()

    @property
    def share_a_call(self) -> bool:
        """A cluster takes one slot to a call, and doesn't know who listens on its other nodes."""
        return not self._client.clustered

    def draft(self, code: str, head: Head, events: bytes) -> Append:
        """An append after ``head``. With no events, it only checks the head."""
        token = f"{self._token_prefix}{next(self._token_numbers):x}"
        line = f"{head.offset} {head.token} {token} ".encode() + events
        made = Head(head.offset + 1, token) if events else head
        return Append(keys.log(code), made, bool(events), line)

    async def append(self, append: Append) -> tuple[Head | None, Missed | None]:
        """Returns the head that it made, unless it was turned down, and what else was missed."""
        answer = await self._retry(append)
        return (append.made, None) if answer == 0 else _read(answer, append)

    async def try_all(self, appends: list[Append]) -> list[bool]:
        """In one call, for callers who follow the logs' news. Returns which are surely stored."""
        if appends:
            with suppress(Unavailable):
                return [answer == 0 for answer in await self._run(appends, listeners_known=True)]
        return [False] * len(appends)

    async def trim(self, code: str, offset: int) -> None:
        """Drop the entries before this one."""
        await self._client.call("XTRIM", keys.log(code), "MINID", f"{offset}-0")

    async def _retry(self, append: Append) -> Any:
        for pause in _RETRY_PAUSES_S:
            with suppress(Unavailable):
                return (await self._run([append], listeners_known=False))[0]
            await asyncio.sleep(pause)
        return (await self._run([append], listeners_known=False))[0]

    async def _run(self, appends: list[Append], *, listeners_known: bool) -> Any:
        logs, lines = [each.key for each in appends], b"\n".join([each.line for each in appends])
        return await self._client.run_on(
            _APPEND, logs, keys.ROOM_LIFETIME_S, int(listeners_known), lines
        )


def _read(answer: Any, append: Append) -> tuple[Head | None, Missed]:
    state, found = answer
    entries = [
        Entry(Head(int(entry_id.partition("-")[0]), fields[1]), fields[3])
        for entry_id, fields in found
    ]
    # After a lost reply, the first try may be among the entries.
    made = append.made
    stored = append.adds and any(entry.head == made for entry in entries)
    if stored and state == "behind":
        return made, Missed(entries[1:], from_start=False)
    return made if stored else None, Missed(entries, from_start=state == "diverged")
