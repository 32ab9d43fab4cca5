"""Players and the secrets that prove who they are. Only hashes of those are stored."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter

from canfield_race.store import keys, kinds
from canfield_race.store.link import Link, Lua
from canfield_race.wire.http import Player

_DEVICE = "device:"
_DeviceFacts = TypeAdapter(tuple[str, int])

# A write that races with a deletion must not bring the player back.
_UPDATE = Lua("""
if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('HSET', KEYS[1], unpack(ARGV)) end
""")

# The other keys are the player's own, and so in the same hash slot.
_RELEASE = Lua("""
local has_more = redis.call('EXISTS', unpack(ARGV, 2)) > 0
if has_more or redis.call('HEXISTS', KEYS[1], 'recovery') == 1 then return 0 end
return redis.call('EXPIRE', KEYS[1], ARGV[1], 'NX')
""")


def fingerprint(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Account:
    player: Player
    banned: bool
    devices: dict[str, tuple[str, int]]
    """Each one's name and when it signed in, by the fingerprint of its token."""
    recovery: str | None


class Players:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def create(self, player: Player) -> None:
        key = keys.player(player.id)
        await asyncio.gather(
            self._link.call("HSET", key, "name", player.name, "bot", int(player.bot)),
            self._link.call("EXPIRE", key, keys.GUEST_LIFETIME_S),
        )

    async def get(self, player_id: str) -> Account | None:
        fields = await self._link.call("HGETALL", keys.player(player_id))
        if not fields:
            return None
        return Account(
            Player(id=player_id, name=fields["name"], bot=fields["bot"] == "1"),
            banned=fields.get("banned") == "1",
            devices={
                field.removeprefix(_DEVICE): _DeviceFacts.validate_json(value)
                for field, value in fields.items()
                if field.startswith(_DEVICE)
            },
            recovery=fields.get("recovery"),
        )

    async def names(self, player_ids: Sequence[str]) -> list[str | None]:
        asked = (self._link.call("HGET", keys.player(each), "name") for each in player_ids)
        return list(await asyncio.gather(*asked))

    async def everyone(self) -> AsyncIterator[str]:
        async for key in self._link.scan(kinds.PLAYERS):
            yield kinds.tag_of(key)

    async def update(self, player_id: str, **fields: str | int) -> None:
        pairs = (word for pair in fields.items() for word in pair)
        await self._link.run(_UPDATE, keys.player(player_id), *pairs)

    async def renew(self, player_id: str) -> None:
        await self._link.call("EXPIRE", keys.player(player_id), keys.GUEST_LIFETIME_S, "XX")

    async def keep(self, player_id: str) -> None:
        """They now have something to lose, so they no longer expire."""
        await self._link.call("PERSIST", keys.player(player_id))

    async def release(self, player_id: str) -> None:
        """If they have nothing left to lose, they expire again as a guest does."""
        owned = (keys.results, keys.mentions, keys.practice, keys.challenges_of, keys.groups_of)
        others = (key(player_id) for key in owned)
        await self._link.run(_RELEASE, keys.player(player_id), keys.GUEST_LIFETIME_S, *others)

    async def delete(self, account: Account) -> None:
        await self._link.call("DEL", keys.player(account.player.id))
        if account.recovery:
            await self._link.call("DEL", keys.recovery(account.recovery))

    async def add_device(self, player_id: str, token: str, name: str, now: int) -> None:
        facts = _DeviceFacts.dump_json((name, now)).decode()
        await self.update(player_id, **{_DEVICE + fingerprint(token): facts})

    async def remove_device(self, player_id: str, token_fingerprint: str) -> None:
        await self._link.call("HDEL", keys.player(player_id), _DEVICE + token_fingerprint)

    async def offer_link(self, player_id: str, code: str) -> None:
        key = keys.link_code(fingerprint(code))
        await self._link.call("SET", key, player_id, "EX", keys.LINK_LIFETIME_S)

    async def redeem_link(self, code: str) -> str | None:
        player_id: str | None = await self._link.call("GETDEL", keys.link_code(fingerprint(code)))
        return player_id

    async def replace_recovery(self, account: Account, key: str) -> None:
        await self._link.call("SET", keys.recovery(fingerprint(key)), account.player.id)
        await self.update(account.player.id, recovery=fingerprint(key))
        if account.recovery:
            await self._link.call("DEL", keys.recovery(account.recovery))

    async def recover(self, key: str) -> str | None:
        player_id = await self._link.call("GET", keys.recovery(fingerprint(key)))
        account = await self.get(player_id) if player_id else None
        return player_id if account and account.recovery == fingerprint(key) else None

    async def recall(self, player_id: str, now: int) -> None:
        """Ask every process to make this player's sockets prove themselves again."""
        await self._link.call("ZADD", keys.RECALLS, now, player_id)
        await self._link.call(
            "ZREMRANGEBYSCORE", keys.RECALLS, 0, now - keys.RECALL_LIFETIME_S * 1000
        )
        await self._link.call("EXPIRE", keys.RECALLS, keys.RECALL_LIFETIME_S)

    async def recalls(self) -> dict[str, int]:
        pairs = await self._link.call("ZRANGE", keys.RECALLS, 0, -1, "WITHSCORES")
        return {player_id: int(at) for player_id, at in pairs}
