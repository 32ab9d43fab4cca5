"""Which format the stored data is in, and how far its migration has got."""

from canfield_race.storage import keys
from canfield_race.storage.client import Lua, RedisClient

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


class Format:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    async def stamp(self, steps: int) -> None:
        """Mark the data as this release's format, so that older releases refuse it.

        An empty Redis has nothing to migrate, so there all the ``steps`` count as done.
        """
        await self._client.run_on(
            _STAMP, [keys.FORMAT, keys.MIGRATION_STEPS], keys.FORMAT_VERSION, steps
        )

    async def ask_for_a_rewrite(self) -> None:
        """Format 1 left deleted players in Redis's append-only file, and kept no mark of them."""
        await self._client.call("SET", keys.ERASURES, "format-1")

    async def steps_done(self) -> int:
        return int(await self._client.call("GET", keys.MIGRATION_STEPS) or 0)

    async def note_done(self, steps: int) -> None:
        """The count never goes down, so a slow process can't undo a faster one's progress."""
        await self._client.run(_COUNT, keys.MIGRATION_STEPS, steps)
