"""Which format the stored data is in, and how far its migration or a restore has got."""

from typing import NamedTuple

from canfield_race.storage.client import Lua, RedisClient
from canfield_race.storage.compaction import ERASURES
from canfield_race.storage.keys import Key

FORMAT_VERSION = 3

FORMAT = Key("format", "The version of the stored format.", backed_up=False)
MIGRATION_STEPS = Key(
    "{format}:steps", "How many steps of the migration are done.", backed_up=False
)
RESTORING = Key(
    "backups:restoring",
    "Until a restore has finished, what it keeps of the data that it replaces.",
    backed_up=False,
)

_STAMP = Lua("""
local format, version, steps = redis.call('GET', KEYS[1]), ARGV[1], ARGV[2]
if not format then
  redis.call('MSET', KEYS[1], version, KEYS[2], steps)
elseif format == '1' then
  redis.call('MSET', KEYS[1], version, KEYS[2], 0)
elseif tonumber(format) < tonumber(version) then
  redis.call('SET', KEYS[1], version)
end
""")

_COUNT = Lua("""
if tonumber(redis.call('GET', KEYS[1]) or 0) < tonumber(ARGV[1]) then
  redis.call('SET', KEYS[1], ARGV[1])
end
""")


class Stamp(NamedTuple):
    format: int
    steps: int


class Format:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    async def stamp(self, steps: int) -> None:
        """Mark the data as this release's format, so that older releases refuse it.

        An empty Redis has nothing to migrate, so there all the ``steps`` count as done.
        """
        await self._client.run_on(_STAMP, [FORMAT(), MIGRATION_STEPS()], FORMAT_VERSION, steps)

    async def ask_for_a_rewrite(self) -> None:
        """Format 1 left deleted players in Redis's append-only file, and kept no mark of them."""
        await self._client.call("SET", ERASURES(), "format-1")

    async def older(self) -> Stamp | None:
        """The data's stamp, if it is in an older format and its migration has not begun."""
        format = int(await self._client.call("GET", FORMAT()) or FORMAT_VERSION)
        return Stamp(format, await self.steps_done()) if format < FORMAT_VERSION else None

    async def steps_done(self) -> int:
        return int(await self._client.call("GET", MIGRATION_STEPS()) or 0)

    async def note_done(self, steps: int) -> None:
        """The count never goes down, so a slow process can't undo a faster one's progress."""
        await self._client.run(_COUNT, MIGRATION_STEPS(), steps)
