"""Rooms' event logs."""

import asyncio
import secrets
from itertools import count
from typing import Any, NamedTuple

from canfield_race.store import keys
from canfield_race.store.lane import Unavailable, settle
from canfield_race.store.link import Link, Lua

_APPEND = Lua.from_file("append.lua")
_RETRY_PAUSES_S = (0.05, 0.2, 0.5)


class Head(NamedTuple):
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


class _Append(NamedTuple):
    key: str
    args: tuple[int, str, str, bytes]


class Logs:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._token_prefix, self._token_numbers = secrets.token_urlsafe(6), count()
        self._waiting: list[tuple[_Append, asyncio.Future[Any]]] = []
        self._sender: asyncio.Task[None] | None = None

    async def append(
        self, code: str, head: Head, events: bytes, *, shared: bool = False
    ) -> tuple[Head | None, Missed | None]:
        """Append after ``head``, or with no events only check it.

        Returns the head that the caller's events made, unless the log turned them down, and
        whatever else the caller has missed. A shared append goes in one call with the others made
        meanwhile, and is only for a caller who follows the log's news.
        """
        token = f"{self._token_prefix}{next(self._token_numbers):x}"
        made = Head(head.offset + 1, token) if events else head
        append = _Append(keys.log(code), (*head, token, events))
        try:
            # A cluster takes one slot to a call, and doesn't know who listens on its other nodes.
            shared = shared and not self._link.clustered
            answer = await (self._share(append) if shared else self._alone(append))
        except Unavailable:
            answer = await self._retry(append)
        return (made, None) if answer == 0 else _read(answer, made if events else None)

    async def trim(self, code: str, offset: int) -> None:
        """Drop the entries before this one."""
        await self._link.call("XTRIM", keys.log(code), "MINID", f"{offset}-0")

    async def _retry(self, append: _Append) -> Any:
        for pause in _RETRY_PAUSES_S:
            await asyncio.sleep(pause)
            try:
                return await self._alone(append)
            except Unavailable as error:
                failure = error
        raise failure

    async def _alone(self, append: _Append) -> Any:
        return (await self._run([append], listeners_known=False))[0]

    def _share(self, append: _Append) -> asyncio.Future[Any]:
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((append, answer))
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._send_shared())
        return answer

    async def _send_shared(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                answers = await self._run([append for append, _ in batch], listeners_known=True)
            except Unavailable as failure:
                answers = [failure] * len(batch)
            for (_, future), answer in zip(batch, answers, strict=True):
                settle(future, answer)

    async def _run(self, appends: list[_Append], *, listeners_known: bool) -> list[Any]:
        logs, args = [each.key for each in appends], [arg for each in appends for arg in each.args]
        common = (keys.ROOM_LIFETIME_S, int(listeners_known))
        return list(await self._link.run_on(_APPEND, logs, *common, *args))


def _read(answer: Any, made: Head | None) -> tuple[Head | None, Missed]:
    state, found = answer
    entries = [
        Entry(Head(int(entry_id.partition("-")[0]), fields[1]), fields[3])
        for entry_id, fields in found
    ]
    # After a lost reply, the first try may be among the entries.
    stored = any(entry.head == made for entry in entries)
    if stored and state == "behind":
        return made, Missed(entries[1:], from_start=False)
    return made if stored else None, Missed(entries, from_start=state == "diverged")
