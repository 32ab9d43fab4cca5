"""Each player's account, and the one look-up of what anybody may be told of them."""

import asyncio
import hashlib
import hmac
import json
import secrets
from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, compress
from typing import Any, Literal, NamedTuple

import msgspec
from pydantic import TypeAdapter

from canfield_race.live.store import LOG
from canfield_race.room.room import ANONYMOUS
from canfield_race.storage import DAY_S, Key, Lua, Store, in_batches, random_id
from canfield_race.storage.compaction import ERASURES
from canfield_race.storage.keys import DECLARED
from canfield_race.wire.players import DeviceOptions, Named, Options, Player

GUEST_LIFETIME_S = 90 * DAY_S

LINK_LIFETIME_S = 5 * 60

_REVOCATION_LIFETIME_S = 60

PLAYER = Key(
    "player:{<player>}",
    "A player and their devices. A guest with nothing to lose lasts 90 days from their last visit.",
)
VISITS = Key("player:{<player>}:visits", "The rooms that may name a player.", GUEST_LIFETIME_S)
LINK = Key(
    "link:<fingerprint>",
    "The player whom a link code signs in. A player's own code lasts only five minutes.",
    DAY_S,
    backed_up=False,
)
RECOVERY = Key("recovery:<fingerprint>", "The player whom a recovery key signs in.")
DELETED = Key("players:deleted", "Hashes of deleted players' ids, so no restore brings one back.")
MERGES = Key("players:merged", "The player into whom each former player was merged.")
ALIAS_SECRET = Key("alias-secret", "The secret from which deleted players' aliases are made.")
REVOCATIONS = Key(
    "recalls", "The players whose sockets must reconnect.", _REVOCATION_LIFETIME_S, backed_up=False
)

LOOK_UPS_AT_ONCE = 200
"""Few enough keys that no move waits while they are read."""

DEVICE_FIELD = "device:"

OPTION_FIELD = "option:"

_ALIAS_SUFFIX = "-deleted"

_DeviceFacts = TypeAdapter(tuple[str, int])

UNLESS_DELETED = """
if redis.call('EXISTS', KEYS[1]) == 0 or redis.call('HEXISTS', KEYS[1], 'deleted') == 1 then
  return
end
"""
"""The start of a script whose first key is ``PLAYER``. A late write must not undo a deletion."""

_CHOOSE = Lua(
    UNLESS_DELETED
    + """
if redis.call('HGET', KEYS[1], 'name_kept') == '1' then return 0 end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
"""
)

# Fetching each player with a command of its own is ten times as slow.
_FIELDS_OF_EACH = Lua("""
local rows = {}
for i, key in ipairs(KEYS) do rows[i] = redis.call('HMGET', key, unpack(ARGV)) end
return cjson.encode(rows)
""")

_PERSON = "name", "emoji", "deleted", "banned", "bot", "program_dailies"

_UPDATE = Lua(UNLESS_DELETED + "redis.call('HSET', KEYS[1], unpack(ARGV))")

# KEYS are the player, the keys that last as long as they do, and from ARGV[1] those that keep them.
_UPDATE_EXPIRY = Lua("""
local first_keeper = tonumber(ARGV[1])
local confirmed, drafts, admin = unpack(redis.call('HMGET', KEYS[1], 'recovery', 'drafts', 'admin'))
local kept = confirmed or drafts or admin == '1'
  or redis.call('EXISTS', unpack(KEYS, first_keeper)) > 0
for i = 1, first_keeper - 1 do
  if kept then
    redis.call('PERSIST', KEYS[i])
  else
    redis.call('EXPIRE', KEYS[i], ARGV[2], 'NX')
    if ARGV[3] == '1' then redis.call('EXPIRE', KEYS[i], ARGV[2], 'GT') end
  end
end
""")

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

# Nobody is merged twice, or into a player who has been merged, so there is never a circle.
_MERGE = Lua("""
if redis.call('HEXISTS', KEYS[1], ARGV[2]) == 0 then redis.call('HSETNX', KEYS[1], unpack(ARGV)) end
""")


_REMOVE = Lua("""
for i = 1, #ARGV, 2 do
  if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[i])) == tonumber(ARGV[i + 1]) then
    redis.call('ZREM', KEYS[1], ARGV[i])
  end
end
""")


