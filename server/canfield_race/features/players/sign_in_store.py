"""The secrets that sign a new device in, and the players whose sockets must sign in again."""

from collections.abc import Iterable, Mapping

from canfield_race.features.players.store import (
    DEVICE_FIELD,
    OPTION_FIELD,
    PLAYER,
    PlayerStore,
    fingerprint,
)
from canfield_race.storage import DAY_S, Key, Lua, Store

LINK_LIFETIME_S = 5 * 60
_REVOCATION_LIFETIME_S = 60

LINK = Key(
    "link:<fingerprint>",
    "The player whom a link code signs in. A player's own code lasts only five minutes.",
    DAY_S,
    backed_up=False,
)
RECOVERY = Key("recovery:<fingerprint>", "The player whom a recovery key signs in.")
REVOCATIONS = Key(
    "recalls", "The players whose sockets must reconnect.", _REVOCATION_LIFETIME_S, backed_up=False
)

_MOST_DRAFTS = 10

# The field "drafts" lists the fingerprints of unconfirmed recovery keys, newest first.
# This script returns the fingerprints that it makes void.
_DRAFT = Lua("""
if redis.call('EXISTS', KEYS[1]) == 0 then return {ARGV[1]} end
local kept, void = {ARGV[1]}, {}
for draft in string.gmatch(redis.call('HGET', KEYS[1], 'drafts') or '', '%x+') do
  table.insert(#kept < tonumber(ARGV[2]) and kept or void, draft)
end
redis.call('HSET', KEYS[1], 'drafts', table.concat(kept, ' '))
return void
""")

# This script returns the fingerprints that it makes void, or nil if the key is not the player's.
_CONFIRM = Lua("""
local confirmed, drafts = unpack(redis.call('HMGET', KEYS[1], 'recovery', 'drafts'))
if string.find(confirmed or '', ARGV[1], 1, true) then return {} end
if not string.find(drafts or '', ARGV[1], 1, true) then return false end
local void = {}
for draft in string.gmatch(drafts .. ' ' .. (confirmed or ''), '%x+') do
  if draft ~= ARGV[1] then table.insert(void, draft) end
end
redis.call('HSET', KEYS[1], 'recovery', ARGV[1])
redis.call('HDEL', KEYS[1], 'drafts')
return void
""")


def credentials_in(fields: Mapping[str, str]) -> dict[str, str]:
    """The fields of a player's hash that let somebody sign in as them, or as an admin."""
    prefixes = DEVICE_FIELD, "recovery", "drafts", "admin"
    return {name: value for name, value in fields.items() if name.startswith(prefixes)}


def recovery_keys_in(fields: Mapping[str, str]) -> list[str]:
    """The fingerprints of the confirmed recovery key and of the drafts."""
    return f"{fields.get('recovery', '')} {fields.get('drafts', '')}".split()


class SecretStore(Store):
    """Link codes and recovery keys, which sign a player in on a new device."""

    async def offer_link(
        self, player_id: str, code: str, lifetime_s: int, *, device: str = "", admin: str = ""
    ) -> None:
        """It works while the ``device`` that made it is signed in, or its ``admin`` is one."""
        offer = f"{player_id} {device} {admin}"
        await self._redis.call("SET", LINK(fingerprint(code)), offer, "EX", lifetime_s)

    async def redeem_link(self, code: str) -> str | None:
        offer: str = await self._redis.call("GETDEL", LINK(fingerprint(code))) or ""
        player_id, device, admin, *_ = f"{offer}  ".split(" ")
        if admin and await self._redis.call("HGET", PLAYER(admin), "admin") != "1":
            return None
        player_id = await PlayerStore(self._db).current_id(player_id)
        if device and not await self._redis.call(
            "HEXISTS", PLAYER(player_id), DEVICE_FIELD + device
        ):
            return None
        return player_id or None

    async def knows_secret(self, secret: str) -> bool:
        """Whether this is a link code or a recovery key."""
        hashed = fingerprint(secret)
        return any([await self._db.keyspace.has(kind(hashed)) for kind in (LINK, RECOVERY)])

    async def draft_recovery(self, player_id: str, key: str) -> None:
        await self._redis.call("SET", RECOVERY(fingerprint(key)), player_id)
        void = await self._redis.run(_DRAFT, PLAYER(player_id), fingerprint(key), _MOST_DRAFTS)
        await self._forget_recovery(void)

    async def confirm_recovery(self, player_id: str, key: str) -> bool:
        """Let a draft replace the player's other keys. False if the key is not theirs."""
        void = await self._redis.run(_CONFIRM, PLAYER(player_id), fingerprint(key))
        await self._forget_recovery(void or ())
        return void is not None

    async def recover(self, key: str) -> str | None:
        """The key's player. Using a draft shows that they have it, which confirms it."""
        player_id = await self._redis.call("GET", RECOVERY(fingerprint(key)))
        return player_id if player_id and await self.confirm_recovery(player_id, key) else None

    async def delete_recovery_keys(self, player_id: str) -> None:
        fields = await self._redis.call("HGETALL", PLAYER(player_id))
        await self._forget_recovery(recovery_keys_in(fields))

    async def hand_over_account(self, old: str, into: str) -> None:
        """Copy what signs the old player in, their options and emoji. Then close the account."""
        fields, players = await self._redis.call("HGETALL", PLAYER(old)), PlayerStore(self._db)
        if not fields or "deleted" in fields:
            return
        keys = recovery_keys_in(fields)
        own = await self._redis.call("HGETALL", PLAYER(into))
        new = {
            n: v
            for n, v in fields.items()
            if n.startswith((DEVICE_FIELD, OPTION_FIELD)) and n not in own
        }
        if fields.get("emoji") and not own.get("emoji") and own.get("name_kept") != "1":
            new["emoji"] = fields["emoji"]
        if fields.get("admin") == "1":
            new["admin"] = "1"
        if keys:
            new["recovery"] = " ".join(dict.fromkeys(own.get("recovery", "").split() + keys))
        if new:
            await players.update(into, **new)
        for key in keys:
            await self._redis.call("SET", RECOVERY(key), into)
        await players.update(old, deleted=1, recovery="", drafts="")

    async def _forget_recovery(self, fingerprints: Iterable[str]) -> None:
        for each in fingerprints:
            await self._redis.call("DEL", RECOVERY(each))


class RevocationStore(Store):
    async def add(self, player_id: str) -> None:
        """Ask every process to close the sockets that this player has opened so far."""
        now = self._db.clock.steady()
        self._db.clock.note_use()
        await self._db.keyspace.note_recent(REVOCATIONS(), player_id, now, _REVOCATION_LIFETIME_S)

    async def latest(self) -> dict[str, int]:
        return await self._db.keyspace.times(REVOCATIONS())
