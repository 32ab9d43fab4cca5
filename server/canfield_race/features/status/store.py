"""Who is online on each process, and how much Redis holds."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from canfield_race.storage import Database, Key, Lua, Unavailable, random_id

LAPSE_S = 60
_LOOK_EVERY_S = 3
_RENEW_MS = LAPSE_S * 1000 // 3

ONLINE = Key(
    "players:online", "The players with a socket on each process.", LAPSE_S, backed_up=False
)

_POST = Lua("""
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
redis.call('EXPIRE', KEYS[1], ARGV[3])
""")

_SIZE = Lua("return string.match(redis.call('INFO', 'memory'), 'used_memory_dataset:(%d+)')")


class Online:
    """Each process lists its own players. A dead process's list lapses."""

    def __init__(self, db: Database, here: Callable[[], set[str]]) -> None:
        self._db, self._here, self._name = db, here, random_id()

    async def run(self) -> None:
        posted, renew_at = set[str](), 0
        while True:
            await asyncio.sleep(_LOOK_EVERY_S)
            here, now = self._here(), self._db.clock.steady()
            if here != posted or (here and now >= renew_at):
                with suppress(Unavailable):
                    entry = " ".join([str(now + LAPSE_S * 1000), *here])
                    await self._db.redis.run(_POST, ONLINE(), self._name, entry, LAPSE_S)
                    await self.players()  # This removes the lists that have lapsed.
                    posted, renew_at = here, now + _RENEW_MS

    async def players(self) -> set[str]:
        found = self._here()
        for process, entry in (await self._db.redis.call("HGETALL", ONLINE())).items():
            until, *players = entry.split()
            if int(until) < self._db.clock.steady():
                await self._db.redis.call("HDEL", ONLINE(), process)
            elif process != self._name:
                found.update(players)
        return found


async def data_bytes(db: Database) -> int:
    keys = db.redis.key_on_each_master("health:{}".format)
    return sum([int(await db.redis.run(_SIZE, key) or 0) for key in keys])
