"""The log of what admins did, and the links that make the first one."""

from msgspec import Struct, json

from canfield_race.features.players.store import fingerprint
from canfield_race.storage import DAY_S, Key, Lua, Store
from canfield_race.wire.admin import AdminAction

MOST_DEEDS = 5000

DEEDS = Key("admins:log", f"The last {MOST_DEEDS:,} things that admins did.")
OFFERS = Key(
    "admins:offers", "Hashes of the links that make the first admin.", 7 * DAY_S, backed_up=False
)

_TAKE = Lua("return redis.call('SISMEMBER', KEYS[1], ARGV[1]) == 1 and redis.call('DEL', KEYS[1])")


class StoredDeed(Struct, frozen=True, omit_defaults=True):
    at: int
    action: AdminAction
    by: str | None = None
    player: str | None = None
    group: str | None = None


class DeedStore(Store):
    async def add(self, deed: StoredDeed) -> None:
        await self._redis.call("ZADD", DEEDS(), deed.at, json.encode(deed).decode())
        await self._redis.call("ZREMRANGEBYRANK", DEEDS(), 0, -MOST_DEEDS - 1)

    async def count(self) -> int:
        return int(await self._redis.call("ZCARD", DEEDS()))

    async def latest(self, offset: int, limit: int) -> list[StoredDeed]:
        texts = await self._redis.call("ZRANGE", DEEDS(), offset, offset + limit - 1, "REV")
        return [json.decode(text, type=StoredDeed) for text in texts]

    async def naming(self, player_id: str) -> list[StoredDeed]:
        return [json.decode(text, type=StoredDeed) for text in await self._naming(player_id)]

    async def replace_player(self, old_id: str, new_id: str) -> None:
        for text in await self._naming(old_id):
            at = json.decode(text, type=StoredDeed).at
            await self._redis.call("ZADD", DEEDS(), at, text.replace(old_id, new_id))
            await self._redis.call("ZREM", DEEDS(), text)

    async def remove_before(self, at: int) -> None:
        await self._redis.call("ZREMRANGEBYSCORE", DEEDS(), 0, f"({at}")

    async def _naming(self, player_id: str) -> list[str]:
        return [
            each for each in await self._redis.call("ZRANGE", DEEDS(), 0, -1) if player_id in each
        ]


class OfferStore(Store):
    """Each start of each server prints a link of its own. Using any one ends them all."""

    async def add(self, secret: str) -> None:
        await self._redis.call("SADD", OFFERS(), fingerprint(secret))
        await self._redis.call("EXPIRE", OFFERS(), OFFERS.lifetime_s)

    async def take(self, secret: str) -> bool:
        return bool(await self._redis.run(_TAKE, OFFERS(), fingerprint(secret)))

    async def end_all(self) -> None:
        await self._redis.call("DEL", OFFERS())