def fingerprint(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def is_banned(fields: Mapping[str, str]) -> bool:
    """``fields`` are those of a player's hash."""
    return fields.get("banned") == "1"


def credentials_in(fields: Mapping[str, str]) -> dict[str, str]:
    """The fields of a player's hash that let somebody sign in as them, or as an admin."""
    prefixes = DEVICE_FIELD, "recovery", "drafts", "admin"
    return {name: value for name, value in fields.items() if name.startswith(prefixes)}


def recovery_keys_in(fields: Mapping[str, str]) -> list[str]:
    """The fingerprints of the confirmed recovery key and of the drafts."""
    return f"{fields.get('recovery', '')} {fields.get('drafts', '')}".split()


def is_alias(player_id: str) -> bool:
    return player_id.endswith(_ALIAS_SUFFIX)


def _alias_of(player_id: str, secret: str) -> str:
    return hmac.digest(secret.encode(), player_id.encode(), "sha256").hex()[:16] + _ALIAS_SUFFIX


def _option_field(name: str, device: str) -> str:
    """Each option has a field of its own, so two devices that change one each lose neither."""
    return (
        f"{OPTION_FIELD}{name}:{device}"
        if name in DeviceOptions.model_fields
        else OPTION_FIELD + name
    )


@dataclass(frozen=True, slots=True)
class Account:
    player: Player
    banned: bool
    admin: bool
    name_kept: bool
    """An admin has given them a name that they can't change."""
    seen: int
    devices: dict[str, tuple[str, int]]
    """Each device's name and sign-in time, by the fingerprint of its token."""
    recovery: str | None
    """The fingerprint of the confirmed recovery key. After a merge there may be several."""
    drafts: tuple[str, ...]
    """The fingerprints of newer recovery keys, which work but are not yet confirmed."""
    stored_options: dict[str, str]

    def options(self, device: str) -> Options:
        texts = {
            name: self.stored_options.get(_option_field(name, device))
            for name in Options.model_fields
        }
        return Options(**{name: json.loads(text) for name, text in texts.items() if text})


@dataclass(frozen=True, slots=True)
class Person:
    """What anybody may be told of the player with some id."""

    name: str = ANONYMOUS
    deleted: bool = False
    """There is no such player: they were deleted, they expired, or the id is an alias."""
    banned: bool = False
    bot: bool = False
    has_program_dailies: bool = False
    """Some daily of theirs was played at a program's speed, and is on no public board."""
    emoji: str | None = None
    """It is not shown while they are banned."""
    merged_into: str | None = None
    """The id is a former one of this player's, whom the other fields describe."""

    @property
    def active(self) -> bool:
        return not (self.deleted or self.banned)


class RosterEntry(NamedTuple):
    id: str
    name: str
    seen: int
    admin: bool
    inviter: str
    """``features/door`` stores this. It is empty if nobody invited them."""


class PlayerStore(Store):
    async def look_up(self, player_ids: Iterable[str]) -> dict[str, Person]:
        """Every id has an answer. A long list is read in batches, so that races don't wait."""
        ids = list(dict.fromkeys(player_ids))
        return {id: await self._person(id, row) async for id, row in self._rows(ids, *_PERSON)}

    async def named(self, player_ids: Iterable[str]) -> tuple[Named, ...]:
        people = await self.look_up(player_ids)
        return tuple(Named(player=id, name=person.name) for id, person in people.items())

    async def person(self, player_id: str) -> Person:
        row = await self._redis.call("HMGET", PLAYER(player_id), *_PERSON)
        return await self._person(player_id, row)

    async def _rows(self, ids: Sequence[str], *fields: str) -> AsyncIterator[tuple[str, list[Any]]]:
        """Yield each id with these fields of its player. One that is missing is False."""
        for start in range(0, len(ids), LOOK_UPS_AT_ONCE):
            batch = ids[start : start + LOOK_UPS_AT_ONCE]
            keys = list(map(PLAYER, batch))
            # On a cluster, one script can't read keys of several hash slots.
            calls = [[key] for key in keys] if self._redis.clustered else [keys]
            asked = (self._redis.run_on(_FIELDS_OF_EACH, each, *fields) for each in calls)
            rows = chain.from_iterable(map(msgspec.json.decode, await asyncio.gather(*asked)))
            for pair in zip(batch, rows, strict=True):
                yield pair

    async def _person(self, player_id: str, row: list[Any]) -> Person:
        name, emoji, deleted, *flags = row
        if not name or deleted:
            *former, now = await MergeStore(self._db).chain(player_id)
            if former and not (person := await self.person(now)).deleted:
                return replace(person, merged_into=now)
            return Person(deleted=True)
        banned, bot, program_dailies = (flag == "1" for flag in flags)
        return Person(name, False, banned, bot, program_dailies, None if banned else emoji or None)

    async def create(self, player: Player) -> None:
        key = PLAYER(player.id)
        await asyncio.gather(
            self._redis.call("HSET", key, "name", player.name, "bot", int(player.bot)),
            self._redis.call("EXPIRE", key, GUEST_LIFETIME_S),
        )

    async def get(self, player_id: str) -> Account | None:
        fields = await self._redis.call("HGETALL", PLAYER(player_id))
        if not fields or "deleted" in fields:
            return None
        return Account(
            Player(
                id=player_id,
                name=fields["name"],
                bot=fields["bot"] == "1",
                emoji=fields.get("emoji") or None,
            ),
            banned=is_banned(fields),
            admin=fields.get("admin") == "1",
            name_kept=fields.get("name_kept") == "1",
            seen=int(fields.get("seen", 0)),
            devices={
                field.removeprefix(DEVICE_FIELD): _DeviceFacts.validate_json(value)
                for field, value in fields.items()
                if field.startswith(DEVICE_FIELD)
            },
            recovery=fields.get("recovery"),
            drafts=tuple(fields.get("drafts", "").split()),
            stored_options={
                name: text for name, text in fields.items() if name.startswith(OPTION_FIELD)
            },
        )

    async def everyone(self) -> AsyncGenerator[str, None]:
        async for key in self._db.keyspace.names(PLAYER):
            yield PLAYER.parts(key)[0]

    async def roster(self) -> AsyncGenerator[RosterEntry, None]:
        """Every player, in no order. One may come twice."""
        ids = [id async for id in self.everyone()]
        rows = self._rows(ids, "name", "deleted", "seen", "admin", "inviter")
        async for id, (name, deleted, seen, admin, inviter) in rows:
            if name and not deleted:
                yield RosterEntry(id, name, int(seen), admin == "1", inviter or "")

    async def choose(self, player_id: str, field: Literal["name", "emoji"], text: str) -> bool:
        """Returns False, and changes nothing, if an admin has made them keep their name."""
        return bool(await self._redis.run(_CHOOSE, PLAYER(player_id), field, text) != 0)

    async def update(self, player_id: str, **fields: str | int) -> None:
        pairs = (word for pair in fields.items() for word in pair)
        await self._redis.run(_UPDATE, PLAYER(player_id), *pairs)

    async def update_expiry(self, player_id: str, *, visited: bool = False) -> None:
        """Call this after writing or removing a player's lasting keys.

        An admin, and a player with a recovery key or any key that ``keeps_player``, lasts for
        good. Any other expires, and so do the rest of their lasting keys. A visit puts that off,
        and never brings it nearer, as it could while Redis's clock is behind.
        """
        theirs = [kind for kind in DECLARED if kind.template.startswith(PLAYER.template + ":")]
        keepers = [kind for kind in theirs if kind.keeps_player]
        lasting = [PLAYER, *(k for k in theirs if not (k.keeps_player or k.lifetime_s))]
        names = [kind(player_id) for kind in (*lasting, *keepers)]
        arguments = len(lasting) + 1, GUEST_LIFETIME_S, int(visited)
        await self._redis.run_on(_UPDATE_EXPIRY, names, *arguments)

    async def mark_deleted(self, player_id: str) -> None:
        """From now on the player has no account, and looking up their name gives "Anonymous"."""
        await self._redis.call("SADD", DELETED(), fingerprint(player_id))
        await self.update(player_id, name=ANONYMOUS, emoji="", deleted=1)

    async def was_deleted(self, player_id: str) -> bool:
        return bool(await self._redis.call("SISMEMBER", DELETED(), fingerprint(player_id)))

    async def current_id(self, player_id: str) -> str:
        """The id of the player whom this one has become, which is usually the same."""
        return (await self.person(player_id)).merged_into or player_id

    async def still_to_merge(self, player_id: str) -> list[str]:
        """The ids that have yet to be moved into this player, or into whom they are becoming."""
        merges = MergeStore(self._db)
        former = await merges.former_ids((await merges.chain(player_id))[-1])
        return [old for old in former if await self._db.keyspace.has(PLAYER(old))]

    async def delete(self, player_id: str) -> None:
        await self._redis.call("DEL", PLAYER(player_id))
        await self._redis.call("SET", ERASURES(), random_id())

    async def alias(self, player_id: str) -> str:
        """The id that replaces a deleted player's.

        It is the same every time, so an erasure can be repeated. It is keyed with a secret, so
        those who knew the old id can't compute it. An alias stays as it is.
        """
        return (await self.aliases([player_id]))[0]

    async def aliases(self, player_ids: Sequence[str]) -> list[str]:
        if not player_ids:
            return []
        while (secret := await self._redis.call("GET", ALIAS_SECRET())) is None:
            await self._redis.call("SET", ALIAS_SECRET(), secrets.token_hex(), "NX")
        return [each if is_alias(each) else _alias_of(each, secret) for each in player_ids]

    async def add_device(self, player_id: str, token: str, name: str, now: int) -> None:
        facts = _DeviceFacts.dump_json((name, now)).decode()
        await self.update(player_id, seen=now, **{DEVICE_FIELD + fingerprint(token): facts})

    async def remove_device(self, player_id: str, token_fingerprint: str) -> None:
        options = (_option_field(name, token_fingerprint) for name in DeviceOptions.model_fields)
        await self._redis.call(
            "HDEL", PLAYER(player_id), DEVICE_FIELD + token_fingerprint, *options
        )

    async def change_options(self, player_id: str, device: str, changes: Options) -> None:
        chosen = changes.model_dump(exclude_none=True)
        fields = {_option_field(name, device): json.dumps(chosen[name]) for name in chosen}
        if fields:
            await self.update(player_id, **fields)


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


class MergeStore(Store):
    """Where each merged player's id leads. It is kept until the player who stayed is deleted."""

    async def add(self, old: str, into: str) -> bool:
        """Returns whether ``old`` now leads to ``into``, perhaps by way of others."""
        await self._redis.run(_MERGE, MERGES(), old, into)
        return into in await self.chain(old)

    async def chain(self, player_id: str) -> list[str]:
        """The id, and each that it was merged into in turn. Two restores could make a circle."""
        ids = [player_id]
        while (into := await self._redis.call("HGET", MERGES(), ids[-1])) and into not in ids:
            ids.append(into)
        return ids

    async def former_ids(self, *player_ids: str) -> list[str]:
        """All the ids that lead to these players."""
        merges, ids = await self._db.keyspace.rows(MERGES()), list(player_ids)
        for each in ids:  # The list grows on the way.
            ids += [old for old, into in merges if into == each and old not in ids]
        return ids[len(player_ids) :]

    async def remove(self, *former_ids: str) -> None:
        if former_ids:
            await self._redis.call("HDEL", MERGES(), *former_ids)


class VisitStore(Store):
    """Rooms hold copies of names and ids, so each player has a list of those that may name them."""

    async def add(self, player_id: str, code: str) -> None:
        now = self._db.clock.now()
        await self._db.keyspace.note_recent(VISITS(player_id), code, now, GUEST_LIFETIME_S)

    async def times(self, player_id: str) -> dict[str, int]:
        """When they last went into each room, by its code."""
        return await self._db.keyspace.times(VISITS(player_id))

    async def codes(self, player_id: str, latest: int = 0) -> list[str]:
        """The latest visit comes first. Some of these rooms may have expired."""
        return list(await self._redis.call("ZRANGE", VISITS(player_id), 0, latest - 1, "REV"))

    async def latest(self, player_id: str) -> int:
        """When they last went into a room, or 0."""
        pairs = await self._redis.call("ZRANGE", VISITS(player_id), -1, -1, "WITHSCORES")
        return int(pairs[0][1]) if pairs else 0

    async def rooms(self, player_id: str, latest: int = 0) -> list[str]:
        """Those of ``codes`` whose rooms still exist."""
        codes = await self.codes(player_id, latest)
        exist = await in_batches(self._db.keyspace.has, list(map(LOG, codes)), LOOK_UPS_AT_ONCE)
        return list(compress(codes, exist))

    async def remove(self, player_id: str, times: Mapping[str, int]) -> None:
        """A room that has been visited again since ``times`` was read stays on the list."""
        await self._redis.run(_REMOVE, VISITS(player_id), *chain.from_iterable(times.items()))


class RevocationStore(Store):
    async def add(self, player_id: str) -> None:
        """Ask every process to close the sockets that this player has opened so far."""
        now = self._db.clock.steady()
        self._db.clock.note_use()
        await self._db.keyspace.note_recent(REVOCATIONS(), player_id, now, _REVOCATION_LIFETIME_S)

    async def latest(self) -> dict[str, int]:
        return await self._db.keyspace.times(REVOCATIONS())
