"""The closing rounds, deletions, bans and strikes that come while a backup is being taken.

A backup copies keys one after another, so it can catch some of what such an event changes and miss
the rest. Servers therefore note each one here first, and a restore carries it out again.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from canfield_race.room import codec
from canfield_race.room.events import Snapshot
from canfield_race.room.room import Room
from canfield_race.storage.client import Lua, RedisClient
from canfield_race.storage.faults import Unavailable
from canfield_race.storage.ids import random_id
from canfield_race.storage.keys import Key
from canfield_race.storage.keyspace import Rows

LIFETIME_S = 30
"""A backup renews its journal, so this is how long the journal outlasts a backup that dies."""

JOURNAL = Key(
    "{due}:journal",
    "The rounds, deletions, bans and strikes during a backup, which copies them last.",
    LIFETIME_S,
    backed_up=False,
)

HOLDER = "holder"
"""The field that says who keeps the journal."""

_CLOSE, _ERASURE, _MODERATION = "close:", "erasure:", "moderation:"

_WAIT_S = 0.1

_OPEN = Lua("""
if redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[2]) == 0 then return 0 end
return redis.call('EXPIRE', KEYS[1], ARGV[3])
""")

# A lifetime of 0 deletes it.
_EXPIRE = Lua("""
if redis.call('HGET', KEYS[1], ARGV[1]) == ARGV[2] then redis.call('EXPIRE', KEYS[1], ARGV[3]) end
""")

_NOTE = Lua("""
if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[2]) end
""")


class Journal:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    @asynccontextmanager
    async def held(self) -> AsyncIterator[str]:
        """Keep the journal for the block, once nobody else does. Yields the ``HOLDER``'s value."""
        holder, lifetime_s = random_id(), LIFETIME_S
        while not await self._client.run(_OPEN, JOURNAL(), HOLDER, holder, lifetime_s):  # noqa: ASYNC110
            await asyncio.sleep(_WAIT_S)
        renewing = asyncio.create_task(self._renew(holder))
        try:
            yield holder
        finally:
            renewing.cancel()
            await self._expire(holder, 0)

    async def note_close(self, room: Room, record_id: str) -> None:
        if await self._client.call("EXISTS", JOURNAL()):  # Encoding a room is not free.
            snapshot = codec.encode([Snapshot(room.at, room)])
            await self._client.run(_NOTE, JOURNAL(), _CLOSE + record_id, snapshot)

    async def note_erasure(self, player_id: str) -> None:
        await self._client.run(_NOTE, JOURNAL(), _ERASURE + player_id, 1)

    @asynccontextmanager
    async def noting_moderation(self, player_id: str, record_id: str = "") -> AsyncIterator[None]:
        """Note a ban, or a strike of this record, twice: a backup may begin or end in the block."""
        field = f"{_MODERATION}{player_id}:{record_id}"
        await self._client.run(_NOTE, JOURNAL(), field, 1)
        yield
        await self._client.run(_NOTE, JOURNAL(), field, 1)

    async def _renew(self, holder: str) -> None:
        while True:
            await asyncio.sleep(LIFETIME_S / 6)
            await self._expire(holder, LIFETIME_S)

    async def _expire(self, holder: str, lifetime_s: int) -> None:
        with suppress(Unavailable):
            await self._client.run(_EXPIRE, JOURNAL(), HOLDER, holder, lifetime_s)


def closes_in(rows: Rows) -> list[Room]:
    """The room at each close, oldest first."""
    stored = (codec.decode(value) for name, value in rows if name.startswith(_CLOSE))
    rooms = (event.room for entry in stored for event in entry if isinstance(event, Snapshot))
    return sorted(rooms, key=lambda room: room.at)


def without_closes(rows: Rows) -> Rows:
    return [row for row in rows if not row[0].startswith(_CLOSE)]


def moderations_in(rows: Rows) -> set[tuple[str, str]]:
    """The player of each ban or strike, with the record of a strike and otherwise an empty id."""
    names = (name.split(":") for name, _ in rows if name.startswith(_MODERATION))
    return {(player_id, record_id) for _, player_id, record_id in names}


def erasures_in(rows: Rows) -> list[str]:
    """The ids of the players who were deleted."""
    return [name.removeprefix(_ERASURE) for name, _ in rows if name.startswith(_ERASURE)]
