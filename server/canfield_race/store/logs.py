"""Rooms' event logs."""

import asyncio
import secrets
from importlib.resources import files
from typing import Any, NamedTuple

from canfield_race.store import keys
from canfield_race.store.lane import Unavailable
from canfield_race.store.link import Link, Lua

_APPEND = Lua(files(__package__).joinpath("append.lua").read_text())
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


class Logs:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def append(
        self, code: str, head: Head, events: bytes
    ) -> tuple[Head | None, Missed | None]:
        """Append after ``head``, or with no events only check it.

        Returns the head that the caller's events made, unless the log turned them down, and
        whatever else the caller has missed.
        """
        token = secrets.token_urlsafe(8)
        made = Head(head.offset + 1, token) if events else head
        state, *found = await self._run_append(code, *head, token, events, keys.ROOM_LIFETIME_S)
        if state == "current":
            return made, None
        entries = [
            Entry(Head(int(entry_id.partition("-")[0]), fields[1]), fields[3])
            for entry_id, fields in found[0]
        ]
        # After a lost reply, the first try may be among the entries.
        stored = bool(events) and any(entry.head == made for entry in entries)
        if stored and state == "behind":
            return made, Missed(entries[1:], from_start=False)
        return made if stored else None, Missed(entries, from_start=state == "diverged")

    async def _run_append(self, code: str, *args: object) -> list[Any]:
        for pause in _RETRY_PAUSES_S:
            try:
                return list(await self._link.run(_APPEND, keys.log(code), *args))
            except Unavailable:
                await asyncio.sleep(pause)
        return list(await self._link.run(_APPEND, keys.log(code), *args))

    async def trim(self, code: str, offset: int) -> None:
        """Drop the entries before this one."""
        await self._link.call("XTRIM", keys.log(code), "MINID", f"{offset}-0")
