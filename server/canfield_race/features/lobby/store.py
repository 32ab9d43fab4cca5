"""What Redis holds for the home page: the latest public races, and the quick race."""

from canfield_race.storage import DAY_S, Key, Lua, Store

RACES_KEPT = 20
RACE_LIFETIME_S = 7 * DAY_S

RECENT_RACES = Key("public:races", "The record ids of the latest public races.", RACE_LIFETIME_S)
QUICK = Key("quick", "The code of the quick race that is gathering.", 30 * 60, backed_up=False)

_ADD_RACE = Lua("""
redis.call('ZADD', KEYS[1], ARGV[1], ARGV[2])
redis.call('ZREMRANGEBYRANK', KEYS[1], 0, -1 - ARGV[3])
redis.call('EXPIRE', KEYS[1], ARGV[4])
""")


class LobbyStore(Store):
    async def add_race(self, record_id: str, closed_at: int) -> None:
        await self._redis.run(
            _ADD_RACE, RECENT_RACES(), closed_at, record_id, RACES_KEPT, RACE_LIFETIME_S
        )

    async def races(self, now: int) -> list[str]:
        """The record ids of recent public races, newest first."""
        key, oldest = RECENT_RACES(), now - RACE_LIFETIME_S * 1000
        return list(await self._redis.call("ZRANGE", key, "+inf", oldest, "BYSCORE", "REV"))

    async def quick_room(self) -> str | None:
        code: str | None = await self._redis.call("GET", QUICK())
        return code

    async def replace_quick_room(self, old: str | None, new: str) -> str | None:
        """Returns the room to use: ``new``, unless somebody else has just replaced ``old``."""
        return await self._redis.update(
            QUICK(), lambda code: new if code in (old, None) else code, lifetime_s=QUICK.lifetime_s
        )
