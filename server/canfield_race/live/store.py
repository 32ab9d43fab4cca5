"""What Redis holds of a live room: its log, its codes, its replicas' presence and its listing."""

import asyncio
import random
from itertools import chain
from typing import Any, NamedTuple

from msgspec import Struct
from redis.exceptions import ResponseError

from canfield_race.storage import (
    CODE_LENGTH,
    DAY_S,
    Key,
    Lua,
    Store,
    Unavailable,
    random_code,
    random_id,
)
from canfield_race.wire.errors import Refusal
from canfield_race.wire.lobby import ListedRoom

ROOM_LIFETIME_S = DAY_S
"""A room lasts this long after its last visit."""

LOG = Key(
    "room:{<code>}:log",
    "A room's events. It doesn't expire while a round that will close by itself is not recorded.",
    ROOM_LIFETIME_S,
)
"""The channel of the same name carries the offset of each append."""

ROUNDS = Key("room:{<code>}:rounds", "The record id of each closed round.", ROOM_LIFETIME_S)

PRESENCE = Key(
    "room:{<code>}:presence",
    "The time of the last heartbeat of each of a room's replicas.",
    ROOM_LIFETIME_S,
    backed_up=False,
)

WATCH = Key("watch:<watch_code>", "The room that a watch code leads to.", ROOM_LIFETIME_S)

CODES = Key("codes", "Every room code ever issued, so that none is issued twice.")

PUBLIC = Key("public", "The listing of each public room, while somebody is in it.", backed_up=False)

_APPEND = Lua.beside(__file__, "append.lua")


class NoSuchRoom(Refusal):
    def __init__(self) -> None:
        super().__init__("no_such_room", "There is no such room. It may have expired.")


class Head(Struct, frozen=True):
    """The last entry of a log. The token tells it from another history's entry at that offset."""

    offset: int
    token: str


NO_LOG = Head(0, "")


class LogEntry(NamedTuple):
    head: Head
    events: str


class Missed(NamedTuple):
    """The entries that a caller lacks, when the head that it expected is not the log's."""

    entries: list[LogEntry]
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


class LogStore(Store):
    def master_of(self, code: str) -> str:
        return self._redis.master_of(LOG(code))

    def draft(
        self,
        code: str,
        head: Head,
        events: bytes,
        subscribed: bool = False,
        persistent: bool = False,
    ) -> Append:
        """An append after ``head``. With no events, it only checks the head.

        Each has a token of its own, by which it is recognised in the log after a lost reply.
        A ``persistent`` log can't expire, until a later append that is not persistent.
        """
        token = f"{random.getrandbits(48):x}"
        # A cluster's node can't count the subscribers on the other nodes.
        counted = subscribed and not self._redis.clustered
        line = f"{counted:d}{persistent:d} {head.offset} {head.token} {token} ".encode() + events
        return Append(LOG(code), Head(head.offset + 1, token) if events else head, line)

    async def append_all(self, appends: list[Append]) -> list[Reply]:
        """Store them in one round trip: as one call, or on a cluster as a call for each log."""
        if not self._redis.clustered:
            return await self._call(appends)
        return list(chain(*await asyncio.gather(*(self._call([each]) for each in appends))))

    async def trim(self, code: str, offset: int) -> None:
        """Drop the entries before this one."""
        await self._redis.call("XTRIM", LOG(code), "MINID", f"{offset}-0")

    async def is_persistent(self, code: str) -> bool:
        return bool(await self._redis.call("TTL", LOG(code)) == -1)

    async def length(self, code: str) -> int:
        """A cheap way to see whether anything has happened in a room."""
        return int(await self._redis.call("XLEN", LOG(code)))

    async def _call(self, appends: list[Append]) -> list[Reply]:
        logs, lines = [each.key for each in appends], b"\n".join([each.line for each in appends])
        try:
            answers = await self._redis.run_on(_APPEND, logs, ROOM_LIFETIME_S, lines)
        except Unavailable as failure:
            return [Unavailable.because(failure.__cause__) for _ in appends]
        return [_read(*answer) if answer else None for answer in answers]


def _read(state: str, found: Any) -> Reply:
    if state == "failed":
        return Unavailable.because(ResponseError(found))
    entries = [
        LogEntry(Head(int(entry_id.partition("-")[0]), fields[1]), fields[3])
        for entry_id, fields in found
    ]
    return Missed(entries, from_start=state == "diverged")


_MARK_ALIVE = Lua("""
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
redis.call('EXPIRE', KEYS[1], ARGV[3])
""")


class PresenceStore(Store):
    async def mark_alive(self, code: str, replica: str, now: int) -> None:
        await self._redis.run(_MARK_ALIVE, PRESENCE(code), replica, now, ROOM_LIFETIME_S)

    async def last_seen(self, code: str, replica: str) -> int | None:
        moment = await self._redis.call("HGET", PRESENCE(code), replica)
        return None if moment is None else int(moment)

    async def forget(self, code: str, replica: str) -> None:
        await self._redis.call("HDEL", PRESENCE(code), replica)


class CodeStore(Store):
    async def issue(self) -> tuple[str, str]:
        """A room code that has never been used, and a watch code that leads to it."""
        while True:
            code = random_code(CODE_LENGTH)
            if await self._redis.call("SADD", CODES(), code):
                break
        watch_code = random_id()
        await self._redis.call("SET", WATCH(watch_code), code, "EX", ROOM_LIFETIME_S)
        return code, watch_code

    async def watched_by(self, watch_code: str) -> str | None:
        code: str | None = await self._redis.call("GET", WATCH(watch_code))
        return code

    async def renew(self, code: str, watch_code: str) -> None:
        """Extend the room's lifetime to a day from now, as each visit does.

        A persistent log stays so. It may have outlived its watch code, which is therefore set anew.
        """
        await asyncio.gather(
            self._redis.call("EXPIRE", LOG(code), ROOM_LIFETIME_S, "XX"),
            self._redis.call("EXPIRE", ROUNDS(code), ROOM_LIFETIME_S),
            self._redis.call("SET", WATCH(watch_code), code, "EX", ROOM_LIFETIME_S),
        )


class ListingStore(Store):
    async def post(self, room: ListedRoom, until: int) -> None:
        await self._redis.call("HSET", PUBLIC(), room.code, f"{until} {room.model_dump_json()}")

    async def withdraw(self, *codes: str) -> None:
        await self._redis.call("HDEL", PUBLIC(), *codes)

    async def listed(self, now: int) -> list[ListedRoom]:
        stored = list(map(_read_listing, await self._redis.call("HVALS", PUBLIC())))
        if lapsed := [room.code for room, until in stored if until < now]:
            await self.withdraw(*lapsed)
        return [room for room, until in stored if until >= now]


def _read_listing(listing: str) -> tuple[ListedRoom, int]:
    """The room, and the time at which its listing lapses."""
    until, _, room = listing.partition(" ")
    return ListedRoom.model_validate_json(room), int(until)
